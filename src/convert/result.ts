import type { Change } from '../model/change.js';

export const RESULT_STATUSES = ['written', 'unchanged', 'held', 'conflict', 'failed', 'removed'] as const;

/** What happened to one agent for one provider. */
export interface AgentResult {
  agent: string;
  source: string;
  provider: string;
  path: string;
  status: (typeof RESULT_STATUSES)[number];
  changes: Change[];
  /** Why it was not written, or how it was. */
  message?: string;
  /** The lint rule that stopped it. */
  rule?: string;
  /** The converted text, when it was asked for in place of a file. */
  content?: string;
  /** What a dry run would change. */
  diff?: string;
}

export function isProblem({ status }: AgentResult): boolean {
  return status === 'held' || status === 'conflict' || status === 'failed';
}
