import type { Finding } from '../model/finding.js';

export type KeyPath = readonly PropertyKey[];

/** Finds a key in the source text. With `word`, it finds that word within the key's value. */
export type Locator = (path: KeyPath, word?: string) => number;

const EXCERPT_LENGTH = 140;
const EXCERPT_LEAD = 60;

export function positionAt(text: string, offset: number): Pick<Finding, 'line' | 'column' | 'excerpt'> {
  let line = 1;
  let start = text.startsWith('\ufeff') ? 1 : 0;
  for (let end = text.indexOf('\n'); end !== -1 && end < offset; end = text.indexOf('\n', end + 1)) {
    line++;
    start = end + 1;
  }
  const column = Math.max(0, offset - start);
  const skipped = column < EXCERPT_LENGTH - EXCERPT_LEAD ? 0 : column - EXCERPT_LEAD;
  const [window = ''] = text.slice(start + skipped, start + skipped + EXCERPT_LENGTH + 1).split(/\r?\n/, 1);
  const before = skipped > 0 ? '…' : '';
  const shown = before + (window.length > EXCERPT_LENGTH ? `${window.slice(0, EXCERPT_LENGTH)}…` : window);
  const excerpt = shown.trim() === '' ? undefined : { text: shown, caret: column - skipped + before.length };
  return { line, column: column + 1, excerpt };
}

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** The end of the line at `offset`, before its CR or LF. */
export function lineEndAt(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  if (end === -1) return text.length;
  return text[end - 1] === '\r' && end > offset ? end - 1 : end;
}

/** Where `word` first stands in a range without being part of a longer name, or -1. */
export function findWord(
  text: string,
  word: string,
  start: number,
  end: number,
  after = /^(?![\w-])/,
): number {
  if (word === '') return -1;
  for (let at = text.indexOf(word, start); at !== -1 && at < end; at = text.indexOf(word, at + word.length)) {
    const rest = text.slice(at + word.length, at + word.length + 8);
    if (!/[\w-]/.test(text[at - 1] ?? '') && after.test(rest)) return at;
  }
  return -1;
}
