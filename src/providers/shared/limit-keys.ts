import { type Fields, omit } from '../../model/values.js';
import { code } from '../../model/words.js';
import type { Findings } from './findings.js';
import { nearest, respelt } from './spelling.js';
import { ALLOW_KEYS, DENY_KEYS, renaming, reportUnknownKeys } from './unknown-keys.js';

/** How a provider limits an agent's tools. */
export interface LimitKeys {
  allowKey?: string;
  denyKey?: string;
  /** A read-only agent, in this provider's terms. */
  example: string;
}

export interface AccessSummary {
  /** An allow list is in force. */
  isListed: boolean;
  canWrite: boolean;
}

const OTHER_LIMITS = ['readonly', 'permission', 'permissions', 'sandbox-mode', 'deny'];

/**
 * Reports the keys that a program passes over. One that was meant as a limit is an error if the agent can write.
 * `access` is undefined for a file that does not load.
 */
export function checkKeys(
  data: Fields,
  known: readonly string[],
  access: AccessSummary | undefined,
  limits: LimitKeys,
  findings: Findings,
): void {
  const unknown = Object.keys(data).filter((key) => !known.includes(key));
  const voided = access?.canWrite
    ? unknown.filter((key) => reportVoidedLimit(key, data, known, access, limits, findings))
    : [];
  if (unknown.length > 0) reportUnknownKeys(omit(data, voided), known, findings);
}

function reportVoidedLimit(
  key: string,
  data: Fields,
  known: readonly string[],
  { isListed }: AccessSummary,
  limits: LimitKeys,
  findings: Findings,
): boolean {
  if (findings.isFull('misspelt-tools-key')) return false;
  const resembles = nearest(key, [...ALLOW_KEYS, ...DENY_KEYS]) ?? '';
  const denies = DENY_KEYS.includes(resembles);
  const allows = ALLOW_KEYS.includes(resembles);
  if (!denies && (isListed || !(allows || isOtherLimit(key, data[key])))) return false;
  const meant = denies ? limits.denyKey : allows ? limits.allowKey : respelt(key.replace(/s$/, ''), known);
  const outcome = isListed
    ? 'keeps the tools named there'
    : 'gets every tool, and can write and run commands';
  const message = `${findings.program} ignores ${code(key)}, so the agent ${outcome}.`;
  const { remedy, fix } =
    meant === undefined
      ? { remedy: `Limit it as in ${code(limits.example)}.`, fix: undefined }
      : renaming([key], meant, data, findings);
  findings.add('misspelt-tools-key', [key], message, remedy, fix);
  return true;
}

function isOtherLimit(key: string, value: unknown): boolean {
  const kind = respelt(key, OTHER_LIMITS);
  if (kind === 'readonly') return value === true || value === 'true';
  return kind !== undefined && /deny|read-only/.test(`${key}${JSON.stringify(value)}`);
}
