import type { Effect, RuleId, Severity } from './rules.js';

export const VERDICTS = ['loads', 'fails', 'shadowed', 'skipped'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** Replaces the UTF-16 range from `start` up to `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export interface Finding {
  rule: RuleId;
  severity: Severity;
  effect: Effect | undefined;
  /** What the provider will do, and why. */
  message: string;
  remedy: string;
  line: number;
  column: number;
  /** The offending line, cut down around `caret`. */
  excerpt: { text: string; caret: number } | undefined;
  /** Called only when someone asks, since working out an edit can cost more than finding the fault. */
  fix: (() => Edit[]) | undefined;
}

export function fullMessage(finding: Pick<Finding, 'message' | 'remedy'>): string {
  return `${finding.message} ${finding.remedy}`;
}
