import { basename, dirname, join, resolve } from 'node:path';
import { entriesOf, stringAt, unique, valueAt } from '../../model/values.js';
import type { InstalledPlugin, InstalledPluginsContext, MarketplaceEntry } from '../plugins.js';
import type { SettingsFile } from '../settings.js';
import { isSameFolder } from '../shared/folder-keys.js';
import { localPlugins } from '../shared/marketplace.js';
import { findSetting } from '../shared/settings.js';
import { claudeHome, stateFile, trusts } from './home.js';

export const MANIFEST = '.claude-plugin/plugin.json';
export const MARKETPLACE = '.claude-plugin/marketplace.json';

export function installed(question: InstalledPluginsContext): InstalledPlugin[] {
  return [...fromMarketplaces(question), ...amongSkills(question)];
}

function fromMarketplaces(question: InstalledPluginsContext): InstalledPlugin[] {
  const { host, gitRoot, settings, loadJson } = question;
  const folder = join(claudeHome(host), 'plugins');
  const known = loadJson(join(folder, 'known_marketplaces.json'));
  const records = valueAt(loadJson(join(folder, 'installed_plugins.json'), { syntax: 'json' }), 'plugins');
  const ids = [records, ...settings.map(({ data }) => valueAt(data, 'enabledPlugins'))]
    .flatMap(entriesOf)
    .map(([id]) => id);
  const appliesHere = (record: unknown): boolean => {
    const project = stringAt(record, 'projectPath');
    return (
      project === undefined || [host.cwd, gitRoot ?? host.cwd].some((here) => isSameFolder(project, here))
    );
  };
  return unique(ids).flatMap((id): InstalledPlugin[] => {
    const [name = id, market = ''] = id.split('@');
    const record = [valueAt(records, id)].flat().find(appliesHere);
    const enabled = findSetting(settings, 'enabledPlugins', id);
    const { location, isInPlace } = marketplaceAt(market, known, settings);
    const entry: MarketplaceEntry | undefined =
      location === undefined
        ? undefined
        : localPlugins(loadJson(join(location, MARKETPLACE))).find((one) => one.name === name);
    // A plugin from a marketplace in a local folder is read in place, so enabling it is enough to install it.
    const root = isInPlace && entry ? resolve(location ?? '', entry.source) : stringAt(record, 'installPath');
    if (root === undefined || (!record && !enabled?.value)) return [];
    const isProjects =
      stringAt(record, 'projectPath') !== undefined || (!record && enabled?.file.scope === 'project');
    return [
      {
        root,
        scope: isProjects ? 'project' : 'user',
        name,
        entry: entry?.data,
        disabled: enabled?.value ? undefined : turnedOff(id, enabled?.file),
      },
    ];
  });
}

/** A marketplace that only a project's settings name is not used until the user adds it. */
function marketplaceAt(
  name: string,
  known: unknown,
  settings: readonly SettingsFile[],
): { location: string | undefined; isInPlace: boolean } {
  const own = settings.filter(({ scope }) => scope === 'user');
  const marketplace = valueAt(known, name) ?? findSetting(own, 'extraKnownMarketplaces', name)?.value;
  return {
    location: stringAt(marketplace, 'installLocation') ?? stringAt(marketplace, 'source', 'path'),
    isInPlace: stringAt(marketplace, 'source', 'source') === 'directory',
  };
}

/** A folder with a manifest among the skills is a plugin, and is on until a setting turns it off. */
function amongSkills({
  host,
  gitRoot,
  settings,
  loadJson,
  namesIn,
}: InstalledPluginsContext): InstalledPlugin[] {
  const pluginsIn = (folder: string, scope: InstalledPlugin['scope']): InstalledPlugin[] =>
    namesIn(folder).flatMap((member) => {
      const root = join(folder, member);
      const name = stringAt(loadJson(join(root, MANIFEST)), 'name');
      // Opening a manifest that gives no name tells what is wrong with it.
      if (name === undefined)
        return namesIn(join(root, dirname(MANIFEST))).includes(basename(MANIFEST)) ? { root, scope } : [];
      const id = `${name}@skills-dir`;
      const enabled = findSetting(settings, 'enabledPlugins', id);
      return { root, scope, disabled: enabled?.value === false ? turnedOff(id, enabled.file) : undefined };
    });
  const projects = pluginsIn(join(host.cwd, '.claude', 'skills'), 'project');
  const isTrusted = projects.length > 0 && trusts(loadJson(stateFile(host)), gitRoot ?? host.cwd);
  return [...(isTrusted ? projects : []), ...pluginsIn(join(claudeHome(host), 'skills'), 'user')];
}

function turnedOff(id: string, file: SettingsFile | undefined): InstalledPlugin['disabled'] {
  return { by: file?.label ?? 'the settings', enableWith: `claude plugin enable ${id}` };
}
