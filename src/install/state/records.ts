import { changesDisk, type Step } from '../../plan/plan.js';
import { type ArtefactRecord, recordKey } from '../../plan/record.js';
import { isAsWritten } from '../../plan/state.js';
import type { InstallPlan } from '../plan.js';
import { isSameLock } from './lock.js';
import type { Lock } from './lock-schema.js';

type Progress = 'started' | 'done' | 'failed';

export interface Records {
  lock: Lock;
  receipt: Lock;
}

/**
 * The lock and the receipt at one moment of a run. They differ where this clone differs from the rest of the team: for
 * a step that was not carried out, and for a copy that was made in place of a link.
 */
export function recordsOf(plan: InstallPlan, progressOf: (step: Step) => Progress): Records {
  const { ownership, steps, linkFallbacks, pins, linksRefused } = plan;
  const lockEntries = new Map(linkFallbacks.links.map((link) => [recordKey(link), link]));
  const receiptEntries: ArtefactRecord[] = [];
  for (const step of steps) {
    const progress = progressOf(step);
    const isUnchanged =
      step.action === 'keep' ||
      step.action === 'conflict' ||
      progress === 'failed' ||
      (progress === 'started' && step.action === 'remove');
    if (isUnchanged) {
      if (!step.before) continue;
      receiptEntries.push(ownership.supersededAt(step.before) ?? step.before);
      const locked = ownership.lockedAt(step.before);
      if (locked) lockEntries.set(recordKey(locked), locked);
    } else {
      const record = progress === 'started' ? writeAheadRecord(step) : step.after;
      if (!record) continue;
      receiptEntries.push(record);
      if (!linkFallbacks.copies.has(recordKey(record))) lockEntries.set(recordKey(record), record);
    }
  }
  return {
    lock: lockOf(plan, [...ownership.otherFolderEntries, ...lockEntries.values()]),
    receipt: {
      linksRefused: linksRefused || linkFallbacks.links.length > 0 || undefined,
      pins,
      entries: receiptEntries,
    },
  };
}

export function isLockCurrent(plan: InstallPlan): boolean {
  const { lock } = plan.ownership;
  if (lock.isConflicted) return false;
  if (!keepsEveryEntry(plan)) return isSameLock(recordsOf(plan, () => 'done').lock, lock);
  return isSameLock(lockOf(plan, []), { ...lock, entries: [] });
}

/** The usual case, which needs no second lock to be put together. */
function keepsEveryEntry({ ownership, steps, linkFallbacks }: InstallPlan): boolean {
  return (
    linkFallbacks.links.length + linkFallbacks.copies.size === 0 &&
    steps.length === ownership.lock.entries.length &&
    steps.every(
      ({ action, before, after }) =>
        action === 'none' && after !== undefined && after === before && after === ownership.lockedAt(after),
    )
  );
}

function lockOf({ linksRefused, pins }: InstallPlan, entries: ArtefactRecord[]): Lock {
  return { linksRefused: linksRefused || undefined, pins, entries };
}

/** Holds both the old and the new state, so that after a crash the next run recognises either as ours. */
function writeAheadRecord(step: Step): ArtefactRecord | undefined {
  const { actual, before, after } = step;
  if (!changesDisk(step) || !after || !isAsWritten(before, actual)) return after;
  return { ...after, previous: actual, adopted: before?.adopted };
}
