import { gains } from '../model/access.js';
import { type Agent, declaredAccess } from '../model/agent.js';
import { isLoss } from '../model/change.js';
import { change, type FieldChange } from '../model/change-kinds.js';
import type { Finding } from '../model/finding.js';
import type { Provider } from '../providers/provider.js';
import type { ConversionPolicy } from './policy.js';

// Changes that a comparison of the agent before and after cannot show.

/**
 * Turns the target's findings on the converted file into changes: a name that replaces a built-in, or an ignored field.
 */
export function changesFromFindings(
  agent: Agent,
  name: string,
  findings: readonly Finding[],
  target: Provider,
  { plugin }: ConversionPolicy,
): FieldChange[] {
  if (agent.origin === target.id && plugin === undefined) return [];
  const own = agent.native[target.id] ?? {};
  return findings.flatMap(({ rule, keyPath, problem }): FieldChange[] => {
    if (rule === 'replaces-built-in') return [change('name', 'replaces-built-in', { name })];
    const field = String(keyPath[0]);
    const isIgnored = rule === 'unknown-key' || rule === 'ignored-key' || rule === 'ignored-value';
    return isIgnored && Object.hasOwn(own, field) ? [change(field, 'ignored-by-target', { problem })] : [];
  });
}

/** `findings` are those of the new file. */
export function copiedSecrets(findings: readonly Finding[]): FieldChange[] {
  const found = findings.find(({ rule }) => rule === 'literal-secret');
  return found ? [change(String(found.keyPath[0] ?? 'mcpServers'), 'secret-copied')] : [];
}

export function unenforcedLimits(findings: readonly Finding[]): FieldChange[] {
  return findings
    .filter(({ rule }) => rule === 'unenforced-limit')
    .map(({ keyPath, problem }) => change(String(keyPath[0] ?? 'tools'), 'not-enforced', { problem }));
}

export function overrideGains(source: Agent, overridden: Agent): FieldChange[] {
  const powers =
    source.access === overridden.access ? [] : gains(declaredAccess(source), declaredAccess(overridden));
  return powers.length > 0 ? [change('tools', 'override-adds', { powers })] : [];
}

/** Whether an explanation makes the compared change needless. A separate loss is still reported. */
export function supersedes(explanation: FieldChange, compared: FieldChange): boolean {
  if (explanation.field !== compared.field) return false;
  if (compared.kind === 'not-carried' && explanation.kind === 'restriction-lost') return true;
  if (explanation.kind === 'limits-stated') return !isLoss(compared);
  return explanation.field === 'prompt' || explanation.status === 'dropped' || !isLoss(compared);
}
