import { basename, dirname } from 'node:path';
import type { ScopeChoice } from '../../model/options.js';
import { once } from '../../model/values.js';
import type { Provider } from '../../providers/provider.js';
import { PROVIDERS } from '../../providers/registry.js';
import type { ScanContext } from '../agent-file.js';
import { foldersOf } from '../folders.js';
import { ancestry, isInside, withoutEnding } from '../paths.js';
import { PluginFinder } from './plugin-finder.js';
import type { Plugin } from './plugins.js';
import {
  isChosen,
  optionsFor,
  type SearchPath,
  searchPathOf,
  searchPathOfMarketplace,
  searchPathOfPlugin,
} from './search-path.js';
import { settingsPaths } from './settings.js';

/** Goes from a path to the search paths that may read it. The same search path is always the same object. */
export class SearchPathFinder {
  private readonly plugins: PluginFinder;
  private readonly searchPaths = new Map<unknown, SearchPath>();
  private readonly byFolder = new Map<string, SearchPath[]>();
  private readonly userPaths = once(() =>
    PROVIDERS.map((provider) => ({
      provider,
      folders: foldersOf(provider, this.context.host, 'user').filter((folder) => !folder.borrowed),
      settings: settingsPaths(provider, this.context, 'user', this.context.host.cwd),
    })),
  );
  /** The last part of each settings path, which rules out nearly every file of a large tree at once. */
  private readonly settingsNames = once(() => {
    const paths = this.userPaths().flatMap(({ provider, settings }) => [
      ...settings.map(({ path }) => path),
      ...(provider.settings?.layers.flatMap((layer) => (layer.scope === 'project' ? layer.paths : [])) ?? []),
    ]);
    return new Set(paths.map((path) => basename(path)));
  });

  constructor(
    private readonly context: ScanContext,
    private readonly scope: ScopeChoice,
    private readonly named?: Provider,
  ) {
    this.plugins = new PluginFinder(context);
  }

  /** The search paths that may read agents in a folder. */
  forFolder(folder: string): SearchPath[] {
    const found = this.byFolder.get(folder) ?? [...this.ownersOf(folder), ...this.pluginsAround(folder)];
    this.byFolder.set(folder, found);
    return found;
  }

  /** The search paths that read this file as settings. */
  forSettings(path: string): SearchPath[] {
    const names = this.settingsNames();
    if (!names.has(basename(path)) && !names.has(basename(dirname(path)))) return [];
    return this.userPaths().flatMap(({ provider, settings }) => {
      if (settings.some((place) => place.path === path || place.path === dirname(path)))
        return [this.ofUser(provider)];
      return (provider.settings?.layers ?? []).flatMap((layer) => {
        const place = layer.folderOf === undefined ? path : dirname(path);
        const endings = layer.scope === 'project' ? layer.paths : [];
        return endings
          .flatMap((ending) => withoutEnding(place, ending) ?? [])
          .map((project) => this.ofProject(provider, project));
      });
    });
  }

  /** The search paths of the plugins that a marketplace file lists. */
  listedIn(path: string): SearchPath[] {
    return this.plugins
      .around(dirname(path))
      .marketplaces.filter(({ file }) => file.path === path)
      .flatMap((marketplace) => this.ofPlugins(this.plugins.listedIn(marketplace)));
  }

  ofWorkingFolder(): SearchPath[] {
    return PROVIDERS.map((provider) => this.ofProject(provider, this.context.host.cwd));
  }

  /** A file beside an agents folder counts too, since it may be in a folder that is mistaken for it. */
  private ownersOf(folder: string): SearchPath[] {
    const above = ancestry(folder);
    return this.userPaths().flatMap(({ provider, folders }) => {
      if (folders.some(({ path }) => isInside(path, folder) || dirname(path) === folder))
        return [this.ofUser(provider)];
      const parents = provider.layout.folders.flatMap((own) =>
        own.scope === 'project' && (provider === this.named || !own.borrowed) ? dirname(own.path) : [],
      );
      const [project] = above.flatMap((path) =>
        parents.flatMap((parent) => withoutEnding(path, parent) ?? []),
      );
      return project === undefined ? [] : [this.ofProject(provider, project)];
    });
  }

  private pluginsAround(folder: string): SearchPath[] {
    const { plugins, marketplaces } = this.plugins.around(folder);
    const listings = marketplaces
      .filter(({ provider, borrowed }) => !borrowed || provider === this.named)
      .filter(({ file }) => !this.context.asSources || file.findings.withEffect('skips'));
    return [
      ...this.ofPlugins(plugins),
      ...listings.map((one) => this.shared(one, () => searchPathOfMarketplace(one))),
    ];
  }

  /** Another provider's plugin stays in, so that its files are not mistaken for the named provider's. */
  private ofPlugins(plugins: readonly Plugin[]): SearchPath[] {
    return plugins
      .filter((plugin) => plugin.provider === this.named || isChosen(plugin, this.context))
      .map((plugin) => this.shared(plugin, () => searchPathOfPlugin(plugin, this.plugins, this.context)));
  }

  private ofUser(provider: Provider): SearchPath {
    const scope = this.scope === 'all' ? 'all' : 'user';
    return this.shared(`${provider.id} ${scope}`, () =>
      searchPathOf(provider, this.context, scope, optionsFor(provider, this.named)),
    );
  }

  /** Where the program would reach the project from the working folder, it is judged as started there. */
  private ofProject(provider: Provider, project: string): SearchPath {
    const { host, asSources } = this.context;
    const scope = this.scope === 'all' ? 'all' : 'project';
    const isReached =
      !asSources && foldersOf(provider, host, 'project').some((folder) => folder.project === project);
    return this.shared(`${provider.id} ${isReached ? scope : project}`, () =>
      searchPathOf(provider, this.context, scope, {
        ...optionsFor(provider, this.named),
        project: isReached ? undefined : project,
      }),
    );
  }

  private shared(key: unknown, create: () => SearchPath): SearchPath {
    const searchPath = this.searchPaths.get(key) ?? create();
    this.searchPaths.set(key, searchPath);
    return searchPath;
  }
}
