import {
  type Access,
  asAllowList,
  canWrite,
  gains,
  heldTools,
  holds,
  isDangerous,
} from '../../model/access.js';
import type { Restriction } from '../../model/restriction.js';
import type { NeutralTool } from '../../model/tool.js';
import {
  COMMON_EQUIVALENT,
  type McpTool,
  mcp,
  native,
  neutral,
  type Tool,
  type ToolId,
  uniqueTools,
} from '../../model/tool.js';
import { isAmong, unique } from '../../model/values.js';
import type { ReadContext, Vocabulary } from '../provider.js';
import { misspeltDenial, patternInDenial } from '../rules/void-limit.js';
import type { Findings } from './findings.js';
import { adviseOnTool, reportUnknownTools, toolFix } from './tool-advice.js';
import { namesFor } from './vocabulary.js';

// For programs with a `tools` list and a `disallowedTools` list, each of whole names, which the program enforces.

export interface ToolSet {
  provider: string;
  vocabulary: Vocabulary;
  /** What an agent with no limits is offered in a default session. */
  offered: readonly string[];
  /** Tools that only some sessions have, or that a subagent never gets. */
  others: readonly string[];
  /** The program's own tools that do nothing beyond the conversation. */
  harmless: readonly string[];
  /** By name, further tools that do what a neutral tool does. Denying that tool alone would leave these. */
  alternatives: Readonly<Record<string, ToolId>>;
}

export interface ToolLists {
  /** Undefined when the agent inherits every tool. */
  allowed: readonly string[] | undefined;
  denied: readonly string[];
}

export interface ListedAccess {
  declared: Access;
  granted: Access;
  offered: string[];
  /** The denials of MCP tools by a pattern. Undefined if there are none. */
  restrictions: Restriction[] | undefined;
}

export function accessOfLists({ allowed, denied }: ToolLists, set: ToolSet): ListedAccess {
  const toolsOf = (names: readonly string[]): Tool[] =>
    uniqueTools(names.map((name) => set.vocabulary.meaningOf(name)[0] ?? native(set.provider, name)));
  const deny = toolsOf(denied);
  const deniedMcp = deny.filter(
    (tool) => tool.kind === 'mcp' || (tool.kind === 'native' && tool.name.startsWith('mcp__')),
  );
  const patterns = mcpPatterns(deniedMcp);
  const deniedNames = new Set(denied);
  const kept = unique(allowed ?? set.offered).filter((name) => !deniedNames.has(name));
  const grantedBy = (name: string): Tool[] => {
    const id = Object.hasOwn(set.alternatives, name) ? set.alternatives[name] : undefined;
    if (set.harmless.includes(name)) return [];
    return id && set.vocabulary.meaningOf(name).length === 0 ? [neutral(id)] : toolsOf([name]);
  };
  return {
    declared: allowed ? { allow: toolsOf(kept), deny: deniedMcp } : { allow: 'all', deny },
    granted: {
      allow: uniqueTools([...kept.flatMap(grantedBy), ...(allowed ? [] : [mcp()])]),
      deny: deniedMcp,
    },
    offered: kept.filter((name) => set.offered.includes(name)),
    restrictions: patterns.length > 0 ? patterns : undefined,
  };
}

function mcpPatterns(denied: readonly Tool[]): Restriction[] {
  return denied
    .filter((tool) => tool.kind === 'native')
    .filter(({ name }) => /[*?[{]/.test(name))
    .map(({ provider, name }) => ({
      provider,
      field: 'disallowedTools',
      kind: 'denial',
      text: name,
      powers: ['MCP'],
    }));
}

export function checkToolLists(
  { allowed = [], denied }: ToolLists,
  { offered }: ListedAccess,
  set: ToolSet,
  findings: Findings,
  context: ReadContext,
): void {
  const catalog = { vocabulary: set.vocabulary, names: set.offered };
  const isUnknown = (name: string): boolean =>
    ![...set.offered, ...set.others].includes(name) && !name.startsWith('mcp__');
  const inAllowed = { path: ['tools'], written: allowed, unknown: allowed.filter(isUnknown) };
  reportUnknownTools(inAllowed, catalog, findings, context);

  const isDangerousTool = (name: string): boolean =>
    offered.includes(name) && canWrite({ allow: set.vocabulary.meaningOf(name), deny: [] });
  const harmless = denied.filter(isUnknown).filter((name) => {
    if (findings.isFull(misspeltDenial.rule)) return false;
    const place = { value: ['disallowedTools'], word: name };
    const whole = name.replace(/\(.*\)$/s, '');
    const advice = adviseOnTool(whole, catalog, context);
    const kept = (name === '*' ? offered : advice.names).find(isDangerousTool);
    if (kept === undefined) return true;
    if (whole === name && name !== '*')
      findings.report(misspeltDenial({ name, kept, advice }), place, toolFix(advice));
    else findings.report(patternInDenial({ entry: name, kept }), place);
    return false;
  });
  reportUnknownTools(
    { path: ['disallowedTools'], written: denied, unknown: harmless },
    catalog,
    findings,
    context,
  );
}

/** How a program spells MCP tools in each list. Undefined where it cannot. */
export interface McpSpelling {
  allowed(tool: McpTool): string | undefined;
  denied(tool: McpTool): string | undefined;
}

/** A tool that is partly denied is denied whole, since neither list takes a pattern. */
export function listsFor(
  access: Access,
  isOwnProvider: boolean,
  set: ToolSet,
  spelling: McpSpelling,
): ToolLists {
  const spell = (tools: readonly Tool[], list: keyof McpSpelling): string[] =>
    unique(
      tools.flatMap((tool) =>
        tool.kind === 'mcp' ? (spelling[list](tool) ?? []) : namesFor([tool], set.vocabulary),
      ),
    );
  const deniedServers = spell(
    access.deny.filter((tool) => tool.kind !== 'neutral'),
    'denied',
  );
  if (access.allow !== 'all') {
    const servers = heldTools(access).filter((tool) => tool.kind === 'mcp');
    const builtIn = asAllowList(access).filter((tool) => tool.kind !== 'mcp');
    const allowed = spell(heldTools(access).filter(isAmong([...servers, ...builtIn])), 'allowed');
    return { allowed, denied: allowed.some((name) => name.includes('*')) ? deniedServers : [] };
  }
  // File search is written in place of a folder listing, but a denied listing must not deny the search.
  const named = access.deny.filter(
    (tool) => tool.kind === 'mcp' || set.vocabulary.nameOf(tool) !== undefined,
  );
  const alternatives = Object.entries(set.alternatives).filter(([, id]) =>
    mustDeny(neutral(id), access, isOwnProvider),
  );
  return {
    allowed: undefined,
    denied: unique([...spell(named, 'denied'), ...alternatives.map(([name]) => name)]),
  };
}

/** Whether to deny an alternative tool too. In the program's own file its author may have left it on purpose. */
function mustDeny(alternative: NeutralTool, access: Access, isOwnProvider: boolean): boolean {
  if (isOwnProvider) return gains(access, { allow: [alternative], deny: [] }).some(isDangerous);
  const common = neutral(COMMON_EQUIVALENT[alternative.id] ?? alternative.id);
  return access.deny.length > 0 && !holds({ allow: asAllowList(access), deny: [] }, common);
}
