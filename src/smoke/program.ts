import { spawn } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Host } from '../providers/layout.js';
import type { Provider } from '../providers/provider.js';
import { statOf } from '../workspace/disk.js';

export function binVariable({ id }: Provider): string {
  return `SUBPORT_${id.toUpperCase()}_BIN`;
}

export function findProgram(provider: Provider, { env, cwd }: Host): string | undefined {
  const wanted = env[binVariable(provider)] || provider.probe?.command;
  if (!wanted) return undefined;
  const folders = /[\\/]/.test(wanted)
    ? [cwd]
    : (env.PATH ?? '').split(delimiter).filter((folder) => folder !== '');
  return folders.map((folder) => resolve(cwd, folder, wanted)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statOf(path)?.isFile() ?? false;
  } catch {
    return false;
  }
}

/** All that a smoke run inherits. No key, token or proxy of the user's gets through. */
export function scratchEnvironment(host: Host, home: string, temporary: string): Record<string, string> {
  const path = [dirname(process.execPath), host.env.PATH ?? '/usr/bin:/bin'].join(delimiter);
  return {
    PATH: path,
    HOME: home,
    TMPDIR: temporary,
    LANG: 'C.UTF-8',
    TERM: 'dumb',
    NO_COLOR: '1',
    DO_NOT_TRACK: '1',
  };
}

export interface Invocation {
  program: string;
  args: readonly string[];
  cwd: string;
  env: Host['env'];
  signal: AbortSignal;
  onLine?(line: string): void;
}

export interface Exit {
  /** Null when it was killed or never started. */
  code: number | null;
  stdout: string;
  stderr: string;
}

const MOST_OUTPUT = 16 * 1024 * 1024;
/** How long a stray grandchild may hold the pipes open after the program has gone. */
const DRAIN_MS = 500;

/** Runs a program in a process group of its own, and ends the whole group when it exits or `signal` aborts. */
export function runProgram({ program, args, cwd, env, signal, onLine }: Invocation): Promise<Exit> {
  return new Promise((done) => {
    const exit: Exit = { code: null, stdout: '', stderr: '' };
    const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'], detached: true });
    const killGroup = (): void => {
      try {
        if (child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
      } catch {
        // The group has already ended.
      }
    };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        if (exit[stream].length < MOST_OUTPUT) exit[stream] += text;
      });
    }
    if (onLine) createInterface({ input: child.stdout }).on('line', onLine);
    signal.addEventListener('abort', killGroup);
    if (signal.aborted) killGroup();
    child.on('error', (error) => {
      exit.stderr += error.message;
    });
    child.on('exit', (code) => {
      exit.code = code;
      killGroup();
      setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), DRAIN_MS).unref();
    });
    child.on('close', () => {
      signal.removeEventListener('abort', killGroup);
      done(exit);
    });
  });
}

export async function versionOf(invocation: Omit<Invocation, 'args'>): Promise<string | null> {
  const { stdout } = await runProgram({ ...invocation, args: ['--version'] });
  return /\d+\.\d+\.\d+(?:-[\w.]*\w)?/.exec(stdout)?.[0] ?? null;
}
