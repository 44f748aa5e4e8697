import type { Access } from '../../model/access.js';
import { mcp, native, neutral, splitScope, type Tool, uniqueTools } from '../../model/tool.js';
import { detachedCopy, memoised, unique } from '../../model/values.js';
import type { ClaudeFields } from './schema.js';
import {
  DEFAULT_TOOLS,
  declaredTool,
  SEARCH_TOOLS,
  splitToolList,
  TOOLS_WITH_EFFECTS,
  type ToolEntry,
  tools,
  wholeTool,
} from './tools.js';

export const MEMORY_TOOLS = ['Read', 'Write', 'Edit'];

export interface ClaudeTools {
  /** Undefined when the agent inherits every tool. */
  allowed: ToolEntry[] | undefined;
  denied: ToolEntry[];
  declared: Access;
  granted: Access;
  offered: string[];
}

const isStar = (entry: ToolEntry): boolean => entry.written === '*';

type ToolFields = Pick<ClaudeFields, 'tools' | 'disallowedTools' | 'memory'>;

export function resolveTools({ tools, disallowedTools, memory }: ToolFields): ClaudeTools {
  // The commonest case needs no key to be put together.
  return typeof tools === 'string' && disallowedTools === undefined && memory === undefined
    ? resolveText(tools)
    : resolveFields({ tools, disallowedTools, memory });
}

const resolveText = memoised(String, (text: string) => resolve({ tools: detachedCopy(text) }));
const resolveFields = memoised(
  (fields: ToolFields) => JSON.stringify(fields),
  (fields) => resolve(detachedCopy(fields)),
);

function resolve(fields: ToolFields): ClaudeTools {
  const listed = fields.tools === undefined ? undefined : splitToolList(fields.tools);
  const allowed = listed?.some(isStar) ? undefined : listed;
  const denied = splitToolList(fields.disallowedTools);
  const effective = denied.some(isStar) ? [] : denied;
  const deny = uniqueTools(
    effective.map((entry): Tool => (entry.name === 'mcp__*' ? mcp() : wholeTool(entry))),
  );

  const removed = new Set(effective.map((entry) => entry.name));
  if (removed.has('Bash')) removed.add('Monitor');
  const wanted = allowed
    ? [...allowed.map((entry) => entry.name), ...(fields.memory ? MEMORY_TOOLS : [])]
    : DEFAULT_TOOLS;
  const kept = unique(wanted).filter((name) => !removed.has(name));
  const hasShell = kept.includes('Bash');
  // A denial of Bash takes Monitor too, so a listed one must not count as a way to the shell.
  const lostMonitor =
    allowed && removed.has('Monitor') && wanted.includes('Monitor') ? [neutral('monitor')] : [];

  return {
    allowed,
    denied,
    declared: {
      allow: allowed ? uniqueTools(allowed.map(declaredTool).flatMap(splitScope)) : 'all',
      deny: uniqueTools([
        ...deny,
        ...lostMonitor,
        ...effective.flatMap((entry) => relatedDenials(entry, kept)),
      ]),
    },
    granted: { allow: [...kept.flatMap(grantedBy), ...(allowed ? [] : [mcp()])], deny },
    offered: kept.filter(
      (name) => DEFAULT_TOOLS.includes(name) || (!hasShell && SEARCH_TOOLS.includes(name)),
    ),
  };
}

/** The other tools that reach the same paths or commands. */
const RELATED_TOOLS = new Map([
  ['Edit', ['Write', 'NotebookEdit']],
  ['Write', ['Edit', 'NotebookEdit']],
  ['Bash', ['PowerShell']],
]);

/** Claude Code removes only the tool that a denied pattern names. Its author meant no tool to reach that pattern. */
function relatedDenials(entry: ToolEntry, kept: readonly string[]): Tool[] {
  const denied = declaredTool(entry);
  if (denied.kind !== 'neutral' || denied.scope === undefined) return [];
  return (RELATED_TOOLS.get(entry.name) ?? [])
    .filter((name) => kept.includes(name))
    .flatMap((name) => tools.meaningOf(name))
    .flatMap((tool) => (tool.kind === 'neutral' ? neutral(tool.id, denied.scope) : []));
}

export function grantedBy(name: string): Tool[] {
  return TOOLS_WITH_EFFECTS.includes(name) ? [native('claude', name)] : tools.meaningOf(name);
}

/** The granted access, with the listed tools that only the user's config says exist. */
export function withKnownTools(
  { allowed = [], granted }: ClaudeTools,
  knownTools: readonly string[],
): Access {
  if (knownTools.length === 0 || granted.allow === 'all') return granted;
  const known = allowed.filter(({ name }) => knownTools.includes(name)).map(wholeTool);
  return { ...granted, allow: uniqueTools([...granted.allow, ...known]) };
}
