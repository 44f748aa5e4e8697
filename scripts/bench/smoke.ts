// Converts a collection and times a smoke run in each pinned program. Usage: npm run bench:smoke -- FOLDER [provider]...
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { convert, smoke } from '../../src/index.js';
import { PINNED, RUNNABLE } from '../../test/support/programs.js';

const [folder, ...named] = process.argv.slice(2);
if (folder === undefined) throw new Error('Name a folder of agents.');

for (const provider of named.length > 0 ? named : RUNNABLE) {
  const cwd = mkdtempSync(join(tmpdir(), 'subport-bench-'));
  try {
    const host = { cwd, home: cwd, env: { PATH: process.env.PATH, ...PINNED } };
    const { results: converted } = await convert({
      ...host,
      paths: [resolve(folder)],
      to: [provider],
      allowWider: true,
    });
    const start = performance.now();
    const { results } = await smoke({ ...host, providers: [provider], allowWider: true });
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    const passing = (name: string): number =>
      results.filter(({ checks }) => checks.some(({ check, passed }) => check === name && passed)).length;
    const counts = ['loads', 'starts', 'prompt', 'tools', 'model'].map((name) => `${name} ${passing(name)}`);
    console.log(`${provider.padEnd(9)} of ${converted.length} agents: ${counts.join(', ')}; ${seconds} s`);
    if (passing('starts') < converted.length) process.exitCode = 1;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
