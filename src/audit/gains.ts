import {
  type Access,
  gains,
  heldTools,
  holds,
  liftedLimits,
  powersOf,
  unknownTools,
} from '../model/access.js';
import { missingRestrictions } from '../model/restriction.js';
import {
  formatTool,
  type NeutralTool,
  POWERS,
  type Power,
  powerOf,
  scopeOf,
  type Tool,
} from '../model/tool.js';
import { unique, without } from '../model/values.js';
import { code, listOf } from '../model/words.js';
import type { Provider } from '../providers/provider.js';
import type { Violation } from '../providers/rules/policy-violation.js';
import { patternIndex } from '../providers/shared/pattern-index.js';
import { matchesWildcard } from '../providers/shared/wildcard.js';
import { type Abilities, toolNameIn } from './inspect.js';

/** One way in which a version of an agent can do more than another. */
export interface Gain {
  kind: Violation['kind'];
  /** Its entries in the report's `gained`. */
  labels: string[];
  /** A sentence without its subject. */
  message: string;
  /** Text that the line which caused it is likely to hold, likeliest first. */
  words: string[];
  /** A file besides the agent's own that may have caused it. */
  file?: string;
}

export const NO_ABILITIES: Abilities = {
  access: { allow: [], deny: [] },
  commands: [],
  disclosures: [],
  servers: [],
  approves: [],
  models: [],
  restrictions: [],
  isGuarded: false,
};

/** What `after` can do and `before` cannot. Swap them to get what was lost. */
export function gainsOf(before: Abilities, after: Abilities, provider: Provider): Gain[] {
  const added = <T>(pick: (abilities: Abilities) => T[]): T[] => without(pick(after), pick(before));
  const approvals = added(({ approves }) => approves);
  return [
    ...accessGains(withNarrowerPatterns(before.access, after.access), after.access, provider),
    ...lostRestrictions(before, after),
    ...added(({ commands }) => commands).map(
      (command): Gain => ({
        kind: 'commands',
        labels: [`command: ${command}`],
        // In full, unlike other quotations, since the end of a command can matter most.
        message: `starts \`${command}\``,
        words: [command, ...command.split(' ').sort((a, b) => b.length - a.length)],
      }),
    ),
    ...added(({ servers }) => servers).map(
      (url): Gain => ({
        kind: 'commands',
        labels: [`server: ${url}`],
        message: `connects to \`${url}\``,
        words: [url],
      }),
    ),
    ...added(({ disclosures }) => disclosures).map(
      (text): Gain => ({
        kind: 'commands',
        labels: [`action: ${text}`],
        message: `can ${text}`,
        words: text.split(' ').sort((a, b) => b.length - a.length),
      }),
    ),
    ...sharedServerGains(before, after),
    ...(approvals.length > 0 ? [skippedApproval(approvals)] : []),
  ];
}

function sharedServerGains(
  { sharedServers: before = [] }: Abilities,
  { sharedServers: after = [] }: Abilities,
): Gain[] {
  const known = new Set(before.map(({ label }) => label));
  return after
    .filter(({ label }) => !known.has(label))
    .map(({ name, label, target, file }) => ({
      kind: 'commands',
      labels: [label],
      message: `uses the server ${code(name)}, which is \`${target}\``,
      words: [target, ...target.split(' ').reverse(), name],
      file,
    }));
}

function skippedApproval(powers: readonly Power[]): Gain {
  const message = `uses ${listOf(powers)} access without asking`;
  return { kind: 'skipApproval', labels: ['skipsApproval'], message, words: [] };
}

function accessGains(before: Access, after: Access, provider: Provider): Gain[] {
  const names = (tools: readonly Tool[]): string[] => unique(tools.map((tool) => toolNameIn(provider, tool)));
  const powers = gains(before, after);
  const fresh = heldTools(after).filter(
    (tool) => !holds(before, tool) && powers.some((power) => power === powerOf(tool)),
  );
  const lifted = liftedLimits(before, after).filter((tool) => powerOf(tool) !== undefined);
  const labels = POWERS.filter(
    (power) => powers.includes(power) || lifted.some((tool) => powerOf(tool) === power),
  );
  const had = powersOf(before);
  const [added, widened] = [
    labels.filter((one) => !had.includes(one)),
    labels.filter((one) => had.includes(one)),
  ];
  const what = [
    added.length > 0 && `${listOf(added)} access`,
    widened.length > 0 && `wider ${listOf(widened)} access`,
  ];
  const through = fresh.length > 0 && `through ${listOf(names(fresh).map(code), 3)}`;
  const how = through || (lifted.length > 0 && `as the limit ${listOf(names(lifted).map(code), 3)} is gone`);
  const words = [...fresh, ...lifted].flatMap(
    (tool) => ('scope' in tool && tool.scope) || toolNameIn(provider, tool),
  );
  const message = ['gains', what.filter(Boolean).join(', and '), how].filter(Boolean).join(' ');
  return [
    ...(labels.length > 0 ? [{ kind: 'powers' as const, labels, message, words }] : []),
    ...unknownToolGains(names(unknownTools(after).filter((tool) => !holds(before, tool)))),
  ];
}

function unknownToolGains(names: string[]): Gain[] {
  if (names.length === 0) return [];
  const message = `gains ${listOf(names.map(code))}, whose powers are unknown`;
  return [{ kind: 'unknownTools', labels: names.map((name) => `tool: ${name}`), message, words: names }];
}

/** Limits that no list of tools shows, such as a prompt before each call or a hook that can refuse it. */
function lostRestrictions(before: Abilities, after: Abilities): Gain[] {
  const shared = (): Power[] =>
    powersOf(after.access).filter((power) => powersOf(before.access).includes(power));
  return missingRestrictions(before.restrictions, after.restrictions).flatMap(
    ({ kind, text, field, powers }): Gain[] => {
      const freed = shared().filter((power) => powers.includes(power));
      const labels = kind === 'confirmation' ? ['skipsApproval'] : freed;
      const message = `is no longer held by ${code(text)}`;
      return freed.length > 0 ? [{ kind: 'powers', labels, message, words: [text, field] }] : [];
    },
  );
}

/** `before`, with each pattern of `after` that plainly lies within one of its own, so that narrowing is no gain. */
function withNarrowerPatterns(before: Access, after: Access): Access {
  if (before.allow === 'all' || after.allow === 'all') return before;
  const scoped = (access: Access): NeutralTool[] =>
    heldTools(access).filter(
      (tool): tool is NeutralTool => tool.kind === 'neutral' && tool.scope !== undefined,
    );
  const mayMatch = patternIndex(scoped(before), (tool) => scopeOf(tool) ?? '');
  const narrower = scoped(after).filter((tool) =>
    mayMatch(scopeOf(tool) ?? '').some((old) => liesWithin(tool, old)),
  );
  return narrower.length === 0 ? before : { ...before, allow: [...before.allow, ...narrower] };
}

function liesWithin(narrow: NeutralTool, wide: NeutralTool): boolean {
  const [inner = '', outer = ''] = [scopeOf(narrow), scopeOf(wide)];
  if (narrow.id !== wide.id || formatTool(narrow) === formatTool(wide)) return false;
  if (powerOf(wide) === 'shell') return !/[?;&|<>`$]/.test(outer + inner) && matchesWildcard(outer, inner);
  return outer.endsWith('/**') && inner.startsWith(outer.slice(0, -2)) && !inner.includes('..');
}
