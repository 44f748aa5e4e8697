import { groupBy, unique } from '../../model/values.js';

/** What every text that a wildcard pattern matches starts with. A last ` *` may match nothing, so its space is no part. */
export function literalStart(pattern: string): string {
  return pattern.split(/ ?\*|\?/, 1)[0] ?? '';
}

/**
 * Finds the items whose patterns could match a text, by how they start and in no set order. Trying every pattern of one
 * long list on every entry of another would take quadratic time.
 */
export function patternIndex<T>(items: readonly T[], patternOf: (item: T) => string): (text: string) => T[] {
  const byStart = groupBy(items, (item) => literalStart(patternOf(item)));
  const lengths = unique([...byStart.keys()].map(({ length }) => length));
  return (text) =>
    lengths.flatMap((length) => (length <= text.length && byStart.get(text.slice(0, length))) || []);
}
