import { join } from 'node:path';
import type { ActualState } from '../../plan/actual-state.js';
import type { Destination } from '../../plan/destination.js';
import { type ArtefactRecord, recordKey, type Slot } from '../../plan/record.js';
import { isAsWritten, linkTargetOf, type State } from '../../plan/state.js';
import type { Provider } from '../../providers/provider.js';
import { providerFor } from '../../providers/registry.js';
import type { SourceConfig } from '../../workspace/config-schema.js';
import { isInside } from '../../workspace/paths.js';
import { localPath, sourceId } from '../sources/source-spec.js';
import { isSameEntry, lockPath, readLock, type StoredLock } from './lock.js';
import { readReceipt } from './receipt.js';

export function folderLinkSlot({ id }: Provider): Slot {
  return { provider: id, place: 'folder-link', name: '' };
}

/** Whether the program follows a linked folder, but not a linked file. */
export function needsFolderLink({ layout: { linkedFile } }: Provider): boolean {
  return linkedFile === 'skipped' || linkedFile === 'fails';
}

/** The one place that says which files are subport's: by the lock, by this clone's receipt, or by a link's target. */
export class Ownership {
  readonly destination: Destination;
  /** As it is on the disk. */
  readonly lock: StoredLock;
  /**
   * The lock's entries for an agents folder that is not the current one (see `folderTag`). A run keeps them as they
   * are.
   */
  readonly otherFolderEntries: ArtefactRecord[];
  /** Whether the last run here found that the system refuses links. */
  readonly wereLinksRefused: boolean;
  /** The lock's records, by `recordKey`. */
  private readonly locked = new Map<string, ArtefactRecord>();
  /** The lock's records together with those from this clone's receipt. */
  private readonly known: Map<string, ArtefactRecord>;
  /** The receipt's records of files that were edited by hand, where the lock has since moved on to another version. */
  private readonly superseded = new Map<string, ArtefactRecord>();
  private readonly onlyInReceipt = new Set<ArtefactRecord>();
  private readonly paths = new Set<string>();
  private readonly linksToSources: string[] = [];

  /** `sources` are those of the config as it was before this run. */
  constructor(
    readonly actual: ActualState,
    sources: readonly SourceConfig[],
  ) {
    const { destination } = actual;
    this.destination = destination;
    this.lock = readLock(lockPath(destination), destination);
    const isHere = (entry: ArtefactRecord): boolean =>
      entry.folder === undefined || entry.folder === destination.folderTag(entry);
    this.otherFolderEntries = this.lock.entries.filter((entry) => !isHere(entry));
    const entries = destination.fs.kindAt(lockPath(destination))
      ? this.lock.entries
      : this.recogniseFolderLinks(sources);
    for (const entry of entries.filter(isHere)) this.locked.set(recordKey(entry), entry);

    const receipt = readReceipt(destination);
    this.wereLinksRefused = this.lock.linksRefused ?? receipt?.linksRefused ?? false;
    this.known = receipt ? new Map(this.locked) : this.locked;
    for (const entry of receipt?.entries.filter(isHere) ?? [])
      this.addFromReceipt(entry, receipt?.linksRefused);
    for (const record of this.known.values()) this.notePath(record);
  }

  get records(): ArtefactRecord[] {
    return [...this.known.values()];
  }

  recordAt(slot: Slot): ArtefactRecord | undefined {
    return this.known.get(recordKey(slot));
  }

  /** The known record if it says the same as this one, so that a large install holds each only once. */
  deduplicated(record: ArtefactRecord): ArtefactRecord {
    const known = this.recordAt(record);
    // For an entry in a settings file, `observe` takes `created` over from the known record in any case.
    const created = record.keys && known?.created;
    return known && isSameEntry(known, { ...record, created }) ? known : record;
  }

  /** What the lock itself says, without what this clone has added. */
  lockedAt(slot: Slot): ArtefactRecord | undefined {
    return this.locked.get(recordKey(slot));
  }

  /** For a file that has been edited, what this clone had written there, if a pull has changed the lock since. */
  supersededAt(slot: Slot): ArtefactRecord | undefined {
    return this.superseded.get(recordKey(slot));
  }

