import { memoisedByIdentity } from '../model/values.js';
import { loadDiff } from './parsers.js';

/** Past this many edits, finding the shortest diff takes quadratic time. */
const MAX_EDITS = 500;

/** A run of lines that differ. */
export interface LineChange {
  /** Where it starts among the new lines, from 0. */
  start: number;
  added: string[];
  removed: string[];
}

export function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

/** Lines that replace others one for one are a change each. */
export function lineChanges(before: string[], after: string[]): LineChange[] {
  const parts = loadDiff().diffArrays(before, after, { maxEditLength: MAX_EDITS });
  if (!parts) return [{ start: 0, added: after, removed: before }];
  const changes: LineChange[] = [];
  let start = 0;
  for (const [index, { added, removed, value }] of parts.entries()) {
    const last = parts[index - 1]?.removed ? changes.at(-1) : undefined;
    if (added && last) last.added = value;
    else if (added || removed)
      changes.push({ start, added: added ? value : [], removed: removed ? value : [] });
    if (!removed) start += value.length;
  }
  return changes.flatMap((change) =>
    change.added.length === change.removed.length
      ? change.added.map((line, offset) => ({
          start: change.start + offset,
          added: [line],
          removed: change.removed.slice(offset, offset + 1),
        }))
      : change,
  );
}

/** The line, from 1, of the first of `words` that a change adds or removes. Otherwise that of the first change. */
export function lineOfChange(changes: readonly LineChange[], words: readonly string[]): number {
  const { text, lineAt } = changedText(changes);
  for (const word of words) {
    const at = word.includes('\n') ? -1 : text.indexOf(word);
    if (at !== -1) return lineAt.get(at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1) ?? 1;
  }
  return (changes[0]?.start ?? 0) + 1;
}

/** The changed lines as one text, which is far quicker to search, with the line to report for each line's offset. */
const changedText = memoisedByIdentity((changes: readonly LineChange[]) => {
  const lineAt = new Map<number, number>();
  let text = '';
  for (const { start, added, removed } of changes) {
    for (const [index, line] of [...added, ...removed].entries()) {
      lineAt.set(text.length, start + (index < added.length ? index : 0) + 1);
      text += `${line}\n`;
    }
  }
  return { text, lineAt };
});
