import type { Agent } from '../../model/agent.js';
import { change, type FieldChange } from '../../model/change-kinds.js';
import { indexByRare } from '../../model/text.js';
import { neutral, TOOL_IDS } from '../../model/tool.js';
import { memoisedByPair, unique } from '../../model/values.js';
import type { Provider } from '../../providers/provider.js';
import { findProvider } from '../../providers/registry.js';
import { namedDelegates } from '../../workspace/dependencies/named.js';
import { anyOf } from './replacements.js';

interface Foreign {
  /** Each text that means something only in the source's program, and what the target has in its place. */
  equivalents: Map<string, string | undefined>;
  pattern: RegExp;
}

/** `Read` and `glob` are ordinary words, so they count only as code or before "tool". `WebFetch` is no word. */
function isOrdinaryWord(name: string): boolean {
  return /^(?:[A-Z]?[a-z]+|PowerShell)$/.test(name);
}

const foreignTo = memoisedByPair((origin: Provider, target: Provider): Foreign => {
  const [from, to] = [origin.dependencies, target.dependencies];
  const tools = TOOL_IDS.flatMap((id): [string, string | undefined][] => {
    const [name, own] = [origin.tools.nameOf(neutral(id)), target.tools.nameOf(neutral(id))];
    return name === undefined || name.toLowerCase() === own?.toLowerCase() ? [] : [[name, own]];
  });
  const others: [string, string | undefined][] = [
    ...(from?.instructionFiles.slice(0, 1) ?? [])
      .filter((name) => !to?.instructionFiles.includes(name))
      .map((name): [string, string | undefined] => [name, to?.instructionFiles[0]]),
    ...[...(from?.ownPaths ?? []), ...Object.values(from?.rootVariables ?? {})].map(
      (text): [string, undefined] => [text, undefined],
    ),
  ];
  const words = tools
    .map(([name]) => name)
    .filter(isOrdinaryWord)
    .join('|');
  const distinct = [...tools.filter(([name]) => !isOrdinaryWord(name)), ...others].map(([text]) => text);
  const forms = [
    ...(distinct.length > 0 ? [anyOf(distinct)] : []),
    ...(words === '' ? [] : [`\`(?:${words})\``, `\\b(?:${words})(?= tool\\b)`]),
  ];
  return {
    equivalents: new Map([...tools, ...others]),
    pattern: new RegExp(forms.join('|') || '(?!)', 'g'),
  };
});

/** What the prompt and the fields mention that belongs to the agent's own program, and that its target lacks. */
export function unresolvedReferences(agent: Agent, target: Provider): FieldChange[] {
  const origin = findProvider(agent.origin);
  if (!origin || origin === target) return [];
  return foreignNames(agent, origin, target).concat(
    serverTools(agent, origin, target),
    unfilledPlaceholders(agent, origin, target),
    missingDelegates(agent, origin, target),
  );
}

function foreignNames({ prompt }: Agent, origin: Provider, target: Provider): FieldChange[] {
  const { equivalents, pattern } = foreignTo(origin, target);
  const found = prompt.match(pattern);
  if (!found) return [];
  return unique(found.map((text) => text.replaceAll('`', ''))).map((name) =>
    change('references', 'foreign-reference', { name, equivalent: equivalents.get(name), id: target.id }),
  );
}

function missingDelegates(agent: Agent, origin: Provider, target: Provider): FieldChange[] {
  return namedDelegates(agent)
    .filter(
      (name) =>
        origin.dependencies?.builtInAgents.includes(name) &&
        !target.dependencies?.builtInAgents.includes(name),
    )
    .map((name) => change('references', 'delegate-missing', { name, owner: origin.title }));
}

function unfilledPlaceholders({ prompt }: Agent, origin: Provider, { id }: Provider): FieldChange[] {
  const names = origin.dependencies?.placeholders
    ?.map((name) => `\${${name}}`)
    .filter((text) => prompt.includes(text));
  return names?.length
    ? [change('references', 'placeholders-unfilled', { names, owner: origin.title, id })]
    : [];
}

/** For an agent from a settings file. An agent's own file gets none of these filled in, even in the same program. */
export function unfilledReferences(
  { prompt, description }: Agent,
  { title: owner, dependencies }: Provider,
): FieldChange[] {
  const pattern = dependencies?.settingsReference;
  const names = pattern ? unique(`${description} ${prompt}`.match(pattern) ?? []) : [];
  return names.length > 0 ? [change('references', 'references-unfilled', { names, owner })] : [];
}

/** The MCP tools that the prompt names in a spelling that the target does not share. */
function serverTools({ prompt }: Agent, origin: Provider, target: Provider): FieldChange[] {
  if (indexByRare(prompt, 'mcp_', '_') === -1) return [];
  const names = unique(prompt.match(/\bmcp_[\w-]*[A-Za-z\d]/g) ?? []);
  const pairs = names.flatMap((name) =>
    origin.tools
      .meaningOf(name)
      .map((tool): [string, string | undefined] => [name, target.tools.nameOf(tool)]),
  );
  return Array.from(
    new Map(pairs.filter(([name, own]) => own !== undefined && name !== own)),
    ([name, equivalent]) => change('references', 'foreign-reference', { name, equivalent, id: target.id }),
  );
}
