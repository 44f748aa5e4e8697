import { groupBy, unique } from '../../model/values.js';

/** What every text that a wildcard pattern matches starts with. A last ` *` may match nothing, so its space is no part. */
export function literalStart(pattern: string): string {
  return pattern.split(/ ?\*|\?/, 1)[0] ?? '';
}

/**
 * Finds, in their order, the items whose patterns start as a text does, and so could match it. Trying every pattern of
 * one long list on every entry of another would take quadratic time.
 */
export function patternIndex<T>(items: readonly T[], patternOf: (item: T) => string): (text: string) => T[] {
  const byStart = groupBy(items.entries(), ([, item]) => literalStart(patternOf(item)));
  const lengths = unique([...byStart.keys()].map(({ length }) => length));
  return (text) =>
    lengths
      .flatMap((length) => (length <= text.length && byStart.get(text.slice(0, length))) || [])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
}

/**
 * By the `literalStart` of each of `patterns`, the items that may match a text that it does, in their order. Two
 * patterns are certain to match different texts if they differ before the first wildcard of either.
 */
export function overlapsByStart<T>(
  patterns: readonly string[],
  items: readonly T[],
  patternOf: (item: T) => string,
): Map<string, T[]> {
  const starts = unique(patterns.map(literalStart));
  const entries = [...items.entries()];
  const startsBefore = patternIndex(starts, String);
  const shorter = patternIndex(entries, ([, item]) => patternOf(item));
  const found = new Map(starts.map((start) => [start, new Set(shorter(start))]));
  for (const entry of entries)
    for (const start of startsBefore(literalStart(patternOf(entry[1])))) found.get(start)?.add(entry);
  return new Map(
    [...found].map(([start, set]) => [start, [...set].sort(([a], [b]) => a - b).map(([, item]) => item)]),
  );
}
