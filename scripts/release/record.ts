// Records what a built release writes and offers: npm run record-release -- PACKAGE_FOLDER [NAME]
import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Content, layOut } from '../../test/support/files.js';
import {
  capture,
  commitUpstream,
  gitEnv,
  initProject,
  type Recorded,
  restore,
  withoutPid,
} from './machine.js';
import { CONVERTED, PROJECTS, type Step } from './projects.js';
import { describeSurface } from './surface.js';

if (process.argv[2] === undefined) throw new Error('Name the folder of a built release.');
const release = resolve(process.argv[2]);
const { version } = JSON.parse(readFileSync(join(release, 'package.json'), 'utf8'));
const library = await import(pathToFileURL(join(release, 'dist/index.js')).href);
const output = resolve('fixtures/releases', process.argv[3] ?? version);
if (existsSync(output)) throw new Error(`${output} is already recorded. Give this release another name.`);
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'subport-release-')));

function newMachine(): string {
  const root = mkdtempSync(join(scratch, 'machine-'));
  initProject(root);
  return root;
}

function write(root: string, files: Record<string, Content>): void {
  layOut(files, join(root, 'project'), join(root, 'home'));
}

function spawn(root: string, argv: string[], sabotage?: string): SpawnSyncReturns<string> {
  const preload = sabotage ? ['--require', resolve('test/support/sabotage.cjs')] : [];
  const env = { PATH: process.env.PATH, HOME: join(root, 'home'), SUBPORT_CLAUDE_BIN: join(root, 'absent') };
  return spawnSync(process.execPath, [...preload, join(release, 'dist/bin.cjs'), ...argv], {
    cwd: join(root, 'project'),
    env: { ...env, ...gitEnv(root), SABOTAGE: sabotage },
    encoding: 'utf8',
  });
}

function run(root: string, command: string, sabotage?: string): void {
  const { status, stdout, stderr } = spawn(root, command.split(' '), sabotage);
  if (status !== 0) throw new Error(`\`${command}\` failed:\n${stdout}${stderr}`);
}

function reset(root: string, files: Recorded): void {
  for (const folder of ['project', 'home']) rmSync(join(root, folder), { recursive: true });
  initProject(root);
  restore(root, files);
}

/** Kills the run later and later, until it has written its lock and some of its files, but not all. */
function killMidway(root: string, command: string): void {
  const before = capture(root);
  for (let step = 0; ; step++) {
    const { signal, pid } = spawn(root, command.split(' '), `kill:${step}`);
    if (signal === null) throw new Error(`\`${command}\` could not be stopped midway.`);
    const after = withoutPid(capture(root), pid);
    const isMidway = Object.keys(before).some((name) => name.endsWith('.md') && after[name] !== before[name]);
    reset(root, isMidway ? after : before);
    if (isMidway) return;
  }
}

function perform(root: string, step: Step): void {
  if ('write' in step) write(root, step.write);
  else if ('commit' in step) commitUpstream(root, step.commit);
  else if ('pull' in step) {
    const teammate = newMachine();
    restore(teammate, capture(root));
    write(teammate, step.pull);
    run(teammate, 'install');
    write(root, { ...step.pull, 'subport.lock': readFileSync(join(teammate, 'project/subport.lock')) });
  } else if (step.fault === 'killed') killMidway(root, step.run);
  else run(root, step.run, step.fault);
}

function save(name: string, value: unknown): void {
  mkdirSync(dirname(join(output, name)), { recursive: true });
  writeFileSync(join(output, name), `${JSON.stringify(value, undefined, 2)}\n`);
}

function recordProject(name: string, steps: Step[]): void {
  const root = newMachine();
  for (const step of steps) perform(root, step);
  save(`projects/${name}.json`, {
    commands: steps.flatMap((step) => ('run' in step ? step.run : [])),
    upstream: steps.flatMap((step) => ('commit' in step ? step.commit : [])),
    files: capture(root),
  });
}

/** Each converted file, with what the release itself read from it. */
async function recordConversions(): Promise<void> {
  const root = newMachine();
  write(root, CONVERTED);
  run(root, 'convert --to canonical,codex,cursor --allow-wider --out converted');
  const { agents } = await library.read({
    cwd: join(root, 'project'),
    home: join(root, 'home'),
    paths: ['converted'],
  });
  save('conversions.json', { files: capture(root), agents });
}

async function recordSurface(): Promise<void> {
  const root = newMachine();
  const surface = await describeSurface({
    run: async (...argv) => spawn(root, argv).stdout,
    write: (files) => write(root, files),
    library,
    schemaIds: readdirSync(join(release, 'schemas')).map((name) => name.replace('.json', '')),
  });
  save('surface.json', surface);
}

/** The declarations that the entry point leads to. */
function recordTypes(): void {
  const names = new Set(['index.d.ts']);
  for (const name of names) {
    const path = join(release, 'dist/types', name);
    cpSync(path, join(output, 'types', name));
    for (const [, imported] of readFileSync(path, 'utf8').matchAll(/from '(\.[^']*)\.js'/g))
      names.add(join(dirname(name), `${imported}.d.ts`));
  }
}

try {
  for (const [name, steps] of Object.entries(PROJECTS)) recordProject(name, steps);
  await recordConversions();
  await recordSurface();
  recordTypes();
} finally {
  rmSync(scratch, { recursive: true });
}
