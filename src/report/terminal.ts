import { maskSecrets, maskValue } from '../model/secrets.js';
import { unicodeEscape } from '../syntax/yaml-write.js';

const STYLES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  blue: [34, 39],
} as const;

export type Style = keyof typeof STYLES;

/** The width of a table where that of the terminal is not known. */
export const DEFAULT_COLUMNS = 100;

/** Styles text for a terminal. The text is made harmless first, so users' words can go straight in. */
export type Paint = (text: string, style?: Style) => string;

/** Control characters, and those that reorder or break the text around them. */
const UNPRINTABLE = /[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** One line that neither a terminal nor a CI runner takes for a command, and that gives no secret away. */
export function printable(text: string): string {
  return maskSecrets(text)
    .replace(UNPRINTABLE, unicodeEscape)
    .replace(/^(\s*):(?=:)/, '$1\\:')
    .replaceAll('##[', '##\\[');
}

/** What goes to stderr when a command cannot run. */
export function errorText(message: string): string {
  return `subport: ${message.split('\n').map(printable).join('\n')}\n`;
}

export function painter(colour: boolean): Paint {
  return (text, style) =>
    colour && style
      ? `\x1b[${STYLES[style][0]}m${printable(text)}\x1b[${STYLES[style][1]}m`
      : printable(text);
}

export function paintDiff(diff: string, paint: Paint): string[] {
  // A secret can lie on the line after its key, so the diff is masked whole.
  return maskSecrets(diff)
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => paint(line, diffLineStyle(line)));
}

function diffLineStyle(line: string): Style | undefined {
  if (/^(?:\+\+\+|---) [ab/]|^@@/.test(line)) return 'dim';
  if (line.startsWith('+')) return 'green';
  return line.startsWith('-') ? 'red' : undefined;
}

/** How many columns of a terminal the text takes once it is printable. */
export function displayWidth(text: string): number {
  const shown = printable(text);
  if (/^[ -~]*$/.test(shown)) return shown.length;
  const wide = /[\p{Emoji_Presentation}\p{Ideographic}\u3000-\u30ff\uac00-\ud7a3\uff01-\uff60]/gu;
  return [...shown.replace(/[\p{Mn}\p{Cf}]/gu, '').replace(wide, '  ')].length;
}

export interface Cell {
  text: string;
  style?: Style;
}

export function table(rows: readonly Cell[][], paint: Paint): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, { text }] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, displayWidth(text));
  const pad = ({ text, style }: Cell, column: number): string =>
    paint(text, style) + ' '.repeat((widths[column] ?? 0) - displayWidth(text));
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

const SCREEN_LINES = 24;

/** A report that does not fit must open with what matters most. */
export function fitsScreen(blocks: readonly (readonly string[])[]): boolean {
  return blocks.reduce((sum, lines) => sum + (lines.length > 0 ? lines.length + 1 : 0), 0) <= SCREEN_LINES;
}

/** Joins blocks of lines with a blank line between them. */
export function paragraphs(blocks: readonly (readonly string[])[]): string {
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}

export function toJson(value: unknown): string {
  const json = JSON.stringify(value, maskValue, 2).replace(
    /[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]|#(?=#\[)/g,
    unicodeEscape,
  );
  return `${json}\n`;
}
