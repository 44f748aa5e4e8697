import type { RuleId } from '../model/rules.js';

export interface RuleDoc {
  summary: string;
  consequence: string;
}

export const RULE_DOCS = {} as Record<RuleId, RuleDoc>;
