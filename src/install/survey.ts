import { basename, dirname, join } from 'node:path';
import type { Provider } from '../providers/provider.js';
import { providerFor } from '../providers/registry.js';
import { realPath } from '../workspace/disk.js';
import { isInside } from '../workspace/paths.js';
import type { Installation } from './installation.js';
import { type Slot, slotKey } from './lock.js';
import type { Lock, LockEntry } from './lock-schema.js';
import { isAsWritten, type State, stateAt } from './state.js';

/** What the lock says we wrote, beside what is on the disk. Each path is looked at once. */
export class Survey {
  private readonly entries: Map<string, LockEntry>;
  private readonly states = new Map<string, State>();
  private readonly realFolders = new Map<string, string>();
  private readonly paths: Set<string>;
  private readonly sourceLinks: string[] = [];

  constructor(
    readonly installation: Installation,
    readonly lock: Lock,
  ) {
    this.entries = new Map(lock.entries.map((entry) => [slotKey(entry), entry]));
    this.paths = new Set();
    for (const entry of lock.entries) {
      const provider = providerFor(entry.provider);
      const link = installation.folderLink(provider);
      if (entry.place === 'agents') this.paths.add(installation.pathOf(entry));
      else if (!this.hasFolderLink(provider)) continue;
      else if (entry.place === 'store') this.paths.add(join(link, entry.name));
      else if (entry.source !== undefined) this.sourceLinks.push(link);
    }
  }

  entry(slot: Slot): LockEntry | undefined {
    return this.entries.get(slotKey(slot));
  }

  actual(slot: Slot): State {
    if (slot.place === 'agents' && this.isHiddenByLink(providerFor(slot.provider))) return undefined;
    const key = slotKey(slot);
    if (!this.states.has(key)) this.states.set(key, stateAt(this.installation.pathOf(slot)));
    return this.states.get(key);
  }

  isUntouched(slot: Slot): boolean {
    return isAsWritten(this.entry(slot), this.actual(slot));
  }

  hasFolderLink({ id }: Provider): boolean {
    return this.isUntouched({ provider: id, place: 'folder-link', name: '' });
  }

  /** The agents folder is a link of ours, so what seems to be in it is really in the source or the store. */
  isHiddenByLink(provider: Provider): boolean {
    return !provider.layout.subfolders && this.hasFolderLink(provider);
  }

  /** Whether a file in a provider's folder is there because we put it there. */
  provides(path: string): boolean {
    return this.paths.has(path) || this.sourceLinks.some((link) => isInside(link, path));
  }

  /** The path with the links among its folders resolved, but not a link at its end. */
  realLocation(path: string): string {
    const folder = dirname(path);
    const real = this.realFolders.get(folder) ?? realPath(folder);
    this.realFolders.set(folder, real);
    return join(real, basename(path));
  }
}
