import { basename, dirname } from 'node:path';
import type { ScopeChoice } from '../../model/options.js';
import { IS_WINDOWS } from '../../model/platform.js';
import { UsageError } from '../../model/usage-error.js';
import { groupBy, unique } from '../../model/values.js';
import type { Provider } from '../../providers/provider.js';
import { hasAgentExtension, PROVIDERS } from '../../providers/registry.js';
import type { SettingsFile } from '../../providers/settings.js';
import type { ScanContext } from '../agent-file.js';
import type { AgentSet } from '../candidate.js';
import { collectionAt, type LooseEntry } from '../collections/collection.js';
import { providersFor } from '../collections/detect.js';
import { type FolderEvidence, locationOf } from '../collections/location.js';
import { type FileSystem, fsOf } from '../file-system.js';
import { foldersOf, isInFolder } from '../folders.js';
import { gitIgnoredBelow } from '../git-ignored.js';
import { displayPath, isInside, posixRelative, resolveGiven } from '../paths.js';
import { mainCheckoutOf } from '../repository.js';
import { entryAt, type WalkEntry, walk } from '../walk.js';
import { agentSetOf } from './agent-set.js';
import { aliasFinder } from './links.js';
import { type SearchPath, searchPathsAround } from './search-path.js';
import { SearchPathFinder } from './search-path-finder.js';

export interface ScanRequest {
  /** Empty for every provider's folder in the scope. */
  paths: readonly string[];
  provider?: Provider;
  scope: ScopeChoice;
}

/** A set of files, and which of them the command is about. The others matter only for their effect on those. */
export interface Discovered {
  set: AgentSet;
  isRequested(path: string): boolean;
}

/** These folders hold nothing that belongs to the project itself. */
export const FOREIGN_FOLDERS = ['.git', 'node_modules', 'site-packages'];
const NOTHING = (): boolean => false;
const EVERYTHING = (): boolean => true;

/** Finds the files that a command was pointed at, without reading any agent. */
export function discover(request: ScanRequest, context: ScanContext): Discovered[] {
  const { host, config, asSources } = context;
  const paths = unique(request.paths.map((path) => resolveGiven(host.cwd, path)));
  const roots = paths.map((path) => rootAt(path, context));
  // The config decides the findings of every agent in the project.
  const isWholeProject = paths.length === 0 || (!asSources && paths.includes(config.path));
  const around = isWholeProject ? searchPathsAround(context, request.scope, request.provider) : [];
  return [
    ...around.map((searchPath) => ({ set: agentSetOf(searchPath, context), isRequested: EVERYTHING })),
    ...(roots.length > 0 ? new PathDiscovery(roots, request, context).run() : []),
  ];
}

function rootAt(path: string, { host }: ScanContext): WalkEntry {
  const root = entryAt(fsOf(host), path, basename(path));
  if (root) return root;
  const shown = displayPath(host.cwd, path);
  throw new UsageError(`${shown} does not exist.${IS_WINDOWS ? expansionHint(shown) : ''}`);
}

function expansionHint(path: string): string {
  if (/[*?]/.test(path)) return ' cmd and PowerShell expand no wildcard: name the folder.';
  return /^~(?:\/|$)/.test(path) ? ' Your shell did not expand `~`: give the whole path.' : '';
}

/** An editor's settings are mostly about other things. */
function affectsAgents({ layer, editorFolders = [] }: SettingsFile): boolean {
  return layer.whenBroken !== 'unreported' || editorFolders.length > 0;
}

/** Sorts the files under the given paths into the programs' search paths and the collections outside them. */
class PathDiscovery {
  private readonly fs: FileSystem;
  private readonly finder: SearchPathFinder;
  private readonly requestedFiles: Set<string>;
  private readonly requestedFolders: string[];
  private readonly searchPaths = new Set<SearchPath>();
  /** Those whose settings or manifest was named, which affects all of their agents. */
  private readonly whollyRequested = new Set<SearchPath>();
  private readonly loose = new Map<string, LooseEntry>();
  /** Loose files, and folders that were not entered. */
  private readonly gitIgnored = new Set<string>();
  private readonly locations = new Map<string, FolderEvidence>();

  constructor(
    private readonly roots: readonly WalkEntry[],
    private readonly request: ScanRequest,
    private readonly context: ScanContext,
  ) {
    this.fs = fsOf(context.host);
    this.finder = new SearchPathFinder(context, request.scope, request.provider);
    this.requestedFiles = new Set(roots.map(({ path }) => path));
    this.requestedFolders = roots.filter(({ isFolder }) => isFolder).map(({ path }) => path);
  }

