import { basename, dirname, join, sep } from 'node:path';
import type { Scope } from '../model/options.js';
import { UsageError } from '../model/usage-error.js';
import { joined, memoised } from '../model/values.js';
import type { ArtefactLocation } from '../providers/layout.js';
import type { Provider } from '../providers/provider.js';
import { providerFor } from '../providers/registry.js';
import { configPath } from '../workspace/config.js';
import { type FileHost, type FileSystem, fsOf } from '../workspace/file-system.js';
import { primaryFolder } from '../workspace/folders.js';
import { displayPath, resolveGiven } from '../workspace/paths.js';
import type { Slot } from './record.js';

/** Where one scope's files lie. A lock entry names only a slot, so no edit to it can reach any other path. */
export class Destination {
  /** Holds the store and the backups. */
  readonly stateFolder: string;
  readonly fs: FileSystem;
  private readonly placesOf = memoised(String, (id: string) =>
    memoised(String, (place: string) => this.locate(providerFor(id), place)),
  );
  private readonly sharedPaths = memoised(String, (provider: string) =>
    memoised(String, (place: string) =>
      memoised(String, (name: string) => this.pathOf({ provider, place, name })),
    ),
  );
  private readonly shown = memoised(String, (path: string) => this.show(path));
  private readonly realFolders = new Map<string, string>();

  constructor(
    readonly host: FileHost,
    readonly scope: Scope,
    /** The project's root, or the folder of the user's config. The paths of sources are relative to it. */
    readonly root: string = dirname(configPath(host, scope)),
  ) {
    this.fs = fsOf(host);
    this.stateFolder = scope === 'project' ? join(root, '.subport') : root;
  }

  show(path: string): string {
    return displayPath(this.host.cwd, path);
  }

  /** The same for a slot. Every agent's result lists the files that it shares, so those texts are shared too. */
  showSlot(slot: Slot): string {
    return this.shown(this.sharedPathOf(slot));
  }

  pathOf({ provider, place, name }: Slot): string {
    const base = this.placesOf(provider)(place);
    return name === '' ? base : joined(base, sep, sep === '/' ? name : name.replaceAll('/', sep));
  }

  /** A slot's path from a small cache, so that all agents that share a file get one string, stored and hashed once. */
  sharedPathOf({ provider, place, name }: Slot): string {
    return this.sharedPaths(provider)(place)(name);
  }

  /** The folder that holds what is in this slot. It is asked for each file, and quicker than `dirname` of its path. */
  folderOf(slot: Slot): string {
    const { provider, place, name } = slot;
    if (name === '') return dirname(this.pathOf(slot));
    return this.sharedPathOf({ provider, place, name: name.slice(0, Math.max(0, name.lastIndexOf('/'))) });
  }

  /** The path with the links among its folders resolved, but not a link at its end. Each folder is looked up once. */
  realLocation(path: string): string {
    const folder = dirname(path);
    const real = this.realFolders.get(folder) ?? this.fs.realPath(folder);
    this.realFolders.set(folder, real);
    return real === folder ? path : join(real, basename(path));
  }

  agentsFolder({ id }: Provider): string {
    return this.pathOf({ provider: id, place: 'agents', name: '' });
  }

  /** Holds the converted files that links lead to. */
  storeFolder({ id }: Provider): string {
    return this.pathOf({ provider: id, place: 'store', name: '' });
  }

  /** A subfolder where the program reads those, and else the agents folder itself. */
  folderLink({ id }: Provider): string {
    return this.pathOf({ provider: id, place: 'folder-link', name: '' });
  }

  locationOf({ provider, place }: Slot): ArtefactLocation {
    return providerFor(provider).layout.locations?.[place] ?? { format: 'folder' };
  }

  /** A variable such as CLAUDE_CONFIG_DIR can move a user's folder between runs, so the lock records it. */
  folderTag({ provider, place }: Slot): string | undefined {
    return this.scope === 'user' && place !== 'store' ? this.agentsFolder(providerFor(provider)) : undefined;
  }

  private locate(provider: Provider, place: string): string {
    const { id, layout } = provider;
    if (place === 'store') return join(this.stateFolder, 'linked', id);
    if (place === 'folder-link') return join(this.agentsFolder(provider), layout.subfolders ? 'subport' : '');
    const location = layout.locations?.[place];
    const path =
      place === 'agents'
        ? primaryFolder(provider, this.host, this.scope, this.root)
        : this.scope === 'user'
          ? location?.user?.(this.host)
          : location?.project && join(this.root, location.project);
    if (!path) throw new UsageError(`\`${id}\` has no ${this.scope} folder to install into.`);
    return resolveGiven(this.host.cwd, path);
  }
}
