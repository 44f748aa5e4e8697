import { type Access, heldTools } from '../../model/access.js';
import { COMMON_TOOL_IDS, mcp, native, neutral, type Tool, uniqueTools } from '../../model/tool.js';
import { entriesOf, type Fields, groupBy, isFields } from '../../model/values.js';
import type { OpenCodeFields } from './schema.js';
import { PATTERNLESS_KEYS, tools } from './tools.js';

export interface Rule {
  key: string;
  pattern: string;
  /** `ask` counts as allowed: the agent has the tool. */
  allows: boolean;
}

/** In the order that OpenCode applies them, so that the last match wins. */
export function rulesOf({ tools: switches = {}, permission = {} }: OpenCodeFields): Rule[] {
  const legacy = Object.entries(switches).map(([key, on]) => [
    /^(?:write|patch|multiedit)$/.test(key) ? 'edit' : key,
    on ? 'allow' : 'deny',
  ]);
  const merged = {
    ...Object.fromEntries(legacy),
    ...(typeof permission === 'string' ? { '*': permission } : permission),
  };
  return Object.entries(merged).flatMap(([key, value]) =>
    (isFields(value) ? entriesOf(value) : [['*', value]]).map(([pattern, action]) => ({
      key,
      pattern: String(pattern),
      allows: action !== 'deny',
    })),
  );
}

function keyMatches(pattern: string, key: string): boolean {
  return pattern === key || (pattern.endsWith('*') && key.startsWith(pattern.slice(0, -1)));
}

/** Reads the rules as an allow list where they confine a tool or start from nothing, else as denials. */
export function accessOf(rules: readonly Rule[]): Access {
  const isReset = ({ key, pattern }: Rule): boolean => key === '*' && pattern === '*';
  const resetAt = rules.findLastIndex(isReset);
  const startsOpen = rules[resetAt]?.allows ?? true;
  const live = rules.slice(resetAt + 1);
  const allow: Tool[] = [];
  const deny: Tool[] = [];
  const closed: Tool[] = [];
  const settle = (tool: Tool, applying: readonly Rule[]): void => {
    const baseAt = applying.findLastIndex(({ pattern }) => pattern === '*');
    const isOpen = applying[baseAt]?.allows ?? startsOpen;
    (isOpen ? allow : closed).push(tool);
    if (tool.kind !== 'neutral') return;
    for (const { pattern, allows } of applying.slice(baseAt + 1)) {
      if (!allows || !isOpen) (allows ? allow : deny).push(neutral(tool.id, pattern));
    }
  };
  for (const tool of COMMON_TOOL_IDS.map((id) => neutral(id))) {
    settle(
      tool,
      live.filter(({ key }) => keyMatches(key, tools.nameOf(tool) ?? '')),
    );
  }
  for (const [key, applying] of groupBy(live, (rule) => rule.key)) {
    const [tool = native('opencode', key)] = tools.meaningOf(key);
    if (tool.kind !== 'neutral') settle(tool, applying);
  }
  const isConfined = allow.some((tool) => 'scope' in tool);
  if (startsOpen && !isConfined) return { allow: 'all', deny: uniqueTools([...closed, ...deny]) };
  const closedServers = closed.filter((tool) => tool.kind === 'mcp');
  return {
    allow: uniqueTools([...allow, ...(startsOpen ? [mcp()] : [])]),
    deny: uniqueTools([...closedServers, ...deny]),
  };
}

/** The `permission` map for this access. An allow list opens with its deny-all entry. */
export function permissionFor(access: Access): Fields | undefined {
  const deniesAllServers = access.deny.some((tool) => tool.kind === 'mcp' && tool.server === '*');
  const isList = access.allow !== 'all' || deniesAllServers;
  const entries = new Map<string, string | Map<string, string>>(isList ? [['*', 'deny']] : []);
  const add = (tool: Tool, action: 'allow' | 'deny'): void => {
    const key = tools.nameOf(tool);
    if (key === undefined) return;
    const current = entries.get(key) ?? (isList ? 'deny' : 'allow');
    const pattern = tool.kind === 'neutral' && !PATTERNLESS_KEYS.includes(key) ? tool.scope : undefined;
    if (pattern === undefined) entries.set(key, action);
    else if (current !== action)
      entries.set(
        key,
        (typeof current === 'string' ? new Map([['*', current]]) : current).set(pattern, action),
      );
  };
  for (const tool of isList ? heldTools(access) : []) add(tool, 'allow');
  // One key covers both writing and editing, and in a list it stays open if either is wanted.
  const stillWanted = (tool: Tool): boolean => isList && !('scope' in tool) && tool.kind === 'neutral';
  for (const tool of access.deny.filter((denied) => !stillWanted(denied))) add(tool, 'deny');
  if (entries.size === 0) return undefined;
  return Object.fromEntries(
    [...entries].map(([key, value]) => [key, typeof value === 'string' ? value : Object.fromEntries(value)]),
  );
}

const DELEGATED_TOOLS = ['bash', 'glob', 'grep', 'read', 'skill', 'webfetch'];

/** A delegated agent gets `task` and `todowrite` only by naming them. */
export function offeredTools(access: Access, rules: readonly Rule[], model = ''): string[] {
  const named = ['task', 'todowrite'].filter((key) => rules.some((rule) => rule.key === key));
  const held = new Set(heldTools(access).map((tool) => tools.nameOf(tool)));
  const editing = /gpt-(?!4|oss)/.test(model) ? ['apply_patch'] : ['edit', 'write'];
  return [
    ...[...DELEGATED_TOOLS, ...named].filter((name) => held.has(name)),
    ...(held.has('edit') ? editing : []),
  ];
}
