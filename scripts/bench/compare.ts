// Times subport beside its peers. Usage: npm run bench -- [folder of Claude Code agents]
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { makeProject, samplesIn } from './inputs.js';
import { type Contender, measure, report } from './measure.js';
import { buildFirstRelease, installPeers } from './setup.js';

const SUBPORT = resolve('dist/bin.cjs');
const RUNS = { short: 31, medium: 9, long: 3 };

if (Number.parseInt(process.versions.node, 10) < 22) throw new Error('rulesync needs Node 22 or later.');
const scratch = mkdtempSync(join(tmpdir(), 'subport-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const peer = installPeers(join(scratch, 'peers'));
const firstRelease = buildFirstRelease(join(scratch, 'release'));
const samples = process.argv[2] === undefined ? undefined : samplesIn(process.argv[2]);
const projectOf = (count: number): string => join(scratch, `project-${count}`);
for (const count of [1, 2000, 20_000]) makeProject(projectOf(count), count, samples);

function lint(count: number, label = 'subport', script = SUBPORT): Contender {
  const didAll = (output: string): boolean => output.includes(`${count} of ${count} agent`);
  return { label, cwd: projectOf(count), args: [script, 'lint'], didAll };
}

function linters(count: number): Contender[] {
  const cwd = projectOf(count);
  return [
    lint(count),
    lint(count, 'subport 0.1.0', firstRelease),
    {
      label: 'cclint',
      cwd,
      args: [peer('cclint'), 'agents', '--root', '.'],
      didAll: (output) => new RegExp(`Files checked: ${count}\\b`).test(output),
    },
    {
      label: 'claudelint',
      cwd,
      args: [peer('claudelint'), 'validate-agents'],
      didAll: (output) => output.includes(`agent-${count - 1}.md`),
    },
  ];
}

/** As a commit hook runs it. */
function lintOneAmong(count: number): Contender {
  const args = [SUBPORT, 'lint', '.claude/agents/agent-0.md'];
  return { ...lint(1), label: count === 1 ? 'alone' : `among ${count}`, cwd: projectOf(count), args };
}

function converter(count: number, label: string, args: string[]): Contender {
  const cwd = projectOf(count);
  const folder = join(cwd, '.codex/agents');
  return {
    label,
    cwd,
    args,
    reset: () => rmSync(join(cwd, '.codex'), { recursive: true, force: true }),
    didAll: () => existsSync(folder) && readdirSync(folder).length === count,
  };
}

function convert(count: number, flag: string, label = flag, script = SUBPORT): Contender {
  return converter(count, label, [script, 'convert', '.claude/agents', '--to', 'codex', flag]);
}

function converters(count: number): Contender[] {
  const rulesync = [
    peer('rulesync'),
    'convert',
    '--from',
    'claudecode',
    '--to',
    'codexcli',
    '-f',
    'subagents',
  ];
  return [
    convert(count, '--allow-wider'),
    convert(count, '--enforce'),
    convert(count, '--allow-wider', 'subport 0.1.0', firstRelease),
    converter(count, 'rulesync', rulesync),
  ];
}

function check(count: number, flag: string): Contender {
  const cwd = projectOf(count);
  for (const name of ['.codex', 'subport.yaml', 'subport.lock'])
    rmSync(join(cwd, name), { recursive: true, force: true });
  execFileSync(process.execPath, [SUBPORT, 'install', '.claude/agents', '--to', 'codex', flag], {
    cwd,
    stdio: 'ignore',
  });
  const didAll = (output: string): boolean => output.includes(`: ${count} unchanged\n`);
  return { label: 'subport', cwd, args: [SUBPORT, 'install', '--check'], didAll };
}

/** A project of its own, in which every twentieth prompt and one list of tools have changed since the last commit. */
function auditors(count: number): Contender[] {
  const cwd = makeProject(join(scratch, 'audited'), count, samples);
  const agent = (index: number): string => join(cwd, `.claude/agents/agent-${index}.md`);
  const writeTools = (tools: string): void =>
    writeFileSync(
      agent(1),
      `---\nname: agent-1\ndescription: Reviews a change.\ntools: ${tools}\n---\nReview it.\n`,
    );
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];
  writeTools('Read');
  for (const args of [['init'], ['add', '.'], ['commit', '--message=base']])
    execFileSync('git', [...identity, ...args], { cwd, stdio: 'ignore' });
  writeTools('Read, Bash');
  for (let index = 0; index < count; index += 20) appendFileSync(agent(index), 'Be brief.\n');
  return [
    { ...lint(count, 'lint'), cwd },
    {
      label: 'audit',
      cwd,
      args: [SUBPORT, 'audit'],
      didAll: (output) => output.startsWith(`${count} agents:`),
    },
    {
      label: 'audit --base',
      cwd,
      args: [SUBPORT, 'audit', '--base', 'HEAD'],
      didAll: (output) => output.startsWith('1 agent can do more'),
    },
  ];
}

function compare(work: string, contenders: readonly Contender[], runs: number): void {
  report(work, measure(contenders, runs, scratch));
}

function compareSizes(work: string, contenderFor: (count: number) => Contender): void {
  const contenders = [2000, 20_000].map((count) => ({ ...contenderFor(count), label: `${count} files` }));
  compare(`${work}, as the input grows`, contenders, RUNS.long);
}

console.log(
  `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}. Median wall time, its ratio to the first row, and peak memory.`,
);
writeFileSync(join(scratch, 'empty.cjs'), '');
const empty: Contender = {
  label: 'empty script',
  cwd: scratch,
  args: ['empty.cjs'],
  didAll: (output) => output === '',
};
compare('Lint 1 file', [...linters(1), empty], RUNS.short);
compare('Lint 1 named file', [1, 2000].map(lintOneAmong), RUNS.short);
compare('Lint 2,000 files', linters(2000), RUNS.medium);
compareSizes('Lint', lint);
compare('Audit 2,000 files', auditors(2000), RUNS.medium);
compare('Convert 2,000 files to Codex', converters(2000), RUNS.medium);
compareSizes('Convert with --allow-wider', (count) => convert(count, '--allow-wider'));
compareSizes('Convert with --enforce', (count) => convert(count, '--enforce'));
for (const flag of ['--allow-wider', '--enforce'])
  compareSizes(`install --check after ${flag}`, (count) => check(count, flag));

const [{ unpackedSize }] = JSON.parse(
  execFileSync('npm', ['pack', '--dry-run', '--json', '--silent'], { encoding: 'utf8' }),
);
console.log(`\nInstalled size: ${(unpackedSize / 1e6).toFixed(2)} MB, with no dependencies`);
