import type { Edit } from '../model/finding.js';
import type { RuleId } from '../model/rules.js';
import { lineEndAt } from './positions.js';

/** The YAML lies from `start` up to `end`. */
export interface Frontmatter {
  start: number;
  end: number;
  bodyStart: number;
}

/** Frontmatter between two lines of `---`, the first of them opening the file. */
export function betweenFenceLines(text: string): Frontmatter | undefined {
  const start = /^\ufeff?---[ \t]*\r?\n/.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const closer = /\n---[ \t]*(?:\r?\n|$)/g;
  closer.lastIndex = start;
  const match = closer.exec(text);
  return match ? { start, end: match.index + 1, bodyStart: closer.lastIndex } : undefined;
}

/** Frontmatter that ends at the next `---` anywhere, even in the middle of a value. */
export function untilFirstDashes(text: string): Frontmatter | undefined {
  const start = /^\ufeff?---\s*\n/.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf('---', start);
  return start === undefined || end === -1 ? undefined : { start, end, bodyStart: end + 3 };
}

const SEARCH_WINDOW = 4096;

/** Frontmatter as its author meant it: perhaps after some other text, badly opened or never closed. */
export function intendedFrontmatter(text: string): (Frontmatter & { opener: number }) | undefined {
  const opening =
    /(?<=^[\ufeff \t]{0,16})-{3,}[^\n-]{0,20}\n(?=(?:[ \t\r]*\n|#.*\r?\n){0,20}[ -]{0,8}["']?[\w-]+["']? ?:)/m;
  const match = opening.exec(text.slice(0, SEARCH_WINDOW));
  if (!match) return undefined;
  const start = match.index + match[0].length;
  const closer = text.indexOf('\n---', start - 1);
  const end = closer === -1 ? text.length : closer + 1;
  return { opener: match.index, start, end, bodyStart: lineEndAt(text, end) };
}

export interface MissingFrontmatter {
  rule: RuleId;
  cause: string;
  remedy: string;
  offset: number;
  fix?: Edit[];
}

/** Why a loader found no frontmatter in this text. */
export function explainMissingFrontmatter(text: string): MissingFrontmatter {
  if (text.slice(0, SEARCH_WINDOW).includes('\0')) {
    return {
      rule: 'invalid-encoding',
      cause: 'it is UTF-16 or binary',
      remedy: 'Save it as UTF-8.',
      offset: 0,
    };
  }
  if (/^\ufeff?---\r(?!\n)/.test(text)) {
    const fix = [{ start: 0, end: text.length, text: text.replace(/\r\n?/g, '\n') }];
    const remedy = 'Save it with LF or CRLF line ends.';
    return { rule: 'invalid-encoding', cause: 'its lines end in a bare CR', remedy, offset: 0, fix };
  }
  const intended = intendedFrontmatter(text);
  if (!intended) {
    const remedy = 'Start the file with a `---` line, the name and description, and a second `---` line.';
    return { rule: 'missing-frontmatter', cause: 'it has no YAML frontmatter', remedy, offset: 0 };
  }
  const before = text.slice(0, intended.opener);
  if (before !== '' && (before !== '\ufeff' || betweenFenceLines(text))) return explainTextBefore(before);
  const opener = text.slice(intended.opener, intended.start).trim();
  if (opener !== '---') {
    const cause = `it opens with \`${opener}\``;
    return { rule: 'missing-frontmatter', cause, remedy: 'Make the first line exactly `---`.', offset: 0 };
  }
  const remedy = 'Put a line that is exactly `---` between the last field and the prompt.';
  const offset = intended.end < text.length ? intended.end : 0;
  return { rule: 'unclosed-frontmatter', cause: 'its frontmatter is never closed', remedy, offset };
}

function explainTextBefore(before: string): MissingFrontmatter {
  const rule = 'text-before-frontmatter';
  if (before.trim() !== '') {
    const remedy = 'Move it below the closing `---`, so that `---` is the first line.';
    return { rule, cause: 'text stands before the opening `---`', remedy, offset: 0 };
  }
  const intruder = /^\ufeff+$/.test(before)
    ? 'a byte order mark'
    : before.includes('\n')
      ? 'a blank line'
      : 'a space';
  const fix = [{ start: 0, end: before.length, text: '' }];
  const remedy = 'Delete it, so that the file starts with `---`.';
  return { rule, cause: `${intruder} stands before the opening \`---\``, remedy, offset: 0, fix };
}
