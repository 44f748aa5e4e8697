import type { SyntaxFault } from './parsed.js';

/** Keyed by the text at the fault. Most come from copying a file out of a web page or a chat. */
const SLIPS: [RegExp, string][] = [
  [/^\r(?!\n)/, 'Save it with LF or CRLF line ends.'],
  [/^[\u00a0\u3000]/, 'Put an ordinary space here: this one only looks like it.'],
  [/^```/, 'Delete the Markdown code fence around the text.'],
  [/^[“”‘’]/, 'Use straight quotes in place of curly ones.'],
];

export function isBadEscape({ reason }: SyntaxFault): boolean {
  return reason.includes('escape');
}

export function tomlRemedy(text: string, fault: SyntaxFault): string {
  if (isBadEscape(fault)) return "Double each backslash, or quote the text with `'''`.";
  const slip = SLIPS.find(([pattern]) => pattern.test(text.slice(fault.offset)));
  return slip?.[1] ?? "Write `key = \"text\"` lines, and put text with quotes or line breaks between `'''`.";
}
