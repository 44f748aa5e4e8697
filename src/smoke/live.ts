import type { SmokeResult } from '../model/reports.js';
import type { Host } from '../providers/layout.js';
import type { Probe } from '../providers/probe.js';
import { runProgram, versionOf } from './program.js';
import { lastWords } from './program-output.js';
import type { Subject } from './session.js';
import { lintSays, notLoaded } from './verdict.js';

const DEFAULT_SECONDS = 600;

export interface LivePlan {
  probe: Probe;
  program: string;
  host: Host;
  prompt: string;
  timeoutSeconds?: number;
  signal?: AbortSignal;
}

/** Runs one agent in the user's own project, with their login and their quota. */
export async function runLive(
  { name, file, definition }: Subject,
  plan: LivePlan,
): Promise<Partial<SmokeResult>> {
  const { probe, program, host, timeoutSeconds = DEFAULT_SECONDS } = plan;
  // The main agent would answer in a broken agent's place, and that would look like a pass.
  if (!definition) return { checks: [notLoaded(file)] };
  if (file.findings.withEffect('fails'))
    return { checks: [{ check: 'starts', passed: false, message: lintSays(file, 'fails') }] };
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  const invocation = {
    program,
    cwd: host.cwd,
    env: host.env,
    signal: AbortSignal.any([timeout, ...(plan.signal ? [plan.signal] : [])]),
  };
  const providerVersion = await versionOf(invocation);
  const exit = await runProgram({ ...invocation, args: probe.live(name, plan.prompt) });
  plan.signal?.throwIfAborted();
  const answer = exit.stdout.trim();
  const passed = exit.code === 0 && answer !== '';
  const failure = timeout.aborted
    ? `It was stopped after ${timeoutSeconds} seconds.`
    : `It gave no answer. ${lastWords(exit)}`;
  return {
    providerVersion,
    checks: [{ check: 'live', passed, message: passed ? 'It answered.' : failure }],
    ...(passed && { answer }),
  };
}
