import { type Effect, type ProgramProblem, type Severity, wordingOf } from './rule.js';

export const VERDICTS = ['loads', 'fails', 'shadowed', 'skipped'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** UTF-16 offsets into a text, from `start` up to `end`. */
export interface Range {
  start: number;
  end: number;
}

/** Replaces a range with `text`. */
export interface Edit extends Range {
  text: string;
}

/** Lines and columns start at 1, and columns count UTF-16 units, as editors do. The end is exclusive. */
export interface Position {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** The first line of a range, cut down around it. The range starts at `caret`, and takes `length` of this text. */
export interface Excerpt {
  text: string;
  caret: number;
  length: number;
}

/** A problem and its place. It holds no part of the file's text but its own copies, so the text can be freed. */
export interface Finding extends ProgramProblem, Position {
  /** The id of the problem's rule. */
  rule: string;
  severity: Severity;
  effect: Effect | undefined;
  /** The key that it is about. Empty if there is none. */
  keyPath: readonly PropertyKey[];
  excerpt: Excerpt | undefined;
  /** Its fix, by offsets into the text that was read. Empty if there is none. */
  edits: Edit[];
}

export function fullMessage(finding: ProgramProblem): string {
  const { message, remedy } = wordingOf(finding);
  return `${message} ${remedy}`;
}

/** For a report that has no column for the line. A problem with a file as a whole stands at line 1, and gets none. */
export function messageWithLine(finding: Finding): string {
  return finding.line > 1 ? `Line ${finding.line}: ${fullMessage(finding)}` : fullMessage(finding);
}