  run(): Discovered[] {
    const { context, request } = this;
    for (const root of this.roots) this.addRoot(root);
    if (!context.asSources) this.addIndirectReaders();
    const placed = [...this.searchPaths]
      .filter(({ provider }) => !request.provider || provider === request.provider)
      .filter((searchPath) => this.whollyRequested.has(searchPath) || this.mayBeRequested(searchPath))
      .map((searchPath) => ({
        set: agentSetOf(searchPath, context, context.asSources ? this.roots : undefined),
        isRequested: this.whollyRequested.has(searchPath) ? EVERYTHING : this.isRequested,
      }));
    if (this.loose.size > 0)
      for (const { set } of placed) for (const { path } of set.candidates) this.loose.delete(path);
    return [...placed, ...this.collections(), this.ignoredByGit()];
  }

  private readonly isRequested = (path: string): boolean =>
    this.requestedFiles.has(path) || this.requestedFolders.some((folder) => isInside(folder, path));

  /** Settings can name a file anywhere, and folders that are mistaken for an agents folder lie beside it. */
  private mayBeRequested({ folders, settings, manifest, unread }: SearchPath): boolean {
    const places = [...folders, ...(unread ? [unread.folder] : [])].map(({ path }) => dirname(path));
    const asked = [...this.requestedFiles];
    return (
      (manifest !== undefined && this.isRequested(manifest.path)) ||
      settings.some(({ path }) => this.loose.size > 0 || this.isRequested(path)) ||
      places.some((place) => asked.some((path) => isInside(place, path) || isInside(path, place)))
    );
  }

  private addRoot(root: WalkEntry): void {
    const { provider } = this.request;
    const owners = this.finder
      .forFolder(root.isFolder ? root.path : dirname(root.path))
      .filter(({ folders }) => folders.some((folder) => isInFolder(folder, root.path)));
    // A named provider overrules the location of the very path that was given, but not of folders found below it.
    const isOverruled =
      provider !== undefined && owners.length > 0 && owners.every((one) => one.provider !== provider);
    if (!root.isFolder && this.addSettingsOrManifest(root.path)) return;
    for (const owner of isOverruled ? [] : owners) this.searchPaths.add(owner);
    // A plugin's folder may hold files that are not the plugin's.
    const isCovered = owners.some(({ folders }) =>
      folders.some((one) => isInFolder(one, root.path) && !one.plugin),
    );
    if (isCovered && !isOverruled) return;
    // Someone who gives a folder as a source may well mean what a build has put there.
    const isIgnored =
      root.isFolder && !this.context.asSources ? gitIgnoredBelow(this.context.host, root.path) : NOTHING;
    const enters = (folder: WalkEntry): boolean => {
      if (!this.isWorthEntering(folder)) return false;
      if (!isIgnored(folder.path) || this.countsThoughIgnored(folder)) return true;
      this.gitIgnored.add(folder.path);
      return false;
    };
    for (const entry of root.isFolder ? this.walk(root.path, enters) : [root]) {
      const { path } = entry;
      const isPlaced = !isOverruled && this.addReadersOf(path);
      if (isPlaced || !(entry === root || entry.isFolder || this.mayBeAgent(path))) continue;
      if (!isIgnored(path)) this.gitIgnored.delete(path);
      else if (!this.loose.has(path)) this.gitIgnored.add(path);
      this.loose.set(path, this.asLoose(entry, root));
    }
  }

  /** A program reads its own folders whatever git says, and the files of a collection bear on one another. */
  private countsThoughIgnored({ path }: WalkEntry): boolean {
    const ofPrograms = this.finder
      .forFolder(path)
      .flatMap(({ folders }) => folders.filter(({ plugin }) => !plugin));
    const ofPlugins = this.finder.forFolder(dirname(path)).flatMap(({ folders }) => folders);
    return (
      [...ofPrograms, ...ofPlugins].some(
        (folder) => isInside(path, folder.path) || isInside(folder.path, path),
      ) || locationOf(this.context.host, path).collection !== path
    );
  }

  /** So that `--verbose` can say why they are not reported. */
  private ignoredByGit(): Discovered {
    const reason = 'git ignores it. Name it to have it checked';
    const candidates = [...this.gitIgnored]
      .filter((path) => !this.requestedFiles.has(path))
      .map((path) => ({
        path,
        rank: 0,
        relative: '',
        isSelfContained: true,
        read: () => ({ path, reason }),
      }));
    return { set: { candidates }, isRequested: EVERYTHING };
  }

  /** An extension that is common elsewhere counts only when its provider was named. */
  private mayBeAgent(path: string): boolean {
    const { provider } = this.request;
    return hasAgentExtension(path) || (provider !== undefined && providersFor(path).includes(provider));
  }

  /** Returns whether a program's folder holds the path. */
  private addReadersOf(path: string): boolean {
    const nearby = this.finder.forFolder(dirname(path));
    const isHeld = nearby.some(({ folders }) => folders.some((folder) => isInFolder(folder, path)));
    for (const searchPath of isHeld ? nearby : [...nearby, ...this.finder.forSettings(path)])
      this.searchPaths.add(searchPath);
    return isHeld;
  }

