import type { Item } from './arrange.js';
import { type Slot, slotKey } from './lock.js';
import type { LockEntry } from './lock-schema.js';
import { FOLDER, isAsWritten, type State, UNREADABLE } from './state.js';

export interface Step {
  slot: Slot;
  /** `leave` touches nothing on the disk. */
  action: 'leave' | 'write' | 'remove' | 'conflict';
  actual: State;
  before: LockEntry | undefined;
  /** The lock entry once the step is done. */
  after: LockEntry | undefined;
  item?: Item;
  /** What is there is a person's work, so it is copied away first. */
  backsUp?: boolean;
  obstacle?: 'hand-written' | 'edited' | 'adopted' | 'not a file' | 'source' | 'related';
}

export interface PlanInput {
  wanted: readonly Item[];
  written: readonly LockEntry[];
  /** Entries that the lock no longer holds, whose files are therefore backed up before they change. */
  unlisted: ReadonlySet<LockEntry>;
  actual(slot: Slot): State;
  isKept(entry: LockEntry): boolean;
  /** Whether the slot's path is really a file of a source. */
  isSource(slot: Slot): boolean;
  force: boolean;
}

/** Compares what is wanted, what we last wrote and what is there. It touches nothing itself. */
export function plan(input: PlanInput): Step[] {
  const written = new Map(input.written.map((entry) => [slotKey(entry), entry]));
  const wanted = new Set(input.wanted.map(({ entry }) => slotKey(entry)));
  const steps = [
    ...input.wanted.map((item) => planWanted(item, written.get(slotKey(item.entry)), input)),
    ...[...written].filter(([key]) => !wanted.has(key)).map(([, entry]) => planUnwanted(entry, input)),
  ];
  // An agent's file and link change together or not at all.
  const blocked = new Set(steps.filter(({ action }) => action === 'conflict').map(ownerOf));
  return steps.map((step) =>
    blocked.has(ownerOf(step)) && step.action !== 'conflict'
      ? { ...frozen(step), obstacle: 'related' }
      : step,
  );
}

export function ownerKey(provider: string, agent: string): string {
  return `${provider}/${agent}`;
}

/** The agent that a step serves. A folder link serves the provider as a whole. */
export function ownerOf({ slot, item, before }: Step): string {
  return slot.place === 'folder-link'
    ? slot.provider
    : ownerKey(slot.provider, (item?.entry ?? before)?.agents[0] ?? '');
}

export function frozen({ slot, actual, before, item }: Step): Step {
  return { slot, action: 'leave', actual, before, after: before, item };
}

function planWanted(item: Item, before: LockEntry | undefined, input: PlanInput): Step {
  const { entry } = item;
  const actual = input.actual(entry);
  const step: Step = { slot: entry, action: 'write', actual, before, after: entry, item };
  const isOurs = isAsWritten(before, actual);
  if (actual !== undefined && input.isSource(entry)) return conflict(step, 'source');
  if (actual === entry.state) {
    const adopted = item.content !== undefined && (!isOurs || before?.adopted);
    return { ...step, action: 'leave', after: adopted ? { ...entry, adopted: true } : entry };
  }
  // The lock is shared, so a clone that lacks the file must not end its protection in the clone that has it.
  if (actual === undefined && before?.adopted && before.state === entry.state)
    return { ...step, after: { ...entry, adopted: true } };
  // A folder is wanted as a link only once it is known to hold nothing but files that this run removes.
  if (actual === undefined || (actual === FOLDER && entry.place === 'folder-link')) return step;
  return isOurs
    ? { ...step, backsUp: before && (before.adopted || input.unlisted.has(before)) }
    : overrule(step, input);
}

function planUnwanted(before: LockEntry, input: PlanInput): Step {
  const actual = input.actual(before);
  const step: Step = { slot: before, action: 'remove', actual, before, after: undefined };
  if (input.isKept(before)) return frozen(step);
  const isOurs = isAsWritten(before, actual);
  if (actual === undefined || input.isSource(before) || (before.place === 'folder-link' && !isOurs))
    return { ...step, action: 'leave' };
  if (!isOurs) return overrule(step, input);
  if (before.adopted && before.place === 'agents' && !input.force) return conflict(step, 'adopted');
  return { ...step, backsUp: before.adopted || input.unlisted.has(before) };
}

function overrule(step: Step, { force }: PlanInput): Step {
  if (step.actual === FOLDER || step.actual === UNREADABLE) return conflict(step, 'not a file');
  return force ? { ...step, backsUp: true } : conflict(step, step.before ? 'edited' : 'hand-written');
}

function conflict(step: Step, obstacle: Step['obstacle']): Step {
  return { ...frozen(step), action: 'conflict', obstacle };
}
