import { basename, dirname, join, resolve } from 'node:path';
import type { Scope, ScopeChoice } from '../model/options.js';
import { stringsIn, valueAt } from '../model/values.js';
import type { Host } from '../providers/layout.js';
import type { Provider } from '../providers/provider.js';
import { parseJsonSettings } from '../syntax/json.js';
import { linkStatOf, namesIn, readText } from './disk.js';
import { ancestry } from './paths.js';

/** A folder that a provider reads agents from. It need not exist. */
export interface Folder {
  path: string;
  scope: Scope;
  /** The project that it serves, unless it is the user's or a bundle's. */
  project?: string;
  borrowed?: boolean;
  /** The name of the plugin or extension that it belongs to. */
  bundle?: string;
}

export function gitRootOf(folder: string): string | undefined {
  return ancestry(folder).find((candidate) => linkStatOf(join(candidate, '.git')));
}

/** The folders that a search from `cwd` passes through, nearest first. The home folder is no one's project. */
export function projectsAround({ cwd, home }: Host, climbsTo: 'git-root' | 'top' | undefined): string[] {
  if (climbsTo === undefined) return [cwd];
  const gitRoot = gitRootOf(cwd);
  const all = ancestry(cwd);
  const reach =
    gitRoot === undefined ? (climbsTo === 'top' ? all : [cwd]) : all.slice(0, all.indexOf(gitRoot) + 1);
  const homeAt = reach.indexOf(home);
  return homeAt > 0 ? reach.slice(0, homeAt) : reach;
}

/** Highest precedence first. */
export function foldersOf(provider: Provider, host: Host, scope: ScopeChoice, only?: string): Folder[] {
  const { folders, climbsTo, outerFolderWins, bundle } = provider.layout;
  const projects = only === undefined ? projectsAround(host, climbsTo) : [only];
  if (outerFolderWins) projects.reverse();
  const found = folders
    .filter((folder) => scope === 'all' || folder.scope === scope)
    .flatMap((folder): Folder[] => {
      const traits = { scope: folder.scope, borrowed: folder.borrowed };
      if (folder.scope === 'user')
        return stringsIn([folder.path(host)]).map((path) => ({ ...traits, path: resolve(host.cwd, path) }));
      return projects.map((project) => ({ ...traits, path: join(project, folder.path), project }));
    });
  const installedIn = scope === 'project' ? undefined : bundle?.installedIn?.(host);
  const bundles =
    installedIn === undefined ? [] : namesIn(installedIn).map((name) => join(installedIn, name));
  const all = [...found, ...bundles.flatMap((root) => bundleFolder(provider, root, 'user') ?? [])];
  return all.filter((folder, index) => all.findIndex(({ path }) => path === folder.path) === index);
}

/** The agents folder of the plugin or extension at `root`, if one is there. */
export function bundleFolder(
  provider: Provider,
  root: string,
  scope: Scope,
  confineTo?: string,
): Folder | undefined {
  const { bundle } = provider.layout;
  const manifest = bundle && readText(join(root, bundle.manifest), confineTo);
  if (manifest === undefined) return undefined;
  const [name = basename(root)] = stringsIn([valueAt(parseJsonSettings(manifest), 'name')]);
  return { path: join(root, 'agents'), scope, bundle: name };
}

/** Where we write this provider's agents. Undefined if it has no folder in the scope. */
export function primaryFolder(
  provider: Provider,
  host: Host,
  scope: Scope,
  project: string,
): string | undefined {
  const folder = provider.layout.folders.find((candidate) => candidate.primary && candidate.scope === scope);
  return folder?.scope === 'user'
    ? resolve(host.cwd, folder.path(host) ?? '')
    : folder && join(project, folder.path);
}

/** Neighbours of an agents folder whose names are easily mistaken for it. */
export function lookalikesOf(folder: Folder, genuine: readonly Folder[]): string[] {
  const parent = dirname(folder.path);
  const inode = linkStatOf(folder.path)?.ino;
  return namesIn(parent)
    .filter((name) => /^(?:sub[-_]?)?agents?$/i.test(name))
    .map((name) => join(parent, name))
    .filter((path) => !genuine.some((other) => other.path === path) && linkStatOf(path)?.ino !== inode);
}