  /** Someone may have removed such a record from the lock in order to keep the file. */
  isOnlyInReceipt(record: ArtefactRecord): boolean {
    return this.onlyInReceipt.has(record);
  }

  stateOf(slot: Slot): State {
    return this.isBehindOurLink(slot) ? undefined : this.actual.of(slot);
  }

  /** Whether it is ours, with nobody's edits in it. */
  isUntouched(slot: Slot): boolean {
    return isAsWritten(this.recordAt(slot), this.stateOf(slot));
  }

  hasFolderLink(provider: Provider): boolean {
    return this.isUntouched(folderLinkSlot(provider));
  }

  /** Whether the agents folder is itself our link, so that its files really lie in the source or the store. */
  isBehindOurLink({ provider: id, place }: Pick<Slot, 'provider' | 'place'>): boolean {
    const provider = providerFor(id);
    return place === 'agents' && !provider.layout.subfolders && this.hasFolderLink(provider);
  }

  /** Whether a file or a link in a provider's folder is there because we put it there. */
  isInstalledPath(path: string): boolean {
    return this.paths.has(path) || this.linksToSources.some((link) => isInside(link, path));
  }

  /** When a provider's folder becomes a source, the copies that a former source left there are now its files. */
  inheritedBy(root: string, knownSources: readonly string[]): Set<string> {
    const inherited = this.records.filter(
      ({ provider, place, source = '', state }) =>
        place === 'agents' &&
        !knownSources.includes(source) &&
        linkTargetOf(state) === undefined &&
        isInside(this.destination.agentsFolder(providerFor(provider)), root),
    );
    return new Set(inherited.map((record) => this.destination.pathOf(record)));
  }

  /** Adds a file that this clone wrote under an earlier lock, or as a copy that stands in for a link. */
  private addFromReceipt(old: ArtefactRecord, mayReplaceLink = false): void {
    const entry = this.lockedAt(old);
    const actual = this.actual.of(old);
    // A file that was removed from the lock and edited belongs to the user, unless it lies in our store.
    const isEditInStore = !entry && old.place === 'store' && actual !== undefined;
    const isEdited = actual !== undefined && !isAsWritten(old, actual) && !isAsWritten(entry, actual);
    if (entry && isEdited && entry.state !== old.state) this.superseded.set(recordKey(old), old);
    if (!(isAsWritten(old, actual) || isEditInStore) || isAsWritten(entry, actual)) return;
    this.known.set(recordKey(old), entry ? { ...entry, previous: actual, adopted: old.adopted } : old);
    if (!entry && !mayReplaceLink) this.onlyInReceipt.add(old);
  }

  private notePath(record: ArtefactRecord): void {
    const provider = providerFor(record.provider);
    if (record.place !== 'store' && record.place !== 'folder-link')
      this.paths.add(this.destination.pathOf(record));
    else if (this.hasFolderLink(provider)) {
      const link = this.destination.folderLink(provider);
      this.paths.add(join(link, record.name));
      if (record.place === 'folder-link' && record.source !== undefined) this.linksToSources.push(link);
    }
  }

  /** With the lock gone, a folder link is ours if it leads where the config would have it lead. */
  private recogniseFolderLinks(sources: readonly SourceConfig[]): ArtefactRecord[] {
    const { destination } = this;
    return sources
      .filter(({ link }) => link)
      .flatMap((source) =>
        source.to
          .map(providerFor)
          .filter(needsFolderLink)
          .flatMap((provider): ArtefactRecord[] => {
            const slot = folderLinkSlot(provider);
            const state = this.actual.of(slot);
            if (state === undefined || linkTargetOf(state) === undefined) return [];
            const record = { ...slot, folder: destination.folderTag(slot), agents: [], state };
            const leadsTo = (folder: string): boolean =>
              destination.fs.realPath(folder) === destination.fs.realPath(destination.pathOf(slot));
            if (leadsTo(destination.storeFolder(provider))) return [record];
            const isToSource = source.path !== undefined && leadsTo(localPath(source.path, destination));
            return isToSource ? [{ ...record, source: sourceId(source) }] : [];
          }),
      );
  }
}
