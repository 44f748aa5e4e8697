import { groupBy } from '../model/values.js';
import { type ArtefactRecord, type DesiredArtefact, ownerOf } from './record.js';
import { contentState, FOLDER, isAsWritten, type State, UNREADABLE } from './state.js';

export type Obstacle =
  | {
      kind: 'hand-written' | 'name taken' | 'edited' | 'adopted' | 'not a file' | 'contested' | 'placeholder';
    }
  | { kind: 'source' | 'link'; path: string }
  | { kind: 'unparsed'; fault: string };

/** One slot three ways: as it should be, as we last wrote it, and as it is. */
export interface Comparison {
  /** Names the slot and the agent that it serves. */
  record: ArtefactRecord;
  desired: DesiredArtefact | undefined;
  before: ArtefactRecord | undefined;
  actual: State;
  /** Why the slot must not be changed, even with `force`. */
  barrier: Obstacle | undefined;
  /** Equal for all agents that need one support file or entry. */
  sharedAs: string | undefined;
}

export interface Step extends Comparison {
  /** Only `write` and `remove` touch the disk. `keep` and `conflict` leave the record as it was too. */
  action: 'none' | 'write' | 'remove' | 'keep' | 'conflict';
  /** The record once the step is done. */
  after: ArtefactRecord | undefined;
  /** What is there is a person's work, so it is copied away first. */
  backsUp?: boolean;
  obstacle?: Obstacle;
  /** It is kept because `shouldRetain` said so. */
  isRetained?: true;
}

export interface PlanOptions {
  force?: boolean;
  /** Whether something that is no longer desired must stay. */
  shouldRetain?(record: ArtefactRecord): boolean;
  /** Whether a person may be counting on this file of ours, so that it is backed up before it changes. */
  needsBackup?(record: ArtefactRecord): boolean;
  /** Whether an agent that has no record needs this shared artefact, which is then left to it. */
  isNeededElsewhere?(record: ArtefactRecord): boolean;
  /** Whether the slot holds a guard's script as some release wrote it, which is then replaced with no question. */
  holdsReleasedGuard?(record: ArtefactRecord): boolean;
  /** The plan only asks whether all is in step, and an earlier release's script that the lock records is. */
  check?: boolean;
  /** Given all the steps, picks those to carry out. The rest keep what is there. */
  select?(steps: readonly Step[]): (step: Step) => boolean;
}

/** Decides what to do in each slot. It reads nothing and changes nothing. */
export function plan(comparisons: readonly Comparison[], options: PlanOptions): Step[] {
  const sharers = groupBy(
    comparisons.filter(({ sharedAs }) => sharedAs !== undefined),
    ({ sharedAs }) => sharedAs,
  );
  const groups = new Map([...sharers].map(([key, group]) => [key, summarise(group)]));
  const steps = comparisons.map((comparison) => {
    const group = groups.get(comparison.sharedAs);
    return comparison.desired
      ? planDesired(comparison, comparison.desired, group, options)
      : planUndesired(comparison, group, options);
  });
  return keepWhileNeeded(allOrNothing(steps, options));
}

/** All that an agent needs changes together or not at all. */
function allOrNothing(steps: Step[], { select }: PlanOptions): Step[] {
  const conflicts = steps.filter(({ action }) => action === 'conflict');
  if (conflicts.length === 0 && !select) return steps;
  const blocked = new Set(conflicts.map(({ record }) => ownerOf(record)));
  const isSelected = select?.(steps) ?? (() => true);
  const isHeld = (step: Step): boolean =>
    !isSelected(step) || (step.action !== 'conflict' && blocked.has(ownerOf(step.record)));
  return steps.map((step) => (isHeld(step) ? keep(step) : step));
}

export function changesDisk({ action }: Step): boolean {
  return action === 'write' || action === 'remove';
}

/** The combined records of the agents that share one artefact. */
interface Group {
  /** A record, of any of these agents, that matches what is on the disk. */
  written: ArtefactRecord | undefined;
  isRecorded: boolean;
  desiredState: State;
}

function summarise(group: readonly Comparison[]): Group {
  return {
    written: group.find(({ before, actual }) => isAsWritten(before, actual))?.before,
    isRecorded: group.some(({ before }) => before),
    desiredState: group.find(({ desired }) => desired)?.desired?.record.state,
  };
}

/** Spelt out, since an object that is spread and extended takes several times the memory, and there is one for each file. */
function stepOf(comparison: Comparison, action: Step['action'], after: Step['after']): Step {
  const { record, desired, before, actual, barrier, sharedAs } = comparison;
  return { record, desired, before, actual, barrier, sharedAs, action, after };
}

function writtenRecord({ before, actual }: Comparison, group: Group | undefined): ArtefactRecord | undefined {
  return isAsWritten(before, actual) ? before : group?.written;
}

