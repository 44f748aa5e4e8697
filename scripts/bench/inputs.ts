import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { betweenFenceLines } from '../../src/syntax/frontmatter.js';
import { parseStrictYaml } from '../../src/syntax/yaml.js';

const AGENT_BYTES = 6000;
const WORDS =
  'review the change for correctness and trace each call into its callers before you report a fault with evidence from tests logs or schema'.split(
    ' ',
  );
const TOOLS = [
  'Read, Write, Edit, Bash, Glob, Grep',
  'Read, Grep, Glob',
  'Read, Write, Edit, Glob, Grep, WebFetch',
  'Read, Bash',
];
const MODELS = ['sonnet', 'haiku', 'opus'];

/** A Claude Code agent with headings, lists and code, the same on every run. Every eighth has text beyond ASCII. */
function generated(index: number): string {
  let seed = index + 1;
  const word = (): string => {
    seed = (seed * 48_271) % 2_147_483_647;
    return WORDS[seed % WORDS.length];
  };
  const sentence = (length: number): string => Array.from({ length }, word).join(' ');
  let body = index % 8 === 7 ? 'You are an expert — act like one.\n' : 'You are an expert.\n';
  while (body.length < AGENT_BYTES) {
    body += `\n## ${sentence(3)}\n\n${sentence(30)}.\n\n${Array.from({ length: 6 }, () => `- ${sentence(5)}\n`).join('')}\n\`\`\`json\n{ "step": "${word()}" }\n\`\`\`\n`;
  }
  return `---\nname: agent\ndescription: "Use this agent to ${sentence(28)}."\ntools: ${TOOLS[index % TOOLS.length]}\nmodel: ${MODELS[index % MODELS.length]}\n---\n\n${body}`;
}

/** The agents in a folder whose frontmatter is strict YAML, since the peers abort on any other. */
export function samplesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .filter((text) => {
      const block = betweenFenceLines(text);
      return block && /^name:/m.test(text) && !parseStrictYaml(text.slice(block.start, block.end)).fault;
    });
}

export function makeProject(folder: string, count: number, samples?: readonly string[]): string {
  const agents = join(folder, '.claude/agents');
  mkdirSync(agents, { recursive: true });
  for (let index = 0; index < count; index++) {
    const text = samples ? samples[index % samples.length] : generated(index);
    writeFileSync(join(agents, `agent-${index}.md`), text.replace(/^name:.*/m, `name: agent-${index}`));
  }
  return folder;
}
