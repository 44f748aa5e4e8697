import * as z from 'zod/mini';
import { type Access, heldTools, narrow, powersOf } from '../../model/access.js';
import type { Agent } from '../../model/agent.js';
import type { Restriction } from '../../model/restriction.js';
import { indexByRare } from '../../model/text.js';
import { formatTool, type Power, parseTools, type Tool } from '../../model/tool.js';
import { detachedCopy, memoised, memoisedByIdentity, once } from '../../model/values.js';
import { unicodeEscape } from '../../syntax/yaml-write.js';
import { damagedLimitsComment, newerLimitsComment } from '../rules/void-limit.js';
import type { Findings } from './findings.js';
import { restrictionListSchema, toolListSchema } from './limit-schemas.js';

// Users keep files that hold this marker, so its form can gain versions and keys but never change.
const MARKER = '<!-- subport-limits v1 ';
const INTACT = /^<!-- subport-limits v1 (\{.*\}) -->/;

const OPENING = 'Your tools allow more than your role does, so keep to these limits yourself.';
const ONLY = 'Use these tools only as far as their patterns match:';
const NEVER = 'Never use:';
const RULES = 'Act as if these rules still applied:';

/**
 * Matches what remains of a limits paragraph after nearly any edit. Directly after a backtick, it is only a quotation.
 * A match must not start in a comment of the user's just before our marker, so it crosses no `<`.
 */
