import {
  COMMON_TOOL_IDS,
  covers,
  formatTool,
  mcp,
  neutral,
  overlaps,
  POWERS,
  type Power,
  powerOf,
  type Tool,
  uniqueTools,
} from './tool.js';

/** `allow` is never optional, so "inherits everything" and "has nothing" cannot be confused. */
export interface Access {
  readonly allow: 'all' | readonly Tool[];
  readonly deny: readonly Tool[];
}

export const FULL_ACCESS: Access = { allow: 'all', deny: [] };

/** What a read-only switch declares. Delegation is denied too, since a delegate could do the writing. */
export const READ_ONLY: Access = {
  allow: 'all',
  deny: [neutral('write'), neutral('edit'), neutral('shell'), neutral('delegate')],
};

const EVERYTHING: readonly Tool[] = [...COMMON_TOOL_IDS.map((id) => neutral(id)), mcp()];

/** The tools that the agent has at least a part of. */
export function heldTools(access: Access): readonly Tool[] {
  const allowed = access.allow === 'all' ? EVERYTHING : access.allow;
  if (access.deny.length === 0) return allowed;
  return allowed.filter((tool) => !access.deny.some((denied) => covers(denied, tool)));
}

/** The access as a plain allow list. A tool that is partly denied is left out whole, which is the safe side. */
export function asAllowList(access: Access): Tool[] {
  return heldTools(access).filter((tool) => !access.deny.some((denied) => overlaps(denied, tool)));
}

export function holds(access: Access, tool: Tool): boolean {
  return (
    (access.allow === 'all' || access.allow.some((allowed) => covers(allowed, tool))) &&
    !access.deny.some((denied) => covers(denied, tool))
  );
}

function grants(tool: Tool, power: Power): boolean {
  const own = powerOf(tool);
  return own === power || (own === 'shell' && power === 'write');
}

export function powersOf(access: Access): Power[] {
  const held = heldTools(access);
  return POWERS.filter((power) => held.some((tool) => grants(tool, power)));
}

export function canWrite(access: Access): boolean {
  return heldTools(access).some((tool) => grants(tool, 'write'));
}

export function isDangerous(power: Power): boolean {
  return power === 'write' || power === 'shell';
}

/** The powers in which `after` can do something that `before` cannot. */
export function gains(before: Access, after: Access): Power[] {
  const had = heldTools(before);
  const has = heldTools(after);
  const lifted = before.deny.filter((denied) => !after.deny.some((kept) => covers(kept, denied)));
  const reaches = (old: Tool, tool: Tool): boolean =>
    spans(old, tool) && !lifted.some((denied) => covers(old, denied) && spans(tool, denied));
  return POWERS.filter((power) =>
    has.some((tool) => grants(tool, power) && !had.some((old) => grants(old, power) && reaches(old, tool))),
  );
}

/** Like `covers`, but blind to which of two tools of one power it is: `edit` can do as much harm as `write`. */
function spans(wide: Tool, narrow: Tool): boolean {
  if (wide.kind !== 'neutral' || narrow.kind !== 'neutral') return covers(wide, narrow);
  return wide.scope === undefined || (wide.scope === narrow.scope && powerOf(wide) === powerOf(narrow));
}

/** What is left of `access` under a further `limit`. */
export function narrow(access: Access, limit: Access): Access {
  const deny = uniqueTools([...access.deny, ...limit.deny]);
  if (access.allow === 'all' && limit.allow === 'all') return { allow: 'all', deny };
  const within = (from: Access, other: Access): Tool[] =>
    from.allow === 'all' ? [] : heldTools(from).filter((tool) => holds(other, tool));
  const allow = uniqueTools([...within(access, limit), ...within(limit, access)]);
  return { allow, deny: deny.filter((denied) => allow.some((tool) => overlaps(denied, tool))) };
}

export function sameAccess(a: Access, b: Access): boolean {
  const spell = (tools: 'all' | readonly Tool[]): string[] | 'all' =>
    tools === 'all' ? tools : uniqueTools(tools).map(formatTool).sort();
  return JSON.stringify([spell(a.allow), spell(a.deny)]) === JSON.stringify([spell(b.allow), spell(b.deny)]);
}
