import type { ScopeChoice } from '../../model/options.js';
import type { Provider } from '../../providers/provider.js';
import { PROVIDERS } from '../../providers/registry.js';
import type { SettingsFile } from '../../providers/settings.js';
import type { AgentFile, ScanContext } from '../agent-file.js';
import { fsOf, namesIn } from '../file-system.js';
import { type Folder, foldersOf } from '../folders.js';
import { isInside } from '../paths.js';
import { installedPlugins, NONE_INSTALLED } from './installed-plugins.js';
import { type Marketplace, PluginFinder } from './plugin-finder.js';
import type { Plugin } from './plugins.js';
import { findSettings, readSettingsFiles } from './settings.js';

/** All that one program reads together to know its agents. Each list has the highest precedence first. */
export interface SearchPath {
  provider: Provider;
  folders: Folder[];
  settings: SettingsFile[];
  /** The manifest of a plugin or marketplace whose source this is. */
  manifest?: AgentFile;
  /** The records and manifests whose faults hide installed plugins. */
  brokenPluginFiles?: AgentFile[];
  /** A plugin's folder that the program does not read, less the files that some other program does. */
  unread?: NonNullable<Plugin['unread']> & { except: readonly Folder[] };
}

export interface SearchOptions {
  /** Include the folders of other providers that this one reads too. */
  borrowed?: boolean;
  /** Leave out the folders that only its editor extension reads. */
  programOnly?: boolean;
  /** Read this project's folders, in place of those found from the working folder. */
  project?: string;
}

/** What a program reads when it starts in the working folder. */
export function searchPathOf(
  provider: Provider,
  context: ScanContext,
  scope: ScopeChoice,
  { borrowed, programOnly, project }: SearchOptions = {},
): SearchPath {
  const { host } = context;
  const settings = findSettings(provider, context, scope, project ?? host.cwd);
  const declared = foldersOf(provider, host, scope, project);
  const added = settings.flatMap(({ editorFolders = [], ...file }) =>
    editorFolders
      .filter((path) => !declared.some((folder) => folder.path === path))
      .map((path): Folder => {
        // A project's settings must not bring the user's other files into its scope.
        const project = file.project !== undefined && isInside(file.project, path) ? file.project : undefined;
        return { path, scope: project === undefined ? 'user' : 'project', project, editorOnly: true };
      }),
  );
  // The record of what is installed lies in the home folder, on which the project scope never depends.
  const { plugins: installed, broken } =
    scope === 'project' ? NONE_INSTALLED : installedPlugins(provider, settings, context);
  const folders = [...declared, ...added, ...installed.flatMap((plugin) => plugin.folders)].filter(
    (folder) =>
      (scope === 'all' || folder.scope === scope) &&
      (borrowed || !folder.borrowed) &&
      !(programOnly && folder.editorOnly),
  );
  const ofPlugins = readSettingsFiles(
    provider,
    installed.flatMap((plugin) => plugin.settings),
    context,
  );
  const brokenPluginFiles = broken.filter(({ folder }) => scope === 'all' || folder?.scope === scope);
  return { provider, folders, settings: [...settings, ...ofPlugins], brokenPluginFiles };
}

/**
 * With `--provider`, the search covers all that its command-line program reads, borrowed folders included, and no more.
 */
export function optionsFor(provider: Provider, named: Provider | undefined): SearchOptions {
  return { borrowed: provider === named, programOnly: provider === named };
}

/** Every provider's search path from the working folder, and those of the plugins whose source it holds. */
export function searchPathsAround(context: ScanContext, scope: ScopeChoice, named?: Provider): SearchPath[] {
  const own = (named ? [named] : PROVIDERS).map((provider) =>
    searchPathOf(provider, context, scope, optionsFor(provider, named)),
  );
  return scope === 'user' ? own : [...own, ...pluginSourcesAround(context, named)];
}

/** The search paths of the plugins and marketplaces whose source the working folder holds. */
export function pluginSourcesAround(context: ScanContext, named?: Provider): SearchPath[] {
  const { cwd } = context.host;
  const finder = new PluginFinder(context);
  const around = finder.around(cwd);
  const marketplaces = around.marketplaces.filter((one) => !one.borrowed || one.provider === named);
  const listed = marketplaces.flatMap((one) => finder.listedIn(one));
  const plugins = [...new Set([...around.plugins, ...listed])].filter((plugin) =>
    isChosen(plugin, context, named),
  );
  return [
    ...marketplaces.filter(({ provider }) => !named || provider === named).map(searchPathOfMarketplace),
    ...plugins.map((plugin) => searchPathOfPlugin(plugin, finder, context)),
  ];
}

/** A borrowed plugin counts when its program is asked for, or when a file's name shows that it is meant for it. */
export function isChosen(
  { provider, borrowed, folders }: Plugin,
  { host }: ScanContext,
  named?: Provider,
): boolean {
  if (named) return provider === named;
  const { suffix } = provider.layout;
  const names = (folder: Folder): readonly string[] => [...(folder.only ?? namesIn(fsOf(host), folder.path))];
  return !borrowed || (suffix !== undefined && folders.flatMap(names).some((name) => name.endsWith(suffix)));
}

export function searchPathOfPlugin(plugin: Plugin, finder: PluginFinder, context: ScanContext): SearchPath {
  const { provider, folders, manifest, unread, root } = plugin;
  const settings = readSettingsFiles(provider, plugin.settings, context);
  // An agent that its plugin leaves out can still be converted.
  if (context.asSources && !manifest?.findings.withEffect('skips')) return { provider, folders, settings };
  if (context.asSources && manifest && !stopsConversion(manifest))
    return { provider, folders, settings, manifest };
  const siblings = finder.at(root);
  const isFirst = (siblings.find((one) => !one.borrowed && one.provider === provider) ?? plugin) === plugin;
  if (!isFirst || !unread) return { provider, folders, settings, manifest };
  const except = [plugin, ...siblings.filter(({ borrowed }) => !borrowed)].flatMap((one) => one.folders);
  return { provider, folders, settings, manifest, unread: { ...unread, except } };
}

/**
 * For a manifest with a fault. If it does not parse, nobody knows which files are its agents. And a plugin that does not
 * load has no settings, so its agents would be converted without the limits in them.
 */
export function stopsConversion({ provider, findings }: AgentFile): boolean {
  return findings.syntax === undefined || provider.plugins?.settings !== undefined;
}

export function searchPathOfMarketplace({ provider, file }: Marketplace): SearchPath {
  return { provider, folders: [], settings: [], manifest: file };
}
