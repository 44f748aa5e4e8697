import { type Finding, fullMessage, messageWithLine } from '../model/finding.js';
import type { AgentResult } from '../model/reports.js';
import { unique } from '../model/values.js';
import type { Definition, PendingApproval } from '../providers/provider.js';
import { brokenGuard } from '../providers/rules/broken-guard.js';
import type { AgentFile } from '../workspace/agent-file.js';
import type { GuardStatus } from '../workspace/guard-state.js';
import type { Managed } from './managed.js';

type FaultState = 'skipped' | 'cannot start' | 'shadowed' | 'disabled in settings';
type DriftState = 'stale' | 'edited' | 'held back' | 'not installed';
type GuardTroubleState = 'guard waiting' | 'guard broken';

export interface AgentProblem {
  /** Omitted for a remark on an agent that works. */
  state?: FaultState | DriftState | PendingApproval['state'] | GuardTroubleState | 'works once installed';
  message: string;
}

export const PLUGIN_SOURCE: AgentProblem = {
  state: 'works once installed',
  message: "It is in a plugin's source, so the program offers it only where that plugin is installed.",
};

export function driftOf({ result, installed, isEdited, sourceProblem }: Managed): AgentProblem | undefined {
  if (isEdited)
    return {
      state: 'edited',
      message:
        'It was edited after it was installed. `subport adopt FILE` moves the edit into the source, and `subport install --force` discards it.',
    };
  if (result.status === 'unchanged')
    return sourceProblem === undefined
      ? undefined
      : { message: `Its source cannot be read: ${sourceProblem}` };
  const message = reasonIn(result) ?? 'Its source has changed. Run `subport install`.';
  return { state: installed ? 'stale' : undefined, message };
}

/** A finding's line number means nothing without the file that it lies in. */
export function reasonIn({ rule, source, message }: AgentResult): string | undefined {
  return rule === undefined ? message : `${source}: ${message}`;
}

export function faultOf(
  file: AgentFile,
  definition: Definition | undefined,
  isRivalWaiting: boolean,
): AgentProblem | undefined {
  const { findings } = file;
  const skip = findings.withEffect('halts', 'skips');
  if (skip)
    return skip.rule === 'disabled' ? disabledBy(skip) : { state: 'skipped', message: messageWithLine(skip) };
  const clash =
    definition &&
    file.shadowed.includes(definition) &&
    findings.list.find(({ rule }) => rule === 'duplicate-name' || rule === 'shadowed-name');
  if (clash && !isRivalWaiting) return { state: 'shadowed', message: fullMessage(clash) };
  const failure = findings.withEffect('fails');
  if (failure?.rule === 'denied-by-settings') return disabledBy(failure);
  if (failure) return { state: 'cannot start', message: messageWithLine(failure) };
  // A borrowed file is explained from its owner's side.
  const ignoredLimit = file.folder?.borrowed ? undefined : findings.withEffect('ignores-restriction');
  return ignoredLimit && { message: messageWithLine(ignoredLimit) };
}

/** With no line, which a reader would look for in the settings file that the message names. */
function disabledBy(finding: Finding): AgentProblem {
  return { state: 'disabled in settings', message: fullMessage(finding) };
}

export function guardProblem(guard: GuardStatus): AgentProblem | undefined {
  if (guard.state === 'active') return undefined;
  return guard.state === 'waiting'
    ? { state: 'guard waiting', message: guard.step }
    : { state: 'guard broken', message: fullMessage({ problem: brokenGuard(guard), program: '' }) };
}

export function describe(problems: readonly AgentProblem[]): { states: string[]; messages: string[] } {
  const states = problems.flatMap(({ state }) => state ?? []);
  return {
    states: states.length > 0 ? states : ['works'],
    messages: unique(problems.map(({ message }) => message)),
  };
}
