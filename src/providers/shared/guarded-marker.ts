import { guardedMarker } from '../../guard/data.js';
import { indexByRare } from '../../model/text.js';

export function hasGuardedMarker(text: string, name: string): boolean {
  return indexByRare(text, guardedMarker(name), 'G') !== -1;
}

/** Adds the marker as a line at `offset`, which must be a place where the file's syntax takes a `#` comment. */
export function withGuardedMarker(text: string, name: string, offset: number): string {
  if (hasGuardedMarker(text, name)) return text;
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  return text.slice(0, offset) + guardedMarker(name) + lineEnd + text.slice(offset);
}
