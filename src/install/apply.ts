import { mkdirSync, rmdirSync, rmSync, symlinkSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unique } from '../model/values.js';
import { linkAtomically, saveEdit, TEMPORARY_ENDING, writeAtomically } from '../workspace/atomic-write.js';
import { errorCode, namesIn, readText, removeIfEmpty, systemReason } from '../workspace/disk.js';
import { backupKeeper } from './backups.js';
import type { Installation } from './installation.js';
import { formatLock } from './lock.js';
import type { Lock, LockEntry } from './lock-schema.js';
import { ownerOf, type Step } from './plan.js';
import { receiptPath } from './receipt.js';
import { FOLDER, isAsWritten, linkTargetOf, type State, stateAt } from './state.js';

export interface Applied {
  failures: Map<Step, string>;
  backups: Map<Step, string>;
}

/**
 * Carries out a plan so that a kill at any point loses nothing. The lock first lists both the old and the new
 * state of each file, so the next run knows either for ours and finishes the job.
 */
export function apply(steps: readonly Step[], lock: Lock, installation: Installation): Applied {
  const applied: Applied = { failures: new Map(), backups: new Map() };
  const changes = steps
    .filter(({ action }) => action === 'write' || action === 'remove')
    .sort((a, b) => phaseOf(a) - phaseOf(b));
  const save = (entryOf: (step: Step) => LockEntry | undefined): void =>
    saveLock(
      { ...lock, entries: [...lock.entries, ...steps.flatMap((step) => entryOf(step) ?? [])] },
      installation,
    );
  const folders = unique(steps.map(({ slot }) => dirname(installation.pathOf(slot))));
  for (const folder of [installation.root, ...folders]) sweep(folder);
  if (changes.length > 0) save(underWay);

  const backUp = backupKeeper(installation);
  const failed = new Set<string>();
  for (const step of changes) {
    try {
      if (failed.has(ownerOf(step)) || (step.action === 'write' && failed.has(step.slot.provider)))
        throw new Error('an earlier step failed');
      const path = installation.pathOf(step.slot);
      if (stateAt(path) !== step.actual) throw new Error('it changed while subport was running');
      if (step.backsUp) applied.backups.set(step, backUp(step));
      perform(step, path);
    } catch (error) {
      failed.add(ownerOf(step));
      applied.failures.set(step, systemReason(error));
    }
  }
  save((step) => (applied.failures.has(step) ? step.before : step.after));
  for (const folder of folders.filter((path) => dirname(dirname(path)) === installation.stateFolder)) {
    if (!steps.some(({ slot, after }) => after?.place === 'folder-link' && folder.endsWith(slot.provider)))
      removeIfEmpty(folder);
    removeIfEmpty(dirname(folder));
  }
  return applied;
}

/** A link is made after what it leads to and removed before it, and a folder link gives way before files go in. */
function phaseOf({ action, slot: { place } }: Step): number {
  const order = [
    'write store',
    'remove folder-link',
    'write agents',
    'remove agents',
    'write folder-link',
    'remove store',
  ];
  return order.indexOf(`${action} ${place}`);
}

function underWay({ action, actual, before, after }: Step): LockEntry | undefined {
  if (action === 'remove') return before;
  if (action !== 'write' || !after || !isAsWritten(before, actual)) return after;
  return { ...after, previous: actual, adopted: before?.adopted };
}

function perform({ action, item, slot, actual }: Step, path: string): void {
  const target = linkTargetOf(item?.entry.state) ?? '';
  if (action === 'remove' || !item) unlinkSync(path);
  else if (item.content) writeAtomically(path, item.content());
  else if (slot.place === 'folder-link') linkFolder(path, target, actual);
  else linkAtomically(path, target);
}

/** Not through a temporary name, since a program would read agents through a leftover link to a folder. */
function linkFolder(path: string, target: string, actual: State): void {
  // This fails, as it should, if the folder is not empty by now.
  if (actual === FOLDER) rmdirSync(path);
  else if (actual !== undefined) unlinkSync(path);
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, 'dir');
}

function saveLock(lock: Lock, installation: Installation): void {
  const text = formatLock(lock);
  for (const path of [installation.lockPath, receiptPath(installation)]) {
    if (path !== undefined && readText(path)?.replaceAll('\r\n', '\n') !== text) saveEdit(path, text);
  }
}

/** Removes what a killed run left half-written. */
function sweep(folder: string): void {
  for (const name of namesIn(folder).filter((entry) => entry.endsWith(TEMPORARY_ENDING)))
    rmSync(join(folder, name), { force: true });
}

export function refusesLinks({ stateFolder }: Installation): boolean {
  const trial = join(stateFolder, `link${TEMPORARY_ENDING}`);
  mkdirSync(stateFolder, { recursive: true });
  rmSync(trial, { force: true });
  try {
    symlinkSync('.', trial, 'dir');
    unlinkSync(trial);
    return false;
  } catch (error) {
    if (['EPERM', 'ENOTSUP', 'EOPNOTSUPP', 'ENOSYS', 'EACCES'].includes(errorCode(error) ?? '')) return true;
    throw error;
  }
}
