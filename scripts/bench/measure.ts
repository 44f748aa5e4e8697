import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Contender {
  label: string;
  /** Arguments to the Node that runs this script. */
  args: string[];
  cwd: string;
  reset?(): void;
  /** Whether it did the whole job. A run that did not stops the benchmark. */
  didAll(output: string): boolean;
}

export interface Measurement {
  label: string;
  milliseconds: number;
  megabytes: number;
}

const REPORT_MEMORY =
  "process.on('exit', () => require('node:fs').writeFileSync(process.env.PEAK_FILE, String(process.resourceUsage().maxRSS)));";

function runOnce(
  { label, args, cwd, reset, didAll }: Contender,
  scratch: string,
  preload: string[] = [],
): number {
  reset?.();
  const log = join(scratch, 'output.log');
  const descriptor = openSync(log, 'w');
  const env = {
    PATH: process.env.PATH,
    HOME: scratch,
    TMPDIR: scratch,
    NO_UPDATE_NOTIFIER: '1',
    NO_COLOR: '1',
    PEAK_FILE: join(scratch, 'peak'),
  };
  const start = performance.now();
  spawnSync(process.execPath, [...preload, ...args], { cwd, env, stdio: ['ignore', descriptor, descriptor] });
  const elapsed = performance.now() - start;
  closeSync(descriptor);
  const output = readFileSync(log, 'utf8');
  if (!didAll(output)) throw new Error(`${label} did not do the whole job:\n${output.slice(-2000)}`);
  return elapsed;
}

/** Median wall time of interleaved runs, after one run each that warms the caches and records peak memory. */
export function measure(contenders: readonly Contender[], runs: number, scratch: string): Measurement[] {
  const hook = join(scratch, 'peak.cjs');
  writeFileSync(hook, REPORT_MEMORY);
  const peaks = contenders.map((contender) => {
    runOnce(contender, scratch, ['--require', hook]);
    return Number(readFileSync(join(scratch, 'peak'), 'utf8')) / 1024;
  });
  const rounds = Array.from({ length: runs }, () =>
    contenders.map((contender) => runOnce(contender, scratch)),
  );
  return contenders.map(({ label }, index) => {
    const times = rounds.map((round) => round[index]).sort((a, b) => a - b);
    return { label, milliseconds: times[runs >> 1], megabytes: peaks[index] };
  });
}
