import { type Fields, valueAt } from '../../model/values.js';
import { code } from '../../model/words.js';
import type { KeyPath } from '../../syntax/positions.js';
import type { Findings, Fix } from './findings.js';
import { nearest, respelt } from './spelling.js';

export const ALLOW_KEYS = ['tools', 'tool', 'allowed-tools', 'allow-tools', 'allowed-tool', 'enabled-tools'];
export const DENY_KEYS = [
  ...['disallowed-tools', 'disallowed-tool', 'disallow-tools', 'denied-tools', 'deny-tools'],
  ...['disabled-tools', 'blocked-tools', 'exclude-tools', 'excluded-tools'],
];

export type KeyAdvice = { meant: string; remedy?: undefined } | { meant?: undefined; remedy: string };

interface UnknownKey {
  path: KeyPath;
  /** The map that holds the key. */
  holder: Fields;
  known: readonly string[];
  advice?: KeyAdvice;
}

export function rejectKey(unknown: UnknownKey, findings: Findings): void {
  if (findings.isFull('rejected-key')) return;
  const { path } = unknown;
  const { remedy, fix } = adviseOnKey(unknown, findings);
  findings.skip('rejected-key', path, `it does not accept the key ${code(String(path.at(-1)))}`, remedy, fix);
}

/** For programs that pass over keys they do not know. */
export function reportUnknownKeys(
  data: Fields,
  known: readonly string[],
  findings: Findings,
  within: KeyPath = [],
): void {
  for (const key of Object.keys(data)) {
    if (known.includes(key) || findings.isFull('unknown-key')) continue;
    const { remedy, fix } = adviseOnKey({ path: [...within, key], holder: data, known }, findings);
    findings.add(
      'unknown-key',
      [...within, key],
      `${findings.program} ignores the key ${code(key)}.`,
      remedy,
      fix,
    );
  }
}

function adviseOnKey(
  { path, holder, known, advice }: UnknownKey,
  findings: Findings,
): { remedy: string; fix?: Fix } {
  if (advice?.remedy !== undefined) return advice;
  const key = String(path.at(-1));
  const meansTools = known.includes('tools') && respelt(key, ALLOW_KEYS) !== undefined;
  const meant = advice?.meant ?? (meansTools ? 'tools' : respelt(key, known));
  if (meant !== undefined) return renaming(path, meant, holder, findings);
  const guess = nearest(key, known);
  return {
    remedy: guess === undefined ? 'Remove it, or keep it as a comment.' : `Did you mean ${code(guess)}?`,
  };
}

export function renaming(
  path: KeyPath,
  meant: string,
  holder: Fields,
  findings: Findings,
): { remedy: string; fix?: Fix } {
  if (valueAt(holder, meant) !== undefined) return { remedy: `Merge it into ${code(meant)}.` };
  return { remedy: `Rename it to ${code(meant)}.`, fix: findings.swap(path, String(path.at(-1)), meant) };
}
