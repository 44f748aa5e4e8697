import type { Edit, Range } from '../../model/finding.js';
import type { Tool } from '../../model/tool.js';
import { detachedCopy, memoised, memoisedByPair } from '../../model/values.js';
import { removeListItem, replaceListItem } from '../../syntax/list-edit.js';
import type { KeyPath } from '../../syntax/positions.js';
import type { Provider, ReadContext, Vocabulary } from '../provider.js';
import { type ToolAdvice, unknownTool } from '../rules/unknown-tool.js';
import type { Findings, Fix } from './findings.js';
import { nearest, spellingVariant } from './spelling.js';
import { namesFor } from './vocabulary.js';

/** A program's tools, for advice on a name that is not among them. */
export interface ToolCatalog {
  vocabulary: Vocabulary;
  /** The names to suggest. */
  names: readonly string[];
}

export function adviseOnTool(name: string, catalog: ToolCatalog, { peers }: ReadContext): ToolAdvice {
  return adviceFrom(catalog, peers)(name);
}

/** A collection repeats its few unknown names from file to file. */
const adviceFrom = memoisedByPair((catalog: ToolCatalog, peers: readonly Provider[]) =>
  memoised(String, (name: string) => findAdvice(detachedCopy(name), catalog, peers)),
);

function findAdvice(name: string, catalog: ToolCatalog, peers: readonly Provider[]): ToolAdvice {
  const recased = spellingVariant(name, catalog.names);
  if (recased !== undefined) return { names: [recased] };
  const owner = peers.find((peer) => meaningIn(peer, name).length > 0);
  if (owner) return translate(name, owner, catalog);
  const guess = nearest(name, catalog.names);
  return guess === undefined ? { names: [] } : { names: [guess], isGuess: true };
}

function meaningIn({ tools }: Provider, name: string): Tool[] {
  // Almost any `a_b` is an MCP tool to some provider, so only a name with the `mcp_` prefix counts as one.
  const isCertain = (tool: Tool): boolean =>
    tool.kind !== 'mcp' || (name.startsWith('mcp_') && !/^mcp(?:_|$)/.test(tool.server));
  return tools.meaningOf(name).filter(isCertain);
}

/** As `convert` maps it. */
function translate(name: string, owner: Provider, { vocabulary }: ToolCatalog): ToolAdvice {
  return { names: namesFor(meaningIn(owner, name), vocabulary), owner: owner.title };
}

/** The fix for a name that stands alone, such as a key. */
export function toolFix({ names, isGuess }: ToolAdvice): Fix {
  return { replaceWith: names.length === 1 && !isGuess ? names[0] : undefined };
}

export interface ToolList {
  path: KeyPath;
  /** Every name in the list, in order. */
  written: readonly string[];
  /** Those that the program does not know. */
  unknown: readonly string[];
}

/** Reports the unknown names of a list. Their fixes together turn it into what `convert` would write. */
export function reportUnknownTools(
  { path, written, unknown: candidates }: ToolList,
  catalog: ToolCatalog,
  findings: Findings,
  context: ReadContext,
  message = unknownTool,
): void {
  const unknown = candidates.filter((name) => !context.knownTools.includes(name));
  if (unknown.length === 0) return;
  const advise = adviserFor(unknown, catalog, context);
  const present = new Set(written);
  const seen = new Map<string, number>();
  for (const name of unknown) {
    if (findings.isFull(message.rule)) return;
    const advice = advise(name);
    const occurrence = seen.get(name) ?? 0;
    seen.set(name, occurrence + 1);
    const location = findings.locator()?.word(path, name, occurrence);
    const isCertain = location?.isExact && advice.names.length > 0 && !advice.isGuess;
    const fix = isCertain ? [listEdit(findings.text, location.range, advice.names, present)] : undefined;
    findings.report(message({ name, advice }), { value: path, word: name }, fix);
  }
}

/** Adds only the names that are not `present` yet, and notes them there. */
function listEdit(text: string, range: Range, names: readonly string[], present: Set<string>): Edit {
  const added = names.filter((name) => !present.has(name));
  for (const name of added) present.add(name);
  if (added.length > 0) return replaceListItem(text, range, added);
  return removeListItem(text, range) ?? replaceListItem(text, range, names);
}

/**
 * Advises on the unknown names of one list. If one other program has them all, they are translated from that program.
 */
export function adviserFor(
  names: readonly string[],
  catalog: ToolCatalog,
  context: ReadContext,
): (name: string) => ToolAdvice {
  const isMisspelt = names.every((name) => spellingVariant(name, catalog.names) !== undefined);
  const owner = isMisspelt
    ? undefined
    : context.peers.find((peer) => names.every((name) => meaningIn(peer, name).length > 0));
  return (name) => (owner ? translate(name, owner, catalog) : adviseOnTool(name, catalog, context));
}
