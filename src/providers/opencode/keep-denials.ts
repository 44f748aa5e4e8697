import { type Fields, isAmong, isFields, omit, without } from '../../model/values.js';
import { literalStart, overlapsByStart, patternIndex } from '../shared/pattern-index.js';
import { hasWildcard, matchesWildcard } from '../shared/wildcard.js';
import { actionOn, type Decision, decisionFor, type PermissionRule } from './permission.js';
import { PERMISSION_KEYS } from './tools.js';

/**
 * An `ask` in the agent would lift a denial in the project's settings, whose rules come first.
 * So whatever they deny within it is left out, or denied again after it.
 */
export function keepDenials(permission: Fields, projectRules: readonly PermissionRule[]): Fields {
  const entries = Object.entries(permission);
  const mayApply = patternIndex(projectRules, ({ key }) => key);
  const decide = (key: string): Decision => decisionFor(key, mayApply(key));
  const kept = entries.map(([key, value]) => {
    if (isFields(value) && Object.values(value).includes('ask'))
      return [key, patternsWithin(value, decide(key))];
    const isDenied = value === 'ask' && decide(key).general?.action === 'deny';
    return [key, isDenied ? 'deny' : value];
  });
  const servers = entries.filter(([key, value]) => value === 'ask' && hasWildcard(key)).map(([key]) => key);
  return withDenied(Object.fromEntries(kept), deniedWithinServers(servers, projectRules, decide));
}

function patternsWithin(patterns: Fields, { general, exceptions }: Decision): Fields | 'deny' {
  const mayMatch = patternIndex(exceptions, ({ pattern }) => pattern);
  // One pattern lies within another that matches its text, wildcards and all.
  const isDenied = (pattern: string): boolean =>
    actionOn(pattern, { general, exceptions: mayMatch(pattern) }) === 'deny';
  const asked = Object.keys(patterns).filter((pattern) => patterns[pattern] === 'ask');
  const kept = asked.filter((pattern) => !isDenied(pattern));
  if (kept.length === 0) return 'deny';
  const denied = exceptions.filter(({ action }) => action === 'deny').map(({ pattern }) => pattern);
  const overlapping = [...overlapsByStart(kept, denied, String).values()].flat();
  return withDenied(omit(patterns, without(asked, kept)), denied.filter(isAmong(overlapping)));
}

function deniedWithinServers(
  serverKeys: readonly string[],
  rules: readonly PermissionRule[],
  decide: (key: string) => Decision,
): string[] {
  const positions = new Map<PermissionRule | undefined, number>(rules.map((rule, index) => [rule, index]));
  const positionOf = (rule: PermissionRule | undefined): number => positions.get(rule) ?? -1;
  const denials = rules.filter(
    ({ key, pattern, action }) =>
      action === 'deny' && matchesWildcard(pattern, '*') && !PERMISSION_KEYS.includes(key),
  );
  const overlaps = overlapsByStart(serverKeys, denials, ({ key }) => key);
  return serverKeys.flatMap((serverKey) => {
    const general = positionOf(decide(serverKey).general);
    const overlapping = overlaps.get(literalStart(serverKey)) ?? [];
    return overlapping.filter((rule) => positionOf(rule) > general).map(({ key }) => key);
  });
}

function withDenied(map: Fields, keys: readonly string[]): Fields {
  return { ...omit(map, keys), ...Object.fromEntries(keys.map((key) => [key, 'deny'])) };
}
