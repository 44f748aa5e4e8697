export const SMOKE_STATUSES = ['passed', 'failed', 'unavailable'] as const;

export interface SmokeCheck {
  /** `program`, `loads`, `starts`, `prompt`, `tools`, `model`, `isolation`, `prediction` or `live`. */
  check: string;
  passed: boolean;
  message: string;
  /** The check did not pass, but that does not fail the agent. */
  warning?: true;
}

export interface SmokeResult {
  agent: string;
  provider: string;
  providerVersion: string | null;
  path: string;
  status: (typeof SMOKE_STATUSES)[number];
  /** The tools that the model was really offered. */
  tools: string[];
  /** The model that was really requested. */
  model: string | null;
  checks: SmokeCheck[];
  /** What the definition holds that the run did not start or fetch. */
  unexercised: string[];
  /** What the agent said in a live run. */
  answer?: string;
}

export interface SmokeReport {
  version: 1;
  results: SmokeResult[];
}
