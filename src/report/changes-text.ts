import { type Change, isLoss } from '../model/change.js';
import type { AgentResult } from '../model/reports.js';
import { groupBy, memoisedByIdentity, memoisedByPair, unique, uniqueBy } from '../model/values.js';
import { count, listOf } from '../model/words.js';
import type { Paint, Style } from './terminal.js';

/** One change, and the agents that it happened to. */
interface Group {
  change: Change;
  results: AgentResult[];
}

/** Above this many lines, each kind of change is shown by its commonest case. */
const MAX_UNSHORTENED = 6;
const MAX_LINES = 12;
const STYLES: Record<string, Style> = { widened: 'yellow', dropped: 'yellow', enforced: 'green' };

/** What converting did to the fields of the agents that were written. Gains come first. */
export function changeLines(results: readonly AgentResult[], paint: Paint, verbose = false): string[] {
  const groups = groupsOf(results, verbose);
  const shown =
    verbose || groups.length <= MAX_UNSHORTENED ? groups : oneOfEachKind(groups).slice(0, MAX_LINES);
  const lines = shown.map(({ change: { status, field, message }, results: affected }) => {
    const label = paint(status, STYLES[status] ?? 'blue');
    return `  ${label} ${paint(`${field}: ${message}`)} ${agentNames(affected, paint, verbose)}`;
  });
  const hidden = groups.length - shown.length;
  return hidden > 0
    ? [...lines, paint(`  and ${count(hidden, 'other change')}; --verbose lists them`, 'dim')]
    : lines;
}

export function agentNames(results: readonly AgentResult[], paint: Paint, verbose = false): string {
  const names = unique(results.map(({ agent }) => agent));
  return paint(`(${listOf(names, verbose ? Infinity : names.length > 3 ? 1 : 3)})`, 'dim');
}

function groupsOf(results: readonly AgentResult[], verbose: boolean): Group[] {
  const byText = new Map<string, Group>();
  // Equal changes are mostly one object, whose text need not be put together again.
  const groupOf = memoisedByIdentity((change: Change): Group => {
    const text = `${kindOf(change)} ${change.message}`;
    const group = byText.get(text) ?? { change, results: [] };
    byText.set(text, group);
    return group;
  });
  for (const result of results.filter(({ status }) => status === 'written')) {
    for (const change of withGainsJoined(result.changes))
      if (verbose ? change.status !== 'kept' : isNotable(change)) groupOf(change).results.push(result);
  }
  const groups = [...byText.values()];
  const rank = ({ change }: Group): number => Number(!isGain(change));
  return groups.sort((a, b) => rank(a) - rank(b) || b.results.length - a.results.length);
}

/** A gain and the reason that a guard cannot prevent it are two changes to one field, and read as one. */
function withGainsJoined(changes: readonly Change[]): readonly Change[] {
  const gains = changes.filter(isGain);
  if (gains.length < 2) return changes;
  const joined = Array.from(groupBy(gains, ({ field }) => field).values(), (same) =>
    same.reduce(joinedGains),
  );
  return [...joined, ...changes.filter((change) => !isGain(change))];
}

const joinedGains = memoisedByPair(
  (first: Change, second: Change): Change => ({ ...first, message: `${first.message} ${second.message}` }),
);

/** Every gain is shown, even if there are several of one kind. */
function oneOfEachKind(groups: readonly Group[]): Group[] {
  return uniqueBy(groups, (group) => (isGain(group.change) ? group : kindOf(group.change)));
}

function kindOf({ status, field }: Change): string {
  return `${status} ${field}`;
}

function isGain({ status }: Change): boolean {
  return status === 'widened';
}

function isNotable(change: Change): boolean {
  return (
    isLoss(change) || change.status === 'enforced' || (change.field === 'prompt' && change.status !== 'kept')
  );
}
