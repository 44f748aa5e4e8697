import { basename, extname } from 'node:path';
import type { Provider, Sample } from '../providers/provider.js';
import { PROVIDERS } from '../providers/registry.js';
import { betweenFenceLines, intendedFrontmatter } from '../syntax/frontmatter.js';
import { outlineYaml } from '../syntax/yaml-outline.js';

const PROSE =
  /^(?:readme|changelog|contributing|licen[cs]e|index|notes|agents|claude|gemini)(?:[._-][a-z]{2}(?:[-_][a-z]{2})?)?\.\w+$/i;
/** Skills, commands and rules have frontmatter much like an agent's. */
const OTHER_KIND = /(?:^|\/)(?:SKILL\.md|config\.toml)$|\.(?:prompt|instructions)\.md$/;
const OTHER_FOLDER = /^(?:skills?|commands?|prompts|rules|output-styles|ISSUE_TEMPLATE)$/;
const AGENTS_FOLDER = /^\.?(?:sub-?)?agents?$/;
const AGENT_KEYS = [
  'tools',
  'disallowedTools',
  'model',
  'permission',
  'readonly',
  'subport',
  'agent_card_url',
  'agent_card_json',
];
const SAMPLE_LENGTH = 70_000;

export function hasProseName(path: string): boolean {
  return PROSE.test(basename(path));
}

/** The keys of the frontmatter that the author meant to write, however broken it is. */
export function sampleOf(path: string, text: string): Sample {
  const fileName = basename(path);
  const readable = betweenFenceLines(text)
    ? text
    : text
        .slice(0, SAMPLE_LENGTH)
        .replace(/[\0\ufffd]/g, '')
        .replace(/\r(?!\n)/g, '\n');
  const intended = intendedFrontmatter(readable);
  const preamble = readable
    .slice(0, intended?.opener)
    .replace(/<!--[\s\S]*?-->/g, '')
    .trim();
  // Frontmatter that follows paragraphs or a code fence is an example inside a document.
  if (!intended || /```|~~~|\n.*\n/.test(preamble)) return { fileName, values: new Map() };
  const block = readable.slice(intended.start, Math.min(intended.end, intended.start + SAMPLE_LENGTH));
  const yaml = /^[- ] /.test(block) ? block.replace(/^[- ] /gm, '') : block;
  const entries = outlineYaml(yaml, 0, yaml.length);
  return {
    fileName,
    values: new Map(entries.map(({ key, valueStart, end }) => [key, yaml.slice(valueStart, end)])),
  };
}

/** Whether a file outside any provider's folder was clearly meant as an agent. `path` has `/` separators. */
export function isMeantAsAgent(path: string, text: string, { values }: Sample): boolean {
  const kindFolder = path
    .split('/')
    .slice(0, -1)
    .findLast((name) => AGENTS_FOLDER.test(name) || OTHER_FOLDER.test(name));
  if (OTHER_KIND.test(path) || OTHER_FOLDER.test(kindFolder ?? '')) return false;
  const amongAgents = kindFolder !== undefined || path.endsWith('.agent.md');
  if (extname(path) === '.toml') {
    const [head = ''] = text.split(/^\[/m, 1);
    return (
      amongAgents ||
      /^\W?developer_instructions\b/m.test(text) ||
      (/^\W?name\b/m.test(head) && /^description\b/m.test(head))
    );
  }
  const identifiers = ['name', 'description'].filter((key) => values.has(key)).length;
  if (identifiers === 2 || (identifiers === 1 && AGENT_KEYS.some((key) => values.has(key)))) return true;
  if (!amongAgents || hasProseName(path)) return false;
  return (
    identifiers === 1 ||
    AGENT_KEYS.some((key) => values.has(key)) ||
    /^(?:You are|name:) /m.test(text.slice(0, 500))
  );
}

export interface Detection {
  /** The best matches, in registry order. */
  candidates: Provider[];
  score: number;
}

export function detect(sample: Sample): Detection {
  const extension = extname(sample.fileName).toLowerCase();
  const scored = PROVIDERS.filter(({ layout }) => layout.extension === extension).map((provider) => ({
    provider,
    score: provider.recognise(sample),
  }));
  const score = Math.max(0, ...scored.map((entry) => entry.score));
  return {
    candidates: scored.filter((entry) => entry.score === score).map((entry) => entry.provider),
    score,
  };
}
