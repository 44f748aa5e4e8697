import { once } from '../model/values.js';
import { findWord, type Locator, lineEndAt } from './positions.js';

/** A top-level `key: value`. The value runs from `valueStart` up to `end`, over any indented lines. */
export interface YamlEntry {
  key: string;
  start: number;
  valueStart: number;
  end: number;
}

const TOP_LEVEL_KEY = /^(["']?)([^\s"'#:-][^"':]{0,200}?)\1 {0,8}:(?:[ \t]+|$)/;

/** Finds the top-level entries line by line, so it also works on YAML that no parser accepts. */
export function outlineYaml(text: string, start: number, end: number): YamlEntry[] {
  const entries: YamlEntry[] = [];
  for (let at = start; at < end; at = text.indexOf('\n', at) + 1 || end) {
    const lineEnd = Math.min(lineEndAt(text, at), end);
    const line = text.slice(at, lineEnd);
    const [head, , key] = TOP_LEVEL_KEY.exec(line) ?? [];
    const open = entries.at(-1);
    if (head !== undefined && key !== undefined) {
      entries.push({ key, start: at, valueStart: at + head.length, end: lineEnd });
    } else if (open && line.trim() !== '' && !line.startsWith('#')) {
      open.end = lineEnd;
    }
  }
  return entries;
}

const AFTER_KEY = /^["']? *:/;

/** Narrows in on each key of the path in turn, and settles for the last one that it could find. */
export function yamlLocator(text: string, start: number, end: number): Locator {
  const outline = once(() => new Map(outlineYaml(text, start, end).map((entry) => [entry.key, entry])));
  return (path, word) => {
    const [first, ...rest] = path;
    const entry = outline().get(String(first));
    let found = entry?.start;
    let from =
      entry?.valueStart ?? (typeof first === 'number' ? listItemStart(text, start, end, first) : start);
    for (const key of entry ? rest : path) {
      const at = typeof key === 'string' ? findWord(text, key, from, entry?.end ?? end, AFTER_KEY) : -1;
      if (at !== -1) found = from = at;
    }
    const at = word === undefined ? -1 : findWord(text, word, from, entry?.end ?? end);
    return at === -1 ? (found ?? (from === start ? 0 : from)) : at;
  };
}

function listItemStart(text: string, start: number, end: number, index: number): number {
  let at = start - 2;
  for (let item = 0; item <= index; item++) {
    at = text.indexOf('\n-', at + 1);
    if (at === -1 || at >= end) return start;
  }
  return at + 1;
}