  private addSettingsOrManifest(path: string): boolean {
    const nearby = [...this.finder.forFolder(dirname(path)), ...this.finder.forSettings(path)];
    const reading = nearby.filter(
      ({ settings, manifest }) =>
        manifest?.path === path || settings.some((file) => file.path === path && affectsAgents(file)),
    );
    const affected = [...reading, ...this.finder.listedIn(path)];
    for (const searchPath of affected) {
      this.searchPaths.add(searchPath);
      // A conversion of a settings file takes only the agents that it defines.
      if (!this.context.asSources) this.whollyRequested.add(searchPath);
    }
    return affected.length > 0;
  }

  /** A named file also matters to the programs that reach it through a link, or whose settings name it. */
  private addIndirectReaders(): void {
    if (this.loose.size > 0)
      for (const searchPath of this.finder.ofWorkingFolder()) this.searchPaths.add(searchPath);
    const files = this.roots.filter(({ isFolder }) => !isFolder);
    if (files.length === 0) return;
    const elsewhere = PROVIDERS.flatMap((provider) =>
      foldersOf(provider, this.context.host, this.request.scope),
    ).filter(
      (folder) =>
        !folder.borrowed &&
        !files.every(({ path }) => isInFolder(folder, path)) &&
        this.fs.kindAt(folder.path),
    );
    if (elsewhere.length === 0) return;
    const aliasesOf = aliasFinder(this.fs, elsewhere);
    for (const alias of files.flatMap(({ path }) => aliasesOf(path))) {
      this.requestedFiles.add(alias);
      this.addReadersOf(alias);
    }
  }

  private collections(): Discovered[] {
    return Array.from(
      groupBy(this.loose.values(), ({ location }) => location.collection),
      ([root, members]) => {
        const isWhole = this.requestedFolders.some((folder) => isInside(folder, root));
        const mayBeAgents = members.some(
          ({ path, location }) => hasAgentExtension(path) && !location.excluded,
        );
        const entries = isWhole || !mayBeAgents ? members : [...members, ...this.neighboursIn(root)];
        return {
          set: {
            ...collectionAt(root, entries, this.request.provider, this.context),
            applySettings: this.context.asSources ? this.brokenManifestMarker(root) : undefined,
          },
          isRequested: (path) => this.isRequested(path) && !this.gitIgnored.has(path),
        };
      },
    );
  }

  /** The agents of a plugin that does not load are read as loose files, and a conversion has to say so. */
  private brokenManifestMarker(collection: string): AgentSet['applySettings'] {
    const broken = this.finder
      .forFolder(collection)
      .find(({ manifest }) => manifest?.folder?.plugin && manifest.findings.withEffect('skips'))?.manifest;
    if (!broken?.folder?.plugin) return undefined;
    const label = posixRelative(broken.folder.plugin.root, broken.path);
    return (file) => {
      file.brokenManifest = label;
    };
  }

  private neighboursIn(collection: string): LooseEntry[] {
    const enters = (folder: WalkEntry): boolean =>
      basename(collection) === 'agents' && this.isWorthEntering(folder);
    const isPlaced = (path: string): boolean =>
      this.finder
        .forFolder(dirname(path))
        .some(({ folders }) => folders.some((folder) => isInFolder(folder, path)));
    return this.walk(collection, enters)
      .filter(({ path }) => hasAgentExtension(path) && !this.isRequested(path) && !isPlaced(path))
      .map((entry) => this.asLoose(entry))
      .filter(({ location }) => location.collection === collection);
  }

  /** Of subport's own folder only the agents count, and a worktree is a second copy of the repository. */
  private isWorthEntering({ path }: WalkEntry): boolean {
    const name = basename(path);
    if (FOREIGN_FOLDERS.includes(name) || mainCheckoutOf(this.fs, path) !== undefined) return false;
    return basename(dirname(path)) !== '.subport' || name === 'agents';
  }

  private walk(folder: string, enters: (folder: WalkEntry) => boolean): WalkEntry[] {
    const { confineTo, skips } = this.context;
    return walk(this.fs, folder, { confineTo, enters }).filter(({ path }) => !skips?.(path));
  }

  private asLoose(entry: WalkEntry, root?: WalkEntry): LooseEntry {
    const folder = dirname(entry.path);
    // A folder that is given as a source is taken for what it holds, wherever it lies.
    const top = this.context.asSources && root?.isFolder ? root.path : undefined;
    const location = this.locations.get(folder) ?? locationOf(this.context.host, folder, top);
    this.locations.set(folder, location);
    const { path, linked, isFolder, problem } = entry;
    return { path, relative: basename(path), linked, isFolder, problem, location, named: entry === root };
  }
}