const REMNANT =
  /(?:<|&lt;)!(?<!`<!|`&lt;!)[^\w<]{0,20}subport[-_\s]{0,20}limits|subport-limits\s+v\d+\s+\{|Your tools allow more than your role does/gi;

/** Each trace starts with one of these, or with `su` and one. Beside each is its rarest piece, which is far faster to find. */
const REMNANT_PARTS = [
  { part: '<!', rare: '!' },
  { part: '&lt;!', rare: '!' },
  { part: 'bport-limits', rare: 'bp' },
  { part: 'Your tools allow', rare: 'Your t' },
];

const PROHIBITIONS: Record<Power, string> = {
  read: 'Do not read files.',
  write: 'Do not create, change or delete any file.',
  shell: 'Run no commands, except to read and search files where you have no other way to.',
  web: 'Do not use the web.',
  MCP: 'Do not call MCP tools.',
  delegation: 'Do not delegate to other agents.',
};

/** Our own sentences, however an editor has wrapped them. Whatever else follows the marker is the user's. */
const ownSentences = once(() => {
  const lists = [ONLY, NEVER, RULES].map((lead) => `${lead} \`[^\`]*\`(?:, \`[^\`]*\`)*\\.`);
  const fixed = [OPENING, ...Object.values(PROHIBITIONS)].map((sentence) => sentence.replaceAll('.', '\\.'));
  return new RegExp(`^(?:\\s*(?:${[...fixed, ...lists].join('|').replaceAll(' ', '\\s+')}))*\\s*`);
});

const recordSchema = once(() =>
  z.strictObject({
    tools: z.optional(toolListSchema()),
    deny: z.optional(toolListSchema()),
    restrictions: z.optional(restrictionListSchema()),
  }),
);

interface StatedLimits {
  access: Access;
  restrictions: Restriction[] | undefined;
}

/** The text to add to a prompt: a last paragraph that asks the model to keep to the limits that its program does not enforce. */
export function limitsParagraph(
  access: Access,
  gained: readonly Power[],
  restrictions: readonly Restriction[],
): string {
  return `\n\n${paragraphsFor(access)({ gained, restrictions })}`;
}

interface Unenforced {
  gained: readonly Power[];
  restrictions: readonly Restriction[];
}

const paragraphsFor = memoisedByIdentity((access: Access) =>
  memoised(
    (unenforced: Unenforced) => JSON.stringify(unenforced),
    (unenforced) => paragraphOf(access, unenforced),
  ),
);

function paragraphOf(access: Access, { gained, restrictions }: Unenforced): string {
  const spell = (tools: readonly Tool[]): string[] =>
    tools.filter((tool) => tool.kind !== 'native').map(formatTool);
  const record = {
    tools: access.allow === 'all' ? undefined : spell(access.allow),
    deny: access.deny.length === 0 ? undefined : spell(access.deny),
    restrictions: restrictions.length === 0 ? undefined : restrictions,
  };
  const marker = `${MARKER}${JSON.stringify(record).replace(/[$<>\u2028\u2029]/g, unicodeEscape)} -->`;
  const powers = powersOf(access);
  const partial = (tools: readonly Tool[]): string[] =>
    spell(tools.filter((tool) => tool.kind === 'mcp' || 'scope' in tool));
  const sentences = [
    OPENING,
    ...gained.filter((power) => !powers.includes(power)).map((power) => PROHIBITIONS[power]),
    ...listSentence(ONLY, partial(access.allow === 'all' ? [] : heldTools(access))),
    ...listSentence(NEVER, partial(access.deny)),
    ...listSentence(
      RULES,
      restrictions.map(({ text }) => text),
    ),
  ];
  return `${marker}\n${sentences.join(' ')}`;
}

function listSentence(lead: string, items: readonly string[]): string[] {
  const quoted = items.map((item) => `\`${item.replace(/\s+/g, ' ').replaceAll('`', "'")}\``);
  return items.length === 0 ? [] : [`${lead} ${quoted.join(', ')}.`];
}

export function hasStatedLimits(prompt: string): boolean {
  return prompt.includes(MARKER);
}

/** More paragraphs than this in one prompt are not ours, and taking each out would be slow. */
const MAX_PARAGRAPHS = 10;
/** A longer paragraph is followed by the user's own text, which other agents do not share. */
const MAX_CACHED_LENGTH = 2000;

/** Removes the limits paragraph from the prompt, and narrows the declared limits by it. It can never widen them. */
export function takeStatedLimits(agent: Agent, findings: Findings): Agent {
  let current = agent;
  for (let taken = 0, from = 0; ; taken++) {
    const trace = findTrace(current.prompt, from);
    if (!trace) return current;
    from = trace.index;
    const next = taken < MAX_PARAGRAPHS ? takeParagraph(current, trace.index) : undefined;
    if (!next) {
      reportDamage(trace[0], current.prompt.slice(trace.index, trace.index + 60), findings);
      return current;
    }
    current = next;
  }
}

function findTrace(prompt: string, from: number): RegExpExecArray | null {
  let first = Infinity;
  for (const { part, rare } of REMNANT_PARTS) {
    const at = indexByRare(prompt, part, rare, from);
    if (at !== -1) first = Math.min(first, at);
  }
  if (first === Infinity) return null;
  REMNANT.lastIndex = Math.max(from, first - 'su'.length);
  return REMNANT.exec(prompt);
}

/** Undefined unless an intact marker starts a line at this offset. */
function takeParagraph(agent: Agent, at: number): Agent | undefined {
  const { prompt } = agent;
  if (at > 0 && prompt[at - 1] !== '\n') return undefined;
  const rest = prompt.slice(at);
  const { limits, added } = rest.length > MAX_CACHED_LENGTH ? splitParagraph(rest) : cachedSplit(rest);
  if (!limits) return undefined;
  const gap = prompt.endsWith('\r\n\r\n', at) ? 4 : prompt.endsWith('\n\n', at) ? 2 : 0;
  const narrowed = {
    ...agent,
    prompt: added === '' ? prompt.slice(0, at - gap) : prompt.slice(0, at) + added,
    access: narrow(agent.access, limits.access),
  };
  if (limits.restrictions) narrowed.restrictions = [...(agent.restrictions ?? []), ...limits.restrictions];
  return narrowed;
}

/** The limits in the marker that starts this text, and what the user has added after our sentences. */
function splitParagraph(text: string): { limits: StatedLimits | undefined; added: string } {
  const [marker = '', json] = INTACT.exec(text) ?? [];
  const limits = json === undefined ? undefined : parseRecord(json);
  return { limits, added: limits ? text.slice(marker.length).replace(ownSentences(), '') : '' };
}

/** Agents with the same tools end in the same paragraph. */
const cachedSplit = memoised(String, (text: string) => splitParagraph(detachedCopy(text)));

/** The access that a prompt's last paragraph states, if it has one. */
export function statedAccess(prompt: string): Access | undefined {
  const json = hasStatedLimits(prompt)
    ? INTACT.exec(prompt.slice(prompt.lastIndexOf(MARKER)))?.[1]
    : undefined;
  return json === undefined ? undefined : parseRecord(json)?.access;
}

const parseRecord = memoised(
  (json: string) => json,
  (json): StatedLimits | undefined => {
    try {
      const { tools, deny = [], restrictions } = recordSchema().parse(JSON.parse(json));
      return { access: { allow: tools ? parseTools(tools) : 'all', deny: parseTools(deny) }, restrictions };
    } catch {
      return undefined;
    }
  },
);

function reportDamage(trace: string, opening: string, findings: Findings): void {
  const version = /limits\s+v(\d+)/.exec(opening)?.[1] ?? '1';
  const start = findings.text.lastIndexOf(trace);
  const place = start === -1 ? 'file' : { start, end: start + trace.length };
  findings.report(version === '1' ? damagedLimitsComment() : newerLimitsComment({ version }), place);
}
