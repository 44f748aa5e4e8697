import { type Cell, displayWidth, type Paint, type Style, table } from './terminal.js';

/** A cell whose parts are joined by spaces, or take a line each where room is short. */
export interface BreakableCell {
  parts: readonly string[];
  style?: Style;
}

type Row = readonly BreakableCell[];

const GAP = 2;
/** Cells up to this width are the last to be broken, so that most rows keep to one line. */
const SHORT_CELL = 24;

/**
 * A table within `columns`, with nothing cut off. It breaks cells first. If that is not enough, it goes on in further
 * tables below, each of which repeats the first `headings` cells of a row.
 */
export function fittedTable(rows: readonly Row[], headings: number, columns: number, paint: Paint): string[] {
  for (const longest of [Infinity, SHORT_CELL, 0]) {
    const lines = rows.flatMap((row) => linesOf(row, longest));
    if (totalOf(widthsOf(lines)) <= columns) return table(lines, paint);
  }
  const widths = widthsOf(rows.flatMap((row) => linesOf(row, SHORT_CELL)));
  const tables: string[][] = [];
  for (let start = headings, end = start + 1; start < widths.length; start = end++) {
    const upTo = <T>(row: readonly T[], stop: number): T[] => [
      ...row.slice(0, headings),
      ...row.slice(start, stop),
    ];
    while (end < widths.length && totalOf(upTo(widths, end + 1)) <= columns) end++;
    const lines = rows.flatMap((row) => linesOf(upTo(row, end), SHORT_CELL));
    tables.push(table(lines, paint));
  }
  return tables.flatMap((lines, index) => (index === 0 ? lines : ['', ...lines]));
}

/** The lines of one row, with each cell broken that is wider than `longest`. */
function linesOf(row: Row, longest: number): Cell[][] {
  const texts = row.map(({ parts }) => (parts.join(' ').length > longest ? parts : [parts.join(' ')]));
  return Array.from({ length: Math.max(...texts.map(({ length }) => length)) }, (_, line) =>
    row.map(({ style }, column): Cell => {
      const text = texts[column]?.[line];
      return text === undefined ? { text: '' } : { text, style };
    }),
  );
}

function widthsOf(lines: readonly Cell[][]): number[] {
  return (lines[0] ?? []).map((_, column) =>
    lines.reduce((most, line) => Math.max(most, displayWidth(line[column]?.text ?? '')), 0),
  );
}

function totalOf(widths: readonly number[]): number {
  return widths.reduce((sum, width) => sum + width + GAP, -GAP);
}
