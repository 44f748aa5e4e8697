import { gains } from '../model/access.js';
import { type Agent, declaredAccess } from '../model/agent.js';
import { type Change, isLoss } from '../model/change.js';
import type { Finding } from '../model/finding.js';
import { code, listOf } from '../model/words.js';
import type { Provider } from '../providers/provider.js';

// Changes that a comparison of the agent before and after cannot show.

/** What the target's reader says about a name or a setting that the source's author never saw it judge. */
export function targetRemarks(agent: Agent, findings: readonly Finding[], target: Provider): Change[] {
  if (agent.origin === target.id) return [];
  const keys = Object.keys(agent.native[target.id] ?? {});
  return findings.flatMap(({ rule, message }): Change[] => {
    if (rule === 'replaces-built-in') return [{ field: 'name', status: 'approximated', message }];
    const isIdle = rule === 'unknown-key' || rule === 'ignored-key' || rule === 'ignored-value';
    const field = isIdle ? keys.find((key) => message.includes(code(key))) : undefined;
    return field === undefined ? [] : [{ field, status: 'dropped', message }];
  });
}

export function overrideGains(source: Agent, overridden: Agent): Change[] {
  const gained =
    source.access === overridden.access ? [] : gains(declaredAccess(source), declaredAccess(overridden));
  const message = `The override in subport.yaml adds ${listOf(gained)} access.`;
  return gained.length > 0 ? [{ field: 'tools', status: 'widened', message }] : [];
}

/** Whether a writer's own explanation makes the compared change needless. A separate loss is still told. */
export function supersedes(explanation: Change, compared: Change): boolean {
  if (explanation.field !== compared.field) return false;
  return explanation.field === 'prompt' || explanation.status === 'dropped' || !isLoss(compared);
}
