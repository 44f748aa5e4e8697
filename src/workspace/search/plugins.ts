import { basename, dirname, join, resolve } from 'node:path';
import type { Problem } from '../../model/rule.js';
import { groupBy, stringsIn, unique, valueAt } from '../../model/values.js';
import type { InstalledPlugin, ManifestPath, Plugins } from '../../providers/plugins.js';
import type { Provider } from '../../providers/provider.js';
import { danglingLink } from '../../providers/rules/broken-link.js';
import { noAgentsFromPlugin, notInManifest, pluginNotLoaded } from '../../providers/rules/ignored-file.js';
import { brokenManifest } from '../../providers/rules/invalid-manifest.js';
import { missingPluginPath, rule as unreadableFileRule } from '../../providers/rules/unreadable-file.js';
import { Findings } from '../../providers/shared/findings.js';
import type { AgentFile, ScanContext } from '../agent-file.js';
import { type FileSystem, fsOf, targetKind } from '../file-system.js';
import type { Folder } from '../folders.js';
import { isInside } from '../paths.js';
import { asManifest, placeOfText, readDataFile, reportDataFault } from './data-file.js';
import type { SettingsPath } from './settings.js';

/** A plugin or extension, as one program sees it. */
export interface Plugin {
  provider: Provider;
  root: string;
  /** The program knows it only through another provider's manifest or marketplace. */
  borrowed: boolean;
  folders: Folder[];
  /** Where it may have settings of its own. Empty unless it loads and is enabled. */
  settings: SettingsPath[];
  /** What is wrong with its manifest or its marketplace entry. */
  findings: Findings;
  manifest?: AgentFile;
  /** The plugin's usual agents folder, where the program does not read it, and why not. */
  unread?: { folder: Folder; problem: Problem };
}

export function firstExisting(
  fs: FileSystem,
  root: string,
  candidates: readonly ManifestPath[],
): ManifestPath | undefined {
  const present = candidates.filter(({ path }) => fs.kindAt(join(root, path)));
  // A pipe, a folder or a broken link in a manifest's place is reported, unless a real one takes over.
  return present.find(({ path }) => targetKind(fs, join(root, path)) === 'file') ?? present[0];
}

export function openPlugin(
  provider: Provider,
  plugins: Plugins,
  { root, scope, name, entry, disabled }: InstalledPlugin,
  { host, confineTo }: ScanContext,
): Plugin {
  const fs = fsOf(host);
  const found = firstExisting(fs, root, plugins.manifests);
  const path = found && join(root, found.path);
  const { data, findings, fault } =
    path === undefined
      ? { data: undefined, findings: new Findings('', provider.title), fault: undefined }
      : readDataFile(fs, provider, path, plugins.format, confineTo);
  const isFatal =
    fault !== undefined && !plugins.ignoresBrokenManifest && fault.problem.kind !== danglingLink;
  const written = isFatal ? [] : plugins.agentPaths({ manifest: data, entry }, findings);
  const loads = !isFatal && !findings.withEffect('skips');
  if (fault) {
    const outcome = isFatal ? 'plugin-not-loaded' : 'manifest-ignored';
    reportDataFault(findings, fault, brokenManifest({ problem: fault.problem, outcome }));
  }
  const plugin = {
    name: stringsIn([valueAt(data, 'name'), name])[0] ?? basename(root),
    root,
    extension: provider.layout.extension,
    disabled,
  };
  const traits = { scope, plugin, files: plugins.files };
  const paths = unique((loads ? written : []).map((listed) => resolve(root, listed))).filter((listed) =>
    isInside(root, listed),
  );
  const usual = { ...traits, path: join(root, plugins.folder) };
  const missing = paths.filter((listed) => listed !== usual.path && !fs.kindAt(listed));
  reportMissingPaths(missing, written, root, findings);
  const own = loads && !disabled ? (plugins.settings ?? []) : [];
  return {
    provider,
    root,
    borrowed: found?.borrowed ?? false,
    folders: foldersAt(fs, paths, traits),
    settings: own.map(({ path: below, layer }) => ({
      path: join(root, below),
      scope,
      project: scope === 'project' ? root : undefined,
      layer,
    })),
    findings,
    manifest: path === undefined ? undefined : asManifest(provider, path, findings, usual),
    unread: paths.includes(usual.path)
      ? undefined
      : { folder: usual, problem: whyUnread(loads, written, found) },
  };
}

/** `written` holds the paths as the manifest spells them. */
function reportMissingPaths(
  missing: readonly string[],
  written: readonly string[],
  root: string,
  findings: Findings,
): void {
  for (const path of missing) {
    if (findings.isFull(unreadableFileRule)) break;
    const word = written.find((listed) => resolve(root, listed) === path) ?? '';
    findings.report(missingPluginPath({ path: word }), placeOfText(findings, word));
  }
}

function foldersAt(fs: FileSystem, paths: readonly string[], traits: Omit<Folder, 'path'>): Folder[] {
  const isFile = (path: string): boolean =>
    fs.kindAt(path) !== undefined && targetKind(fs, path) !== 'folder';
  const kinds = groupBy(paths, isFile);
  return [
    ...(kinds.get(false) ?? []).map((path) => ({ ...traits, path })),
    ...Array.from(groupBy(kinds.get(true) ?? [], dirname), ([path, members]) => ({
      ...traits,
      path,
      only: new Set(members),
    })),
  ];
}

function whyUnread(loads: boolean, written: readonly string[], manifest: ManifestPath | undefined): Problem {
  const values = { manifest: manifest?.path ?? 'its marketplace entry' };
  if (!loads) return pluginNotLoaded(values);
  return written.length === 0 ? noAgentsFromPlugin() : notInManifest(values);
}
