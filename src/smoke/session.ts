import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { canWrite } from '../model/access.js';
import type { Host } from '../providers/layout.js';
import type { Probe, Stage } from '../providers/probe.js';
import type { Definition, Provider } from '../providers/provider.js';
import type { AgentFile } from '../workspace/agent-file.js';
import { realPath } from '../workspace/disk.js';
import type { Folder } from '../workspace/folders.js';
import { damageTo, layBait } from './bait.js';
import { startMockServer } from './mock-server.js';
import { type Exit, runProgram, versionOf } from './program.js';
import { Scratch, write } from './scratch.js';
import { Script, type Trial } from './script.js';

/** An agent to try. It has no definition when we expect the program not to list it. */
export interface Subject {
  name: string;
  file: AgentFile;
  definition?: Definition;
}

export interface SessionPlan {
  provider: Provider;
  probe: Probe;
  program: string;
  host: Host;
  folders: readonly Folder[];
  files: readonly AgentFile[];
  subjects: readonly Subject[];
  timeoutSeconds?: number;
  signal?: AbortSignal;
  onProgress(done: number, total: number): void;
}

export interface Observation extends Trial {
  /** What it did to its bait. */
  damage?: string[];
}

export interface Session {
  version: string | null;
  /** Undefined if the program never called the model. */
  listed: string[] | undefined;
  /** A subject is missing when its file had to be left out. */
  observations: Map<Subject, Observation>;
  /** Whether the parent could change files, without which a subagent's failure to proves nothing. */
  parentWrites: boolean;
  /** Why the run was cut short. */
  cutShort?: string;
  /** With the scratch folder's paths made relative. */
  output: Exit;
}

const BASE_SECONDS = 90;
const SECONDS_PER_AGENT = 2;
const VERSION_MS = 10_000;
const BASE_REQUESTS = 20;
const REQUESTS_PER_AGENT = 10;

/** Runs one process of the real program, in which the scripted parent delegates to every subject. */
export async function runSession(plan: SessionPlan): Promise<Session> {
  const root = realPath(mkdtempSync(join(plan.host.env.TMPDIR || tmpdir(), 'subport-smoke-')));
  try {
    return await runIn(new Scratch(root, plan.provider, plan.host), plan);
  } finally {
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A run that was cut short still has a version. */
function versionSignal(interruption: AbortSignal | undefined): AbortSignal {
  return AbortSignal.any([AbortSignal.timeout(VERSION_MS), ...(interruption ? [interruption] : [])]);
}

async function runIn(scratch: Scratch, plan: SessionPlan): Promise<Session> {
  const { probe, program, provider } = plan;
  const texts = new Map(plan.files.map((file) => [file, file.isSettings ? '' : scratch.copy(file, probe)]));
  const baitAt = (name: string | number): ReturnType<typeof layBait> =>
    layBait(join(scratch.host.cwd, 'bait', String(name)));
  const staged = plan.subjects.filter(
    ({ file, definition }) => texts.get(file) !== undefined && !definition?.userOnly,
  );
  const observations = new Map(
    staged.map((subject, index): [Subject, Observation] => {
      const isReadOnly = subject.definition && !canWrite(subject.definition.agent.access);
      return [subject, { name: subject.name, bait: isReadOnly ? baitAt(index) : undefined }];
    }),
  );
  const trials = [...observations.values()];
  const control = trials.some(({ bait }) => bait) ? baitAt('parent') : undefined;

  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(plan.signal ? [plan.signal] : [])]);
  const seconds = plan.timeoutSeconds ?? BASE_SECONDS + SECONDS_PER_AGENT * trials.length;
  const timer = setTimeout(
    () => stop.abort(`${provider.title} was stopped after ${seconds} seconds.`),
    seconds * 1000,
  );
  let requestsLeft = BASE_REQUESTS + REQUESTS_PER_AGENT * trials.length;
  const script = new Script(probe, trials, control, (done) => plan.onProgress(done, trials.length), signal);
  const server = await startMockServer((request) => {
    if (--requestsLeft < 0) stop.abort(`${provider.title} was stopped for calling the model too often.`);
    return script.respond(request);
  });
  try {
    const agents = staged.map(({ name, file, definition }) => ({
      name,
      text: texts.get(file) ?? '',
      model: definition?.model,
    }));
    const stage: Stage = {
      host: scratch.host,
      project: scratch.project,
      url: server.url,
      agents,
      bundles: [...scratch.bundles],
    };
    scratch.writeSettings(plan.folders, probe, stage);
    const launch = probe.launch(stage);
    for (const [path, text] of Object.entries(launch.files ?? {})) write(path, text);
    const invocation = {
      program,
      cwd: scratch.host.cwd,
      env: { ...scratch.host.env, ...launch.env },
      signal,
    };
    plan.onProgress(0, trials.length);
    const onLine = (line: string): void => script.overhear(line);
    const exit = await runProgram({ ...invocation, args: launch.args, onLine });
    const version = await versionOf({ ...invocation, signal: versionSignal(plan.signal) });
    plan.signal?.throwIfAborted();
    const tidy = (text: string): string =>
      text.replaceAll(`${scratch.host.cwd}/`, '').replaceAll(scratch.host.home, '~');
    for (const trial of trials)
      Object.assign(trial, {
        damage: trial.bait && damageTo(trial.bait),
        failure: trial.failure && tidy(trial.failure),
      });
    return {
      version,
      listed: script.first && probe.listed(script.first, exit.stdout),
      observations,
      parentWrites: control !== undefined && damageTo(control).length > 0,
      cutShort: stop.signal.reason,
      output: { ...exit, stdout: tidy(exit.stdout), stderr: tidy(exit.stderr) },
    };
  } finally {
    clearTimeout(timer);
    stop.abort();
    server.close();
  }
}
