import { matchesWildcard as matches } from '../../guard/wildcard.js';

/** The patterns of permission rules: `*` is any text, `?` is any one character, and a last ` *` may match nothing. */
export function matchesWildcard(pattern: string, text: string): boolean {
  return matches(pattern, text) || (pattern.endsWith(' *') && matches(pattern.slice(0, -2), text));
}

export function hasWildcard(pattern: string): boolean {
  return /[*?]/.test(pattern);
}

/** No tool name, command or path is empty, so `?*` matches as much as `*`. */
export function matchesEverything(pattern: string): boolean {
  return pattern.includes('*') && /^\??$/.test(pattern.replaceAll('*', ''));
}

/** Whether some text matches both patterns. */
export function wildcardsOverlap(a: string, b: string): boolean {
  // Whether a text can match both what has been read of `a` and the first characters of `b`, by their number.
  let before: boolean[] = [];
  for (let i = 0; i <= a.length; i++) {
    const row: boolean[] = [];
    for (let j = 0; j <= b.length; j++) {
      const [x, y] = [a[i - 1], b[j - 1]];
      if (x === '*' || y === '*') row.push(before[j] === true || row[j - 1] === true);
      else row.push(i + j === 0 || (before[j - 1] === true && (x === y || x === '?' || y === '?')));
    }
    before = row;
  }
  return before[b.length] === true;
}
