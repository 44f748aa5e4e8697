import { isAbsolute, join, resolve } from 'node:path';
import { GUARD_FOLDER } from '../../guard/data.js';
import type { Scope } from '../../model/options.js';
import { entriesOf, stringAt, stringsIn, unique, valueAt } from '../../model/values.js';
import type {
  InstalledPlugin,
  InstalledPluginsContext,
  ManifestPath,
  PluginData,
  Plugins,
} from '../plugins.js';
import type { Findings } from '../shared/findings.js';
import { listedAgentPaths, localPlugins, marketplacePackaging } from '../shared/marketplace.js';
import { copilotHome, REPOSITORY_SETTINGS, stateFile, trusts } from './home.js';
import { agentPathOutsidePlugin, badAgentPaths } from './messages.js';
import { WITH_COMMENTS } from './settings.js';

const MARKETPLACES: readonly ManifestPath[] = [
  { path: '.plugin/marketplace.json' },
  { path: '.github/plugin/marketplace.json' },
  { path: '.claude-plugin/marketplace.json', borrowed: true },
];

export const plugins: Plugins = {
  format: { syntax: 'json', rejectsBom: true },
  ignoresBrokenManifest: true,
  manifests: [
    { path: '.plugin/plugin.json' },
    { path: 'plugin.json', generic: true },
    { path: '.github/plugin/plugin.json' },
    { path: '.claude-plugin/plugin.json', borrowed: true },
  ],
  marketplace: { files: MARKETPLACES, list: localPlugins },
  folder: 'agents',
  files: { subfolders: false, ignores: undefined },
  agentPaths,
  installed: (context) => [...installedAsCopies(context), ...readFromMarketplaces(context)],
  packaging: {
    ...marketplacePackaging('copilot', {
      root: 'copilot',
      manifest: 'plugin.json',
      marketplace: '.github/plugin/marketplace.json',
    }),
    locations: { guard: GUARD_FOLDER },
  },
};

/** The manifest's paths replace the usual folder. Those of a marketplace entry are ignored. */
function agentPaths({ manifest }: PluginData, findings: Findings): string[] {
  // The open plugin standard has no agents, so each program keeps its own in a folder named after it.
  if (String(valueAt(manifest, '$schema')).startsWith('https://agent-plugins.org/'))
    return ['com.github.copilot/agents'];
  const written = valueAt(manifest, 'agents');
  if (written !== undefined && typeof written !== 'string' && !Array.isArray(written))
    findings.report(badAgentPaths(), { value: ['agents'] });
  const listed = listedAgentPaths(manifest) ?? ['agents'];
  for (const word of listed.filter((path) => isAbsolute(path) || path.startsWith('..')))
    findings.report(agentPathOutsidePlugin({ path: word }), { value: ['agents'], word });
  return listed;
}

function installedAsCopies({ host, loadJson }: InstalledPluginsContext): InstalledPlugin[] {
  const records = valueAt(loadJson(stateFile(host)), 'installedPlugins');
  return [records].flat().flatMap((record) =>
    stringsIn([valueAt(record, 'cache_path')]).map((root): InstalledPlugin => {
      const name = stringAt(record, 'name');
      const disabled = { by: 'config.json', enableWith: `copilot plugin enable ${name}` };
      return {
        root,
        scope: 'user',
        name,
        disabled: valueAt(record, 'enabled') === false ? disabled : undefined,
      };
    }),
  );
}

interface Layer {
  name: string;
  scope: Scope;
  data: unknown;
}

/** Highest precedence first. */
function settingsLayers({ host, gitRoot = host.cwd, loadJson }: InstalledPluginsContext): Layer[] {
  const inRepository = trusts(loadJson(stateFile(host)), gitRoot) ? REPOSITORY_SETTINGS : [];
  return [
    ...inRepository.map((name): Layer => ({ name, scope: 'project', data: loadJson(join(gitRoot, name)) })),
    {
      name: 'settings.json',
      scope: 'user',
      data: loadJson(join(copilotHome(host), 'settings.json'), WITH_COMMENTS),
    },
  ];
}

/** The plugins of a folder marketplace are never copied. */
function readFromMarketplaces(context: InstalledPluginsContext): InstalledPlugin[] {
  const { host, gitRoot = host.cwd, loadJson } = context;
  const layers = settingsLayers(context);
  const ids = unique(
    layers.flatMap(({ data }) => entriesOf(valueAt(data, 'enabledPlugins')).map(([id]) => id)),
  );
  return ids.flatMap((id): InstalledPlugin[] => {
    const [name = id, market = ''] = id.split('@');
    const layer = layers.find(({ data }) => valueAt(data, 'enabledPlugins', id) !== undefined);
    const [path] = stringsIn(
      layers.map(({ data }) => valueAt(data, 'extraKnownMarketplaces', market, 'source', 'path')),
    );
    if (!layer || path === undefined) return [];
    const folder = resolve(gitRoot, path);
    // A plain `marketplace.json` could be anyone's, so it counts only in a folder that the settings name.
    const listing = ['marketplace.json', ...MARKETPLACES.map((file) => file.path)]
      .map((file) => loadJson(join(folder, file)))
      .find((data) => data !== undefined);
    const entry = localPlugins(listing).find((one) => one.name === name);
    if (!entry) return [];
    const isEnabled = valueAt(layer.data, 'enabledPlugins', id) === true;
    const disabled = isEnabled ? undefined : { by: layer.name, enableWith: `copilot plugin enable ${id}` };
    return [{ root: resolve(folder, entry.source), scope: layer.scope, name, entry: entry.data, disabled }];
  });
}
