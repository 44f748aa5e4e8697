import type { DeclaredRestriction, Restriction } from '../../model/restriction.js';
import type { Fields } from '../../model/values.js';
import { patternIndex } from '../shared/pattern-index.js';
import { hasWildcard } from '../shared/wildcard.js';
import { powersOfKey } from './access.js';
import { coversEveryMcpTool, mcpToolOf } from './mcp-rules.js';
import { decisionFor, effectiveRules, formatRule, type PermissionRule, rulesOf } from './permission.js';
import { GOVERNED_BY, isAmbiguous, tools } from './tools.js';

/** These ask by default, so that saying so limits nothing. */
const ASKING_BY_DEFAULT = ['external_directory', 'doom_loop'];

/** The rules that a list of tools cannot express. */
export function restrictions(fields: Fields): DeclaredRestriction[] {
  const field = fields.permission === undefined ? 'tools' : 'permission';
  return effectiveRules(rulesOf(fields))
    .filter((rule) => isRestriction(rule, []))
    .map((rule) => restrictionOf(rule, field));
}

/** The same for the rules that come before an agent's own, less those that its own override. */
export function inheritedRestrictions(
  inherited: readonly PermissionRule[],
  own: readonly PermissionRule[],
  servers: readonly string[],
): Restriction[] {
  const mayApply = patternIndex(own, ({ key }) => key);
  return effectiveRules(inherited)
    .filter(
      (rule) =>
        isRestriction(rule, servers) && decisionFor(rule.key, mayApply(rule.key)).general === undefined,
    )
    .map((rule) => ({ provider: 'opencode', ...restrictionOf(rule, 'permission') }));
}

function restrictionOf(rule: PermissionRule, field: string): DeclaredRestriction {
  return {
    field,
    kind: rule.action === 'ask' ? 'confirmation' : 'denial',
    text: formatRule(rule),
    // The built-in tools that a wildcard denies are in the access already.
    powers: rule.action === 'deny' && hasWildcard(rule.key) ? ['MCP'] : powersOfKey(rule.key),
  };
}

function isRestriction({ key, pattern, action }: PermissionRule, servers: readonly string[]): boolean {
  if (action === 'allow' || pattern === '' || GOVERNED_BY.has(key)) return false;
  if (action === 'ask') return !ASKING_BY_DEFAULT.includes(key);
  const tool = mcpToolOf(key, servers) ?? tools.meaningOf(key)[0];
  if (tool) return tool.kind === 'mcp' && isAmbiguous(tool) && !servers.includes(tool.server);
  return !coversEveryMcpTool(key) && !/^\?+\*?$/.test(key);
}
