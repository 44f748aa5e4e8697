import { dirname, join, resolve } from 'node:path';
import { sha256 } from '../model/hash.js';
import { UsageError } from '../model/usage-error.js';
import { readText, statOf } from '../workspace/disk.js';
import { gitRootOf } from '../workspace/folders.js';
import { posixRelative } from '../workspace/paths.js';
import type { Installation } from './installation.js';
import { readLock, slotKey } from './lock.js';
import type { LockEntry } from './lock-schema.js';
import { isAsWritten, stateAt } from './state.js';

// A pull changes the lock but not the files that git ignores, which would then look edited or hand-written.
// So each clone keeps a receipt: the lock as it last wrote it. Without one, such files are merely conflicts.

export function receiptPath({ scope, root }: Installation): string | undefined {
  const gitRoot = scope === 'project' ? gitRootOf(root) : undefined;
  if (gitRoot === undefined) return undefined;
  const dotGit = join(gitRoot, '.git');
  const elsewhere = /^gitdir: (.+)/.exec(readText(dotGit) ?? '')?.[1];
  const gitFolder = elsewhere === undefined ? dotGit : resolve(dirname(dotGit), elsewhere);
  if (!statOf(join(gitFolder, 'HEAD'))) return undefined;
  return join(gitFolder, 'subport', `${sha256(posixRelative(gitRoot, root)).slice(0, 16)}.lock`);
}

export interface Reconciled {
  entries: LockEntry[];
  /** Those that only the receipt knows. Someone may have cut them from the lock in order to keep the files. */
  unlisted: LockEntry[];
}

/** The lock's entries, taught to recognise the files that this clone wrote under an earlier lock. */
export function reconcile(entries: readonly LockEntry[], installation: Installation): Reconciled {
  const locked = new Map(entries.map((entry) => [slotKey(entry), entry]));
  const unlisted: LockEntry[] = [];
  for (const old of readReceipt(installation)) {
    const entry = locked.get(slotKey(old));
    if (entry?.state === old.state) continue;
    const actual = stateAt(installation.pathOf(old));
    // A file that was cut from the lock and edited is a person's own, unless it lies in our folder.
    const isEditInStore = !entry && old.place === 'store' && actual !== undefined;
    if (!(isAsWritten(old, actual) || isEditInStore) || isAsWritten(entry, actual)) continue;
    locked.set(slotKey(old), entry ? { ...entry, previous: actual, adopted: old.adopted } : old);
    if (!entry) unlisted.push(old);
  }
  return { entries: [...locked.values()], unlisted };
}

function readReceipt(installation: Installation): LockEntry[] {
  const path = statOf(installation.lockPath) && receiptPath(installation);
  if (path === undefined || readText(path) === readText(installation.lockPath)) return [];
  try {
    return readLock(path, path).entries;
  } catch (error) {
    if (error instanceof UsageError) return [];
    throw error;
  }
}
