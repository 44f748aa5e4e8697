import { type Access, heldTools, holds, impliedDenials, isFullAccess, powersOf } from '../model/access.js';
import type { Agent } from '../model/agent.js';
import { change, type FieldChange } from '../model/change-kinds.js';
import { covers, neutral, type Tool } from '../model/tool.js';
import { anyCovers, coversAny } from '../model/tool-search.js';
import { unique, without } from '../model/values.js';
import type { Definition, WrittenAgent } from '../providers/provider.js';
import { toolName } from './source-names.js';

type Loss = 'partly-denied' | 'listed-by-search' | 'no-such-tool' | 'unknown-denial';

/** The tools that a conversion loses. What it gains is a `Widening`. */
export function compareTools(agent: Agent, result: Definition, { withheld }: WrittenAgent): FieldChange[] {
  const { access } = agent;
  const after = result.agent.access;
  const namesOf = (tools: readonly Tool[]): string[] => unique(tools.map((tool) => toolName(tool, agent)));
  const report = (loss: Loss, tools: readonly Tool[]): FieldChange[] =>
    tools.length === 0 ? [] : [change('tools', loss, { names: namesOf(tools) })];

  const absent = heldTools(access).filter(
    (tool) => !keeps(after, tool) && !(tool.kind !== 'native' && keeps(result.granted, tool)),
  );
  const leftOut = absent.filter((tool) => anyCovers(withheld?.tools ?? [], tool));
  const missing = without(absent, leftOut);
  const denials = impliedDenials(access);
  const isPartlyDenied = (tool: Tool): boolean => coversAny(tool, denials);
  const isSearched = (tool: Tool): boolean => covers(neutral('list'), tool) && holds(after, neutral('glob'));
  const listed = access.allow === 'all' ? [] : missing;
  return [
    ...(withheld && leftOut.length > 0
      ? [
          change('tools', withheld.isPartial ? 'narrowed-by-setting' : 'withheld', {
            names: namesOf(leftOut),
            reason: withheld.reason,
          }),
        ]
      : []),
    ...report('partly-denied', missing.filter(isPartlyDenied)),
    ...report('listed-by-search', listed.filter(isSearched)),
    ...report(
      'no-such-tool',
      listed.filter((tool) => !isPartlyDenied(tool) && !isSearched(tool)),
    ),
    ...report(
      'unknown-denial',
      access.deny.filter((tool) => tool.kind === 'native' && holds(after, tool)),
    ),
    ...(access.allow === 'all' && after.allow !== 'all' ? [denialsAsList(access, after)] : []),
  ];
}

/** The change to report when the tools arrive whole. */
export function toolsCarried(access: Access): FieldChange {
  return change('tools', isFullAccess(access) ? 'inherits-tools' : 'rewritten');
}

function denialsAsList(before: Access, after: Access): FieldChange {
  const powers = powersOf(before).filter((power) => !powersOf(after).includes(power));
  return powers.length > 0
    ? change('tools', 'denials-narrowed', { powers })
    : change('tools', before.deny.length > 0 ? 'denials-listed' : 'rewritten');
}

function keeps(access: Access, tool: Tool): boolean {
  return holds(access, tool) && (tool.kind !== 'native' || access.allow !== 'all');
}
