import { once } from '../model/values.js';
import { findWord, type Locator, lineEndAt } from './positions.js';

/** The content of a string lies from `start` up to `end`, between its quotes. */
export interface TomlString {
  quote: string;
  start: number;
  end: number;
}

export interface TomlOutline {
  /** The offset of each key and table, by its path joined with NUL. */
  keys: Map<string, number>;
  strings: TomlString[];
}

const KEY_LINE = /^[ \t\ufeff]*(?:\[\[?([^\]\n]+)\]|([^\s=#[][^=\n]*)=)/;
const LONGEST_KEY_LINE = 400;

/** Finds keys and strings without parsing, since the parser gives no positions and stops at the first fault. */
export function outlineToml(text: string): TomlOutline {
  const outline: TomlOutline = { keys: new Map(), strings: [] };
  const token = /"""|'''|["'#\n]/g;
  let table: string[] = [];
  const enterLine = (at: number): void => {
    const [head = '', header, key] = KEY_LINE.exec(text.slice(at, at + LONGEST_KEY_LINE)) ?? [];
    if (header !== undefined) table = splitKey(header);
    const path = key === undefined ? table : [...table, ...splitKey(key)];
    for (let length = head === '' ? 0 : path.length; length > 0; length--) {
      const joined = path.slice(0, length).join('\0');
      if (!outline.keys.has(joined)) outline.keys.set(joined, at + head.length - head.trimStart().length);
    }
  };
  enterLine(0);
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [found] = match;
    if (found === '\n') enterLine(token.lastIndex);
    else if (found === '#') token.lastIndex = lineEndAt(text, token.lastIndex);
    else {
      const end = stringEnd(text, token.lastIndex, found);
      outline.strings.push({ quote: found, start: token.lastIndex, end });
      token.lastIndex = text[end] === '\n' ? end : Math.min(text.length, end + found.length);
    }
  }
  return outline;
}

function splitKey(dotted: string): string[] {
  return [...dotted.matchAll(/"([^"]*)"|'([^']*)'|[^\s."']+/g)].map((part) => part[1] ?? part[2] ?? part[0]);
}

function stringEnd(text: string, start: number, quote: string): number {
  if (quote.length === 1) {
    let at = start;
    while (at < text.length && text[at] !== quote && text[at] !== '\n')
      at += quote === '"' && text[at] === '\\' ? 2 : 1;
    return Math.min(at, text.length);
  }
  for (let at = text.indexOf(quote, start); at !== -1; at = text.indexOf(quote, at + 1)) {
    let backslashes = 0;
    while (quote[0] === '"' && text[at - backslashes - 1] === '\\') backslashes++;
    // A block may end in quotes of its own, so its closer is the last three.
    if (backslashes % 2 === 0 && text[at + quote.length] !== quote[0]) return at;
  }
  return text.length;
}

export function tomlLocator(text: string): Locator {
  const outline = once(() => outlineToml(text));
  return (path, word) => {
    const keys = path.filter((key) => typeof key === 'string');
    for (let length = keys.length; length > 0; length--) {
      const at = outline().keys.get(keys.slice(0, length).join('\0'));
      if (at === undefined) continue;
      // What is left of the path lies in an inline table.
      const inner = word ?? keys.slice(length).at(-1) ?? '';
      return Math.max(at, findWord(text, inner, at, lineEndAt(text, at)));
    }
    return 0;
  };
}
