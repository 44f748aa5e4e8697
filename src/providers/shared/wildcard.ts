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
