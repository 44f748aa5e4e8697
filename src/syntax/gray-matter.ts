import type { YAMLException } from 'js-yaml';
import { reasonOf } from '../model/words.js';
import type { Frontmatter } from './frontmatter.js';
import { bounded, type Parsed, TOO_DEEP } from './parsed.js';
import { loadGrayMatter } from './parsers.js';
import { parsePlainYaml } from './plain-yaml.js';

/** gray-matter takes a word after `---` for a language, and would run `---js` as code. */
const OPENER = /^\ufeff?---[ \t]*(?:ya?ml[ \t]*)?\r?\n/;

function refuseCode(): never {
  throw new Error('frontmatter is never run as code');
}

/** Frontmatter as gray-matter and its js-yaml 3 read it. Undefined unless the text opens with YAML frontmatter. */
export function parseWithGrayMatter(text: string): (Parsed & { frontmatter: Frontmatter }) | undefined {
  const start = OPENER.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const closer = text.indexOf('\n---', start - 1);
  const end = closer === -1 ? text.length : closer + 1;
  const frontmatter = { start, end, bodyStart: Math.min(end + 3, text.length) };
  const yaml = text.slice(start, end);
  const data = parsePlainYaml(yaml);
  if (data) return { frontmatter, data };
  try {
    // Passing options also turns off a cache that answers `{}` for bad YAML the second time.
    const parsed = loadGrayMatter()(`---\n${yaml}`, { engines: { javascript: refuseCode } });
    return { frontmatter, ...bounded(parsed.data, yaml.length) };
  } catch (error) {
    const { reason = reasonOf(error), mark } = error as Partial<YAMLException>;
    if (error instanceof RangeError) return { frontmatter, ...TOO_DEEP };
    return { frontmatter, fault: { reason, offset: Math.max(0, (mark?.position ?? 0) - 1) } };
  }
}
