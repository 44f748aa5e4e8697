import type { Sample } from '../provider.js';

/** A key that only this provider has, or a pattern that a key's value matches in its files. */
export type Clues = Record<string, true | RegExp>;

/** Scores in twos, which leaves room for a faint hint of one. */
export function scoreClues(sample: Sample, clues: Clues): number {
  const matching = Object.entries(clues).filter(([key, clue]) => {
    const value = sample.values.get(key);
    return value !== undefined && (clue === true || clue.test(value.replace(/["']/g, '')));
  });
  return 2 * matching.length;
}
