import { dirname } from 'node:path';
import type { Scope } from '../../model/options.js';
import { isFields } from '../../model/values.js';
import type { InstalledPluginsContext } from '../../providers/plugins.js';
import type { Provider } from '../../providers/provider.js';
import { brokenPluginRecord, notAnObject } from '../../providers/rules/invalid-settings.js';
import type { SettingsFile } from '../../providers/settings.js';
import { type Fault, Findings } from '../../providers/shared/findings.js';
import type { AgentFile, ScanContext } from '../agent-file.js';
import { type FileSystem, fsOf, namesIn, whyUnlistable } from '../file-system.js';
import { resolveGiven } from '../paths.js';
import { gitRootOf } from '../repository.js';
import { asAgentFile, readDataFile, reportDataFault } from './data-file.js';
import { openPlugin, type Plugin } from './plugins.js';

export interface InstalledPlugins {
  /** Disabled ones included. */
  plugins: Plugin[];
  /** The records and manifests whose faults keep plugins from being found or loaded. */
  broken: AgentFile[];
}

export const NONE_INSTALLED: InstalledPlugins = { plugins: [], broken: [] };

export function installedPlugins(
  provider: Provider,
  settings: readonly SettingsFile[],
  context: ScanContext,
): InstalledPlugins {
  const { plugins } = provider;
  if (!plugins?.installed) return NONE_INSTALLED;
  const { host } = context;
  const fs = fsOf(host);
  const records = new Map<string, AgentFile>();
  const installed = plugins
    .installed({ host, gitRoot: gitRootOf(fs, host.cwd), settings, ...recordReader(fs, provider, records) })
    .map((plugin) => ({ ...plugin, root: resolveGiven(host.cwd, plugin.root) }));
  const scopes: Scope[] = ['project', 'user'];
  const opened = scopes
    .flatMap((scope) => installed.filter((plugin) => plugin.scope === scope))
    .map((plugin) => openPlugin(provider, plugins, plugin, context));
  const manifests = opened.flatMap(({ manifest }) => manifest ?? []);
  // These have findings of their own, which say more.
  for (const { path } of [...settings, ...manifests]) records.delete(path);
  const failing = manifests.filter(
    ({ findings, folder }) => findings.withEffect('skips') && !folder?.plugin?.disabled,
  );
  return { plugins: opened, broken: [...records.values(), ...failing] };
}

/** Adds to `broken` each file or folder that is there and cannot be read. */
function recordReader(
  fs: FileSystem,
  provider: Provider,
  broken: Map<string, AgentFile>,
): Pick<InstalledPluginsContext, 'loadJson' | 'namesIn'> {
  const report = (path: string, fault: Fault, findings = new Findings('', provider.title)): undefined => {
    reportDataFault(findings, fault, brokenPluginRecord({ problem: fault.problem }));
    const file = asAgentFile(provider, path, findings, { path: dirname(path), scope: 'user' });
    broken.set(path, { ...file, pluginFile: 'record' });
  };
  const checkFolder = (folder: string): undefined => {
    const problem = whyUnlistable(fs, folder);
    return problem && report(folder, { problem, place: 'file' });
  };
  return {
    loadJson(path, format = { syntax: 'jsonc' }) {
      if (!fs.kindAt(path)) return checkFolder(dirname(path));
      const { data, findings, fault } = readDataFile(fs, provider, path, format);
      if (isFields(data)) return data;
      return report(path, fault ?? { problem: notAnObject(), place: 'file' }, findings);
    },
    namesIn(folder) {
      const names = namesIn(fs, folder);
      if (names.length === 0) checkFolder(folder);
      return names;
    },
  };
}
