import type { Edit } from '../model/finding.js';

export function lineEndingOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

/** An edit whose new lines end the way that the file's do. */
export function replaceRange(text: string, start: number, end: number, replacement: string): Edit {
  return { start, end, text: replacement.replace(/\r?\n/g, lineEndingOf(text)) };
}

/** Applies the edits in order of position. One that overlaps an earlier one is left out. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const parts: string[] = [];
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < done) continue;
    parts.push(text.slice(done, edit.start), edit.text);
    done = edit.end;
  }
  return parts.join('') + text.slice(done);
}
