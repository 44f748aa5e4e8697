import { basename, dirname } from 'node:path';
import { memoised } from '../model/values.js';
import { targetKind } from '../workspace/file-system.js';
import type { Destination } from './destination.js';
import type { Slot } from './record.js';
import { SettingsEditor } from './settings-file.js';
import { type State, stateAt } from './state.js';

/** What is on the disk before a run changes it. Each file is read once. */
export class ActualState {
  private readonly states = new Map<string, State>();
  private readonly settings = new Map<string, SettingsEditor>();
  private readonly listings = new Map<string, Set<string>>();
  private readonly changedFolders = new Set<string>();
  /** A first run creates its folders, and need not look for each of its files. */
  private readonly wasMissing = memoised(String, (folder: string) => !this.destination.fs.kindAt(folder));

  constructor(readonly destination: Destination) {}

  of(slot: Slot): State {
    if (slot.keys) return this.settingsFile(slot).stateOf(slot);
    const folder = this.destination.folderOf(slot);
    if (this.wasMissing(folder) && !this.changedFolders.has(folder)) return undefined;
    const path = this.destination.pathOf(slot);
    if (!this.states.has(path)) this.states.set(path, stateAt(this.destination.fs, path));
    return this.states.get(path);
  }

  /** For when the run has changed what is in this slot. */
  forget(slot: Slot): void {
    const path = this.destination.pathOf(slot);
    this.changedFolders.add(this.destination.folderOf(slot));
    this.states.delete(path);
    this.settings.delete(path);
    this.listings.delete(dirname(path));
  }

  settingsFile(slot: Slot): SettingsEditor {
    const path = this.destination.pathOf(slot);
    const file = this.settings.get(path) ?? SettingsEditor.read(slot, this.destination);
    this.settings.set(path, file);
    return file;
  }

  /** Whether the disk ignores case, and what it finds at this slot is a file whose name is spelt differently. */
  isOtherSpelling(slot: Slot): boolean {
    const path = this.destination.pathOf(slot);
    return this.of(slot) !== undefined && this.namesIn(dirname(path))?.has(basename(path)) === false;
  }

  /** Whether a path is known not to exist, which is more than not being found: its folder may be closed to us. */
  isGone(path: string): boolean {
    const { fs } = this.destination;
    const folder = dirname(path);
    if (fs.kindAt(path)) return false;
    if (!fs.kindAt(folder)) return folder === path || this.isGone(folder);
    return targetKind(fs, folder) !== 'folder' || this.namesIn(folder)?.has(basename(path)) === false;
  }

  /** Undefined if the folder cannot be read. */
  private namesIn(folder: string): Set<string> | undefined {
    try {
      const names =
        this.listings.get(folder) ?? new Set(this.destination.fs.list(folder).map(({ name }) => name));
      this.listings.set(folder, names);
      return names;
    } catch {
      return undefined;
    }
  }
}