/** A large conversion writes into a slot that `isVacant` without asking here, so a rule for such slots belongs in both. */
function planDesired(
  comparison: Comparison,
  desired: DesiredArtefact,
  group: Group | undefined,
  options: PlanOptions,
): Step {
  const { actual, before, barrier } = comparison;
  const { record } = desired;
  const step: Step = stepOf(comparison, 'write', record);
  const written = writtenRecord(comparison, group);
  if (barrier?.kind === 'source' || barrier?.kind === 'unparsed') return conflict(step, barrier);
  if (group && group.desiredState !== record.state) return conflict(step, { kind: 'contested' });
  if (actual !== undefined && actual === record.state && (before ?? record).name === record.name) {
    const isLink = desired.content === undefined && desired.value === undefined;
    // `convert` may have renewed a script that the lock records.
    const ours = written ?? (before && options.holdsReleasedGuard?.(record) ? before : undefined);
    const isAdopted = !isLink && (!ours || ours.adopted);
    return stepOf(comparison, 'none', isAdopted ? { ...record, adopted: true } : record);
  }
  if (barrier) return conflict(step, barrier);
  if (options.holdsReleasedGuard?.(record))
    return options.check && before && written === before ? stepOf(comparison, 'none', before) : step;
  // `adopted` is in the shared lock, so a clone that lacks the file must keep the flag for the clone that has it.
  if (actual === undefined && before?.adopted && before.state === record.state)
    return { ...step, after: { ...record, adopted: true } };
  // A folder is wanted as a link only once it is known to hold nothing but files that this run removes.
  if (actual === undefined || (actual === FOLDER && record.place === 'folder-link')) return step;
  // A killed run can leave one empty, and that holds nobody's work.
  if (desired.isForOneAgent && actual === contentState('')) return step;
  if (!before && actual === desired.plainState?.()) return { ...step, after: { ...record, adopted: true } };
  return written
    ? { ...step, backsUp: written.adopted || options.needsBackup?.(written) }
    : planOverUserContent(step, group, options);
}

function planUndesired(comparison: Comparison, group: Group | undefined, options: PlanOptions): Step {
  const { record, actual, before, barrier } = comparison;
  const step: Step = stepOf(comparison, 'remove', undefined);
  const forget: Step = { ...step, action: 'none' };
  const written = writtenRecord(comparison, group);
  if (before && options.shouldRetain?.(before)) return { ...keep(step), isRetained: true };
  if (barrier?.kind === 'unparsed') return conflict(step, barrier);
  if (actual === undefined || (record.place === 'folder-link' && !written)) return forget;
  if (barrier?.kind === 'source') return { ...forget, obstacle: barrier };
  // A support file or entry that existed before we wrote it is the user's. One that other agents want is left to their
  // steps.
  if (group && (written?.adopted || (!written && group.desiredState !== undefined))) return forget;
  if (group && options.isNeededElsewhere?.(record)) return forget;
  if (barrier) return conflict(step, barrier);
  if (!written) return planOverUserContent(step, group, options);
  if (written.adopted && record.place === 'agents' && !options.force)
    return conflict(step, { kind: 'adopted' });
  return { ...step, backsUp: written.adopted || options.needsBackup?.(written) };
}

/** For a slot that holds something that we did not write. Only `force` replaces that, and with a backup. */
function planOverUserContent(step: Step, group: Group | undefined, { force }: PlanOptions): Step {
  if (step.actual === FOLDER || step.actual === UNREADABLE) return conflict(step, { kind: 'not a file' });
  if (step.desired?.isUserOwned && !step.before && !group?.isRecorded)
    return conflict(step, { kind: 'name taken' });
  if (force) return { ...step, backsUp: true };
  return conflict(step, { kind: step.before || group?.isRecorded ? 'edited' : 'hand-written' });
}

function keep(step: Step): Step {
  return { ...step, action: 'keep', after: step.before, backsUp: false, obstacle: undefined };
}

function conflict(step: Step, obstacle: Obstacle): Step {
  return { ...keep(step), action: 'conflict', obstacle };
}

/** A shared artefact goes only with the last agent that has a record of it. */
function keepWhileNeeded(steps: Step[]): Step[] {
  if (!steps.some(({ action }) => action === 'remove')) return steps;
  const needed = new Set(steps.flatMap(({ after, sharedAs }) => (after && sharedAs) || []));
  return steps.map((step) =>
    step.action === 'remove' && needed.has(step.sharedAs ?? '') ? { ...step, action: 'none' } : step,
  );
}

/** No other agent counts on what this step writes. */
export function isForOneAgent({ record, desired }: Step): boolean {
  return record.place === 'agents' || desired?.isForOneAgent === true;
}
