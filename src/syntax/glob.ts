import { loadPicomatch } from './parsers.js';

/** Matches text that equals one of the patterns, or that one of them matches as a glob. */
export function matcher(patterns: readonly string[] = []): (text: string) => boolean {
  const exact = new Set(patterns);
  const globs = patterns.filter((pattern) => /[*?[{]/.test(pattern));
  const matchesGlob = globs.length > 0 ? loadPicomatch()(globs, { dot: true, nonegate: true }) : () => false;
  return (text) => exact.has(text) || exact.has('*') || matchesGlob(text);
}

/** The pattern that matches this text alone, so that an agent named `*` cannot stand for all. */
export function literally(text: string): string {
  return /[*?[{]/.test(text) ? text.replace(/[^\w\s-]/g, '\\$&') : text;
}
