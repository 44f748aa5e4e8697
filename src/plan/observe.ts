import { groupBy } from '../model/values.js';
import type { ActualState } from './actual-state.js';
import type { Comparison, Obstacle } from './plan.js';
import { type ArtefactRecord, type DesiredArtefact, isShared, recordKey, type Slot } from './record.js';
import type { SourcePaths } from './source-paths.js';
import { isAsWritten, type State, UNREADABLE } from './state.js';
import type { UserLinks } from './user-links.js';

export interface ObservationContext {
  actual: ActualState;
  links: UserLinks;
  sources: SourcePaths;
  /** Whether a link to a folder is one that subport made. */
  isOurLink(link: string): boolean;
  /** Whether the slot lies behind a link of ours that must go before the slot can be used. */
  isBehindOurLink?(slot: Slot): boolean;
}

/** Lines up what is desired with what was recorded, and looks at the disk for each. The planner needs no more. */
export function observe(
  desired: readonly DesiredArtefact[],
  recorded: readonly ArtefactRecord[],
  context: ObservationContext,
): Comparison[] {
  const { actual } = context;
  const { matches, unmatched } = match(desired, recorded, actual);
  const entries = groupBy(
    recorded.filter(({ keys }) => keys),
    (record) => actual.destination.pathOf(record),
  );
  const withCreated = (artefact: DesiredArtefact, before: ArtefactRecord | undefined): DesiredArtefact => {
    const { record } = artefact;
    if (!record.keys || record === before) return artefact;
    const neighbours = entries.get(actual.destination.pathOf(record)) ?? [];
    const created = before ? before.created : actual.settingsFile(record).createdFor(record, neighbours);
    return { ...artefact, record: { ...record, created: created || undefined } };
  };
  return desired
    .map((artefact, index) =>
      compare(artefact.record, withCreated(artefact, matches[index]), matches[index], context),
    )
    .concat(unmatched.map((before) => compare(before, undefined, before, context)));
}

/** Finds the record of each desired artefact. Where the disk ignores case, its name may be spelt differently. */
function match(
  desired: readonly DesiredArtefact[],
  recorded: readonly ArtefactRecord[],
  actual: ActualState,
): { matches: (ArtefactRecord | undefined)[]; unmatched: ArtefactRecord[] } {
  if (recorded.length === 0) return { matches: [], unmatched: [] };
  // Where nothing has changed, an install desires the very records that it read, and those need no key.
  const others = new Set(recorded);
  const same = desired.map(({ record }) => (others.delete(record) ? record : undefined));
  const unmatched = new Map(Array.from(others, (record) => [recordKey(record), record]));
  const take = (key: string): ArtefactRecord | undefined => {
    const record = unmatched.get(key);
    unmatched.delete(key);
    return record;
  };
  const exact = desired.map(({ record }, index) => same[index] ?? take(recordKey(record)));
  const spellings = new Map([...unmatched.keys()].map((key) => [key.toLowerCase(), key]));
  const renamedFrom = (record: ArtefactRecord): ArtefactRecord | undefined => {
    const key = spellings.get(recordKey(record).toLowerCase());
    return key !== undefined && !isShared(record) && actual.isOtherSpelling(record) ? take(key) : undefined;
  };
  const matches = desired.map(({ record }, index) => exact[index] ?? renamedFrom(record));
  return { matches, unmatched: [...unmatched.values()] };
}

/** `record` names the slot and its agent. With neither `desired` nor `before`, a person's file there has to go. */
export function compare(
  record: ArtefactRecord,
  desired: DesiredArtefact | undefined,
  before: ArtefactRecord | undefined,
  context: ObservationContext,
): Comparison {
  const { destination } = context.actual;
  const isHidden = context.isBehindOurLink?.(record) ?? false;
  const found = isHidden ? undefined : context.actual.of(record);
  // A file of ours that merely cannot be seen must not drop out of the lock.
  const mayExist = found === undefined && !desired && !isHidden && !record.keys;
  const actual = mayExist && !context.actual.isGone(destination.pathOf(record)) ? UNREADABLE : found;
  return {
    record,
    desired,
    before,
    actual,
    barrier: barrierAt(record, before, actual, isHidden, context),
    sharedAs: isShared(record) ? identityOf(record, destination.sharedPathOf(record)) : undefined,
  };
}

/** Whether nothing is in a file's slot or in the way to it. For such a slot, any plan is to write what is desired. */
export function isVacant(slot: Slot, context: ObservationContext): boolean {
  return context.actual.of(slot) === undefined && !barrierAt(slot, undefined, undefined, false, context);
}

function identityOf({ keys, item }: Slot, path: string): string {
  return keys ? JSON.stringify([path, keys, item]) : path;
}

function barrierAt(
  slot: Slot,
  before: ArtefactRecord | undefined,
  state: State,
  isHidden: boolean,
  { actual, links, sources, isOurLink }: ObservationContext,
): Obstacle | undefined {
  const path = actual.destination.pathOf(slot);
  const existing = state === undefined || slot.keys ? 'none' : before || isShared(slot) ? 'ours' : 'other';
  const isOurLinkItself = slot.place === 'folder-link' && isAsWritten(before, state);
  const source = isHidden || isOurLinkItself ? undefined : sources.at(path, existing);
  if (source !== undefined) return { kind: 'source', path: source };
  // A file is replaced, link or not, but an entry is written into whatever its path leads to.
  const link = links.leadingTo(slot.keys ? path : actual.destination.folderOf(slot), isOurLink);
  if (link !== undefined) return { kind: 'link', path: link };
  const fault = slot.keys && actual.settingsFile(slot).faultFor(slot);
  return fault === undefined ? undefined : { kind: 'unparsed', fault };
}
