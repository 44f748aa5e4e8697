import { type Access, heldTools, narrow, powersOf } from '../../model/access.js';
import type { Agent } from '../../model/agent.js';
import { formatTool, type Power, parseTool, type Tool } from '../../model/tool.js';
import { once, stringsIn, valueAt } from '../../model/values.js';
import { code } from '../../model/words.js';
import { parseJsonSettings } from '../../syntax/json.js';
import { unicodeEscape } from '../../syntax/yaml-write.js';

// Users keep files that hold this marker, so its form can gain versions but never change.
const MARKER = '<!-- subport-limits v1 ';
const RECORD = /^(\{.*\}) -->/;

const OPENING = 'Your tools allow more than your role does, so keep to these limits yourself.';
const ONLY = 'Use these tools only as far as their patterns match:';
const NEVER = 'Never use:';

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
  const lists = [ONLY, NEVER].map((lead) => `${lead} \`[^\`]*\`(?:, \`[^\`]*\`)*\\.`);
  const fixed = [OPENING, ...Object.values(PROHIBITIONS)].map((sentence) => sentence.replaceAll('.', '\\.'));
  return new RegExp(`^(?:\\s*(?:${[...fixed, ...lists].join('|').replaceAll(' ', '\\s+')}))*\\s*`);
});

/** Adds a last paragraph that asks the model to keep to the limits on powers that its program hands it anyway. */
export function stateLimits(prompt: string, access: Access, gained: readonly Power[]): string {
  const spell = (tools: readonly Tool[]): string[] =>
    tools.filter((tool) => tool.kind !== 'native').map(formatTool);
  const record = {
    tools: access.allow === 'all' ? undefined : spell(access.allow),
    deny: access.deny.length === 0 ? undefined : spell(access.deny),
  };
  const marker = `${MARKER}${JSON.stringify(record).replace(/[$<>\u2028\u2029]/g, unicodeEscape)} -->`;
  const powers = powersOf(access);
  const partial = (tools: readonly Tool[]): string =>
    spell(tools.filter((tool) => tool.kind === 'mcp' || 'scope' in tool))
      .map((name) => code(name.replace(/\s+/g, ' ').replaceAll('`', "'")))
      .join(', ');
  const [only, never] = [partial(access.allow === 'all' ? [] : heldTools(access)), partial(access.deny)];
  const sentences = [
    OPENING,
    ...gained.filter((power) => !powers.includes(power)).map((power) => PROHIBITIONS[power]),
    ...(only === '' ? [] : [`${ONLY} ${only}.`]),
    ...(never === '' ? [] : [`${NEVER} ${never}.`]),
  ];
  return `${prompt}\n\n${marker}\n${sentences.join(' ')}`;
}

/** Takes that paragraph back out of the prompt and into the declared access, which it can only narrow. */
export function takeStatedLimits(agent: Agent): Agent {
  const { prompt } = agent;
  // Searching forwards is many times faster, and nearly every prompt ends here.
  if (!prompt.includes(MARKER)) return agent;
  const at = prompt.lastIndexOf(MARKER);
  const [marked = '', json] =
    (at === 0 || prompt[at - 1] === '\n' ? RECORD.exec(prompt.slice(at + MARKER.length)) : null) ?? [];
  const record = json === undefined ? undefined : parseJsonSettings(json);
  if (record === undefined) return agent;
  const toolsAt = (key: string): Tool[] =>
    stringsIn(valueAt(record, key)).flatMap((name) => parseTool(name) ?? []);
  const limit: Access = {
    allow: valueAt(record, 'tools') === undefined ? 'all' : toolsAt('tools'),
    deny: toolsAt('deny'),
  };
  const gap = prompt.endsWith('\r\n\r\n', at) ? 4 : prompt.endsWith('\n\n', at) ? 2 : 0;
  const added = prompt.slice(at + MARKER.length + marked.length).replace(ownSentences(), '');
  const rest = added === '' ? prompt.slice(0, at - gap) : prompt.slice(0, at) + added;
  return { ...agent, prompt: rest, access: narrow(agent.access, limit) };
}
