import { dirname, join } from 'node:path';
import type { Scope } from '../model/options.js';
import { UsageError } from '../model/usage-error.js';
import type { Host } from '../providers/layout.js';
import type { Provider } from '../providers/provider.js';
import { providerFor } from '../providers/registry.js';
import { configPath } from '../workspace/config.js';
import { linkStatOf, realPath } from '../workspace/disk.js';
import { primaryFolder } from '../workspace/folders.js';
import { displayPath, isInside } from '../workspace/paths.js';
import type { Slot } from './lock.js';

/** Where one scope's files lie. A lock entry names only a slot, so no edit to it can reach any other path. */
export class Installation {
  /** The folder of the config, which the paths of sources are relative to. */
  readonly root: string;
  readonly lockPath: string;
  readonly stateFolder: string;
  private readonly folders = new Map<string, string>();

  constructor(
    readonly host: Host,
    readonly scope: Scope,
  ) {
    this.root = dirname(configPath(host, scope));
    this.lockPath = join(this.root, 'subport.lock');
    this.stateFolder = scope === 'project' ? join(this.root, '.subport') : this.root;
  }

  show(path: string): string {
    return displayPath(this.host.cwd, path);
  }

  /** For someone who may have forgotten where they installed. Empty if there is nothing to hint at. */
  scopeHint(): string {
    const hasUserConfig = this.scope === 'project' && linkStatOf(configPath(this.host, 'user'));
    return hasUserConfig ? 'For your own agents, pass `--scope user`.' : '';
  }

  /** A variable such as CLAUDE_CONFIG_DIR can move a user's folder between runs, so the lock records it. */
  folderTag({ provider, place }: Slot): string | undefined {
    return this.scope === 'user' && place !== 'store' ? this.agentsFolder(providerFor(provider)) : undefined;
  }

  agentsFolder(provider: Provider): string {
    return this.remember(`agents ${provider.id}`, () => {
      const folder = primaryFolder(provider, this.host, this.scope, this.root);
      if (folder === undefined)
        throw new UsageError(`\`${provider.id}\` has no ${this.scope} folder to install into.`);
      return folder;
    });
  }

  /** Holds the converted files that links lead to. */
  storeFolder(provider: Provider): string {
    return this.remember(`store ${provider.id}`, () => {
      const folder = join(this.stateFolder, 'linked', provider.id);
      if (isInside(realPath(this.stateFolder), realPath(folder))) return folder;
      throw new UsageError(`${this.show(folder)} is a link that leads out of subport's folder. Remove it.`);
    });
  }

  /** A subfolder where the program reads those, and else the agents folder itself. */
  folderLink(provider: Provider): string {
    return provider.layout.subfolders
      ? join(this.agentsFolder(provider), 'subport')
      : this.agentsFolder(provider);
  }

  pathOf({ provider: id, place, name }: Slot): string {
    const provider = providerFor(id);
    if (place === 'folder-link') return this.folderLink(provider);
    return join(place === 'store' ? this.storeFolder(provider) : this.agentsFolder(provider), name);
  }

  private remember(key: string, find: () => string): string {
    const folder = this.folders.get(key) ?? find();
    this.folders.set(key, folder);
    return folder;
  }
}
