import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chownSync, cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import nodeModule from 'node:module';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, markdown, sandbox } from '../support/sandbox.js';

const PROJECT = { '.claude/agents/a.md': markdown('a', 'tools: Read, Grep') };
const CLEAN = { status: 0, stdout: '1 of 1 agent loads. No findings.\n' };

test("linting a plain agent loads no parser, and none of Node's slow modules", () => {
  const box = sandbox({
    ...PROJECT,
    '../watch.cjs': `// Node's compile cache loads node:os itself.
      require('node:module').enableCompileCache?.();
      const before = process.moduleLoadList.length;
      process.on('exit', () => {
        const loaded = [...process.moduleLoadList.slice(before), ...Object.keys(require.cache)];
        require('node:fs').writeSync(2, loaded.join('\\n'));
      });`,
  });
  const run = spawnSync(process.execPath, ['--require', box.path('../watch.cjs'), BIN, 'lint'], {
    ...box.host,
    encoding: 'utf8',
  });
  expect(run).toMatchObject(CLEAN);
  expect(run.stderr).toContain('code-cache.cjs');
  expect(run.stderr).not.toMatch(
    /NativeModule (?:worker_threads|crypto|child_process|stream|net|http|tty|os|v8)$|parsers/m,
  );
});

/** A copy of the build, which has run once and so has compiled code to start from. */
function warmCopy() {
  const box = sandbox(PROJECT);
  cpSync(dirname(BIN), box.path('../dist'), { recursive: true });
  const lint = () =>
    spawnSync(process.execPath, [box.path('../dist/bin.cjs'), 'lint'], { ...box.host, encoding: 'utf8' });
  expect(lint()).toMatchObject(CLEAN);
  const caches = readdirSync(box.root, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /\.cache$|subport-\w{16}-lint$/.test(path),
  );
  expect(caches).not.toEqual([]);
  return { box, lint, caches: caches.map((path) => `../${path}`) };
}

test.each([
  ['missing, as on another Node', (box, cache) => box.remove(cache)],
  [
    'unreadable',
    (box, cache) => {
      box.remove(cache);
      box.write({ [`${cache}/file`]: '' });
    },
  ],
  ['empty', (box, cache) => box.write({ [cache]: '' })],
  ['damaged', (box, cache) => box.write({ [cache]: 'not compiled code' })],
])('the CLI runs when its compiled code is %s', (_, spoil) => {
  const { box, lint, caches } = warmCopy();
  for (const cache of caches) spoil(box, cache);
  expect(lint()).toMatchObject(CLEAN);
  const temporaries = caches
    .flatMap((cache) => box.names(dirname(cache)))
    .filter((name) => /-lint\.\d+$/.test(name));
  expect(temporaries).toEqual([]);
});

test("compiled code is kept under the bundle's hash, so that no other release starts from it", () => {
  const bundle = readFileSync(join(dirname(BIN), 'subport.cjs'));
  const hash = createHash('sha256').update(bundle).digest('hex').slice(0, 16);
  const { box, caches } = warmCopy();
  const outsideBuild = caches.filter((path) => !box.path(path).startsWith(box.path('../dist')));
  expect(outsideBuild.map((path) => basename(path))).toEqual(
    'enableCompileCache' in nodeModule ? [`subport-${hash}-lint`] : [],
  );
});

test.runIf('enableCompileCache' in nodeModule).each([
  ['replaced by a run that is far longer than the one that saved it', 1, true],
  ['kept by any other run', 1e12, false],
])('compiled code is %s', (_, microseconds, isReplaced) => {
  const { box, lint, caches } = warmCopy();
  const path = box.path(caches.find((cache) => !cache.endsWith('.cache')));
  const before = readFileSync(path);
  before.writeDoubleLE(microseconds);
  writeFileSync(path, before);
  expect(lint()).toMatchObject(CLEAN);
  // A run whose code V8 had refused would save a time of 0.
  const time = readFileSync(path).readDoubleLE();
  expect(time).toBeGreaterThan(0);
  expect(time !== microseconds).toBe(isReplaced);
});

test.runIf(process.getuid?.() === 0 && 'enableCompileCache' in nodeModule)(
  'compiled code that belongs to another user is not run, but replaced',
  () => {
    const { box, lint, caches } = warmCopy();
    const shared = caches.filter((path) => !path.endsWith('.cache')).map(box.path);
    for (const path of shared) chownSync(path, 1, 1);
    expect(lint()).toMatchObject(CLEAN);
    const folder = dirname(shared[0]);
    const saved = readdirSync(folder).filter((name) => name.startsWith('subport-'));
    expect(saved.map((name) => statSync(join(folder, name)).uid)).toContain(0);
  },
);
