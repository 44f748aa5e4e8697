import { basename, dirname, resolve } from 'node:path';
import type { ScopeChoice } from '../model/options.js';
import { UsageError } from '../model/usage-error.js';
import { groupBy, unique } from '../model/values.js';
import type { Provider } from '../providers/provider.js';
import type { AgentFile, ScanContext } from './agent-file.js';
import { type LooseEntry, readLoose } from './loose.js';
import { ancestry, displayPath, isInside, posixRelative } from './paths.js';
import { markShadowed } from './precedence.js';
import { readSite, type Site } from './site.js';
import { siteFinder, sitesAround } from './site-finder.js';
import { type Entry, entryAt, walk } from './walk.js';

export interface ScanRequest {
  /** Empty for every provider's folder in the scope. */
  paths: readonly string[];
  provider?: Provider;
  scope: ScopeChoice;
}

/** Finds and reads the agent files that a command was pointed at. */
export function scan({ paths, provider, scope }: ScanRequest, context: ScanContext): AgentFile[] {
  if (paths.length === 0)
    return sitesAround(context, scope, provider).flatMap((site) => readSite(site, context));
  const roots = unique(paths.map((path) => resolve(context.host.cwd, path))).map((path) =>
    rootAt(path, context),
  );
  const rootPaths = new Set(roots.map((root) => root.path));
  const folders = roots.filter((root) => root.isFolder).map((root) => root.path);
  const isAsked = ({ path }: { path: string }): boolean =>
    rootPaths.has(path) || folders.some((folder) => isInside(folder, path));

  const sitesOf = siteFinder(context, scope, provider);
  const holds = (site: Site, path: string): boolean =>
    site.folders.some((folder) => isInside(folder.path, path));
  const sites = new Set<Site>();
  const loose = new Map<string, LooseEntry>();
  for (const root of roots) {
    // A named provider overrules the location of the very path that was given, but not of folders found below it.
    const around = sitesOf(root.isFolder ? root.path : dirname(root.path)).filter((site) =>
      holds(site, root.path),
    );
    const isOverruled =
      provider !== undefined && around.length > 0 && around.every((site) => site.provider !== provider);
    for (const site of isOverruled ? [] : around) sites.add(site);
    if (around.length > 0 && !isOverruled) continue;
    for (const entry of entriesOf(root, context)) {
      const nearby = isOverruled ? [] : sitesOf(dirname(entry.path));
      for (const site of nearby) sites.add(site);
      if (!nearby.some((site) => holds(site, entry.path))) loose.set(entry.path, entry);
    }
  }

  const placed = [...sites]
    .filter((site) => !provider || site.provider === provider)
    .flatMap((site) => readSite(site, context.alone ? { ...context, parts: roots } : context, isAsked));
  for (const file of placed) loose.delete(file.path);
  return [...placed, ...readCollections([...loose.values()], provider, context, isAsked)].filter(isAsked);
}

function rootAt(path: string, { host }: ScanContext): Entry {
  const root = entryAt(path, basename(path));
  if (!root) throw new UsageError(`${displayPath(host.cwd, path)} does not exist.`);
  return root;
}

function isWorthEntering(folder: string): boolean {
  const name = basename(folder);
  return (
    name !== '.git' &&
    name !== 'node_modules' &&
    (basename(dirname(folder)) !== '.subport' || name === 'agents')
  );
}

function entriesOf(root: Entry, { host, confineTo, skips }: ScanContext): LooseEntry[] {
  const base = dirname(root.isFolder ? root.path : dirname(root.path));
  const shownFrom = isInside(host.cwd, base) && !root.isFolder ? host.cwd : base;
  const entries = root.isFolder ? walk(root.path, { confineTo, enters: isWorthEntering }) : [root];
  return entries
    .filter((entry) => !skips?.(entry.path))
    .map((entry) => ({
      ...entry,
      relative: basename(entry.path),
      shown: posixRelative(shownFrom, entry.path),
      named: entry === root,
    }));
}

/** The folder that would be copied whole into a provider: the nearest named `agents`, or else the file's own. */
function collectionOf(entry: LooseEntry): string {
  const above = ancestry(dirname(entry.path)).slice(0, entry.shown.split('/').length - 1);
  return above.find((folder) => basename(folder) === 'agents') ?? dirname(entry.path);
}

function readCollections(
  entries: readonly LooseEntry[],
  provider: Provider | undefined,
  context: ScanContext,
  isAsked: (file: { path: string }) => boolean,
): AgentFile[] {
  return [...groupBy(entries, collectionOf)].flatMap(([folder, members]) => {
    const needsNeighbours = !context.alone && basename(folder) === 'agents' && !isAsked({ path: folder });
    const neighbours = needsNeighbours
      ? entriesOf(rootAt(folder, context), context).filter((entry) => !isAsked(entry))
      : [];
    const files = readLoose([...members, ...neighbours], provider, context);
    for (const [{ layout }, group] of context.alone ? [] : groupBy(files, (file) => file.provider)) {
      group.sort((a, b) => layout.precedence(posixRelative(folder, a.path), posixRelative(folder, b.path)));
      markShadowed(group, context.host.cwd, isAsked);
    }
    return files;
  });
}
