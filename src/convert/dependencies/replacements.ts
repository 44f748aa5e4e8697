import { unique } from '../../model/values.js';
import type { Provider } from '../../providers/provider.js';
import type { Config } from '../../workspace/config.js';

type Replacer = (text: string) => { text: string; replaced: string[] };

/** Matches any of the texts, the longest first, but never within a longer word. */
export function anyOf(texts: readonly string[]): string {
  const bounded = (text: string): string =>
    `${/^\w/.test(text) ? '\\b' : ''}${text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}${/\w$/.test(text) ? '\\b' : ''}`;
  return texts
    .toSorted((a, b) => b.length - a.length)
    .map(bounded)
    .join('|');
}

/** Undefined if the config has no replacements for this target. Replaced text is not replaced again. */
export function replacerFor({ id }: Provider, config: Config): Replacer | undefined {
  const replacements = config.replacements?.[id];
  return replacements && replacerOf(new Map(Object.entries(replacements)));
}

/** The reverse, which is a guess: two texts may have one replacement. */
export function reverseReplacerFor({ id }: Provider, config: Config): (text: string) => string {
  const pairs = Object.entries(config.replacements?.[id] ?? {}).filter(([, to]) => to !== '');
  const replacer = replacerOf(new Map(pairs.map(([from, to]) => [to, from])));
  return (text) => replacer?.(text).text ?? text;
}

function replacerOf(replacements: ReadonlyMap<string, string>): Replacer | undefined {
  if (replacements.size === 0) return undefined;
  const pattern = new RegExp(anyOf([...replacements.keys()]), 'g');
  return (text) => ({
    text: text.replace(pattern, (found) => replacements.get(found) ?? found),
    replaced: unique(text.match(pattern) ?? []),
  });
}
