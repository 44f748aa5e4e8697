import { execFile, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SEEDED } from '../support/arbitraries.js';
import { BIN, markdown, REPOSITORY, sandbox } from '../support/sandbox.js';

const version = (name, body) => markdown(name, 'model: opus', body);

function sabotaged(box, how, ...argv) {
  const preload = join(REPOSITORY, 'test/support/sabotage.cjs');
  return spawnSync(process.execPath, ['--require', preload, BIN, ...argv], {
    cwd: box.host.cwd,
    env: { ...box.host.env, SABOTAGE: how },
    encoding: 'utf8',
  });
}

describe.each(['kill', 'full'])(
  'after a %s at any step, no file is half-written and the next run finishes',
  (kind) => {
    test.each([
      ['--copy', '--link'],
      ['--link', '--copy'],
    ])('from %s to %s', async (from, to) => {
      const start = async () => {
        const box = sandbox({ 'agents/a.md': version('a', 'One.'), 'agents/b.md': version('b', 'One.') });
        await box.run('install', 'agents', '--to', 'claude,gemini,codex', from);
        box.remove('agents/b.md');
        box.write({ 'agents/a.md': version('a', 'Two.') });
        return box;
      };
      // The source moves on again, so a file of the broken run is ours only if the lock already knew of it.
      const finish = (box) => {
        box.write({ 'agents/a.md': version('a', 'Three.') });
        return box.run('install', to);
      };
      const undisturbed = await start();
      await finish(undisturbed);

      let step = 0;
      for (let isCut = true; isCut; step++) {
        const box = await start();
        const { status, stderr } = sabotaged(box, `${kind}:${step}`, 'install', to);
        isCut = status !== 0;
        expect(stderr).not.toMatch(/Internal|\n +at /);
        const agents = Object.entries(box.snapshot()).filter(
          ([path, text]) => /\.(md|toml)$/.test(path) && !text.startsWith('-> '),
        );
        for (const [path, text] of agents) expect(text, path).toMatch(/(One|Two)\.(""")?\n$/);
        const { code, out } = await finish(box);
        expect(code, `step ${step}: ${out}`).toBe(0);
        expect(box.snapshot()).toEqual(undisturbed.snapshot());
      }
      expect(step).toBeGreaterThan(5);
    });
  },
);

test('where the system refuses links, it copies and says so', async () => {
  const box = sandbox({ 'agents/a.md': version('a', 'One.') });
  const { status, stdout } = sabotaged(
    box,
    'no-links',
    'install',
    'agents',
    '--to',
    'claude,codex',
    '--link',
  );
  expect([status, stdout.includes('refuses to create links'), box.linkTarget('.claude/agents/a.md')]).toEqual(
    [0, true, undefined],
  );
  expect((await box.run('install', '--check')).code).toBe(0);
});

test('runs at the same time all end up in the config and the lock', async () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const box = sandbox(Object.fromEntries(names.map((name) => [`${name}/x.md`, version(name, 'One.')])));
  await Promise.all(
    names.map((name) =>
      promisify(execFile)(process.execPath, [BIN, 'install', name, '--to', 'claude'], box.host),
    ),
  );
  expect(JSON.parse(box.read('subport.lock')).entries.map(({ source }) => source)).toEqual(names);
  expect((await box.run('install', '--check')).code).toBe(0);
});

test.each([
  { place: 'agents', name: '../../victim.md' },
  { place: 'store', name: '../../../victim.md' },
  { place: 'agents', name: '..\\..\\victim.md' },
  { place: 'folder-link', name: '' },
  { place: 'agents', name: '' },
])('an edited lock entry %j reaches nothing', async (slot) => {
  const state = `sha256:${createHash('sha256').update('mine').digest('hex')}`;
  const lock = { version: 1, pins: [], entries: [{ provider: 'claude', agents: ['x'], state, ...slot }] };
  const box = sandbox({
    'victim.md': 'mine',
    'subport.yaml': 'version: 1\n',
    'subport.lock': JSON.stringify(lock),
  });
  expect(await box.run('install', '--force')).toMatchObject({
    code: 2,
    err: expect.stringContaining('subport.lock'),
  });
  expect(box.read('victim.md')).toBe('mine');
});

test('no name and no link in a source reaches outside', async () => {
  const box = sandbox({
    'secret.md': version('secret', 'x'),
    'agents/leak.md': { symlink: '../secret.md' },
    'agents/up.md': version('../../up', 'x'),
  });
  await box.run('install', 'agents', '--to', 'claude');
  expect(Object.keys(box.snapshot('..')).filter((path) => /(up|secret)\.md/.test(path))).toEqual([
    'project/.claude/agents/up.md',
    'project/agents/up.md',
    'project/secret.md',
  ]);
});

const handiwork = (box) =>
  Object.fromEntries(
    Object.entries(box.snapshot()).filter(([, text]) => text.startsWith('written by a person')),
  );

test('no sequence of commands and edits loses a byte that a person wrote', async () => {
  const name = fc.constantFrom('a', 'b');
  const target = fc.tuple(
    fc.constantFrom(
      '.claude/agents/#.md',
      '.gemini/agents/#.md',
      '.codex/agents/#.toml',
      '.codex/agents/subport/#.toml',
    ),
    name,
  );
  const path = target.map(([pattern, agent]) => pattern.replace('#', agent));
  const force = fc.constantFrom([], ['--force']);
  const action = fc.oneof(
    fc
      .tuple(
        fc.constantFrom('claude', 'gemini', 'codex', 'claude,gemini,codex'),
        fc.constantFrom('--link', '--copy'),
        force,
      )
      .map(([to, mode, flag]) => ({ run: ['install', 'agents', '--to', to, mode, ...flag] })),
    fc
      .tuple(fc.constantFrom('install', 'update'), force)
      .map(([command, flag]) => ({ run: [command, ...flag] })),
    fc
      .tuple(fc.constantFrom('a', 'b', 'agents'), force)
      .map(([what, flag]) => ({ run: ['uninstall', what, ...flag] })),
    path.map((edit) => ({ edit })),
    fc
      .oneof(
        path,
        name.map((agent) => `agents/${agent}.md`),
      )
      .map((remove) => ({ remove })),
    name.map((source) => ({ source })),
  );
  const property = fc.asyncProperty(
    fc.constantFrom('model: opus', 'max_turns: 3'),
    fc.array(action, { minLength: 6, maxLength: 14 }),
    async (fields, actions) => {
      const box = sandbox({ 'agents/a.md': markdown('a', fields), 'agents/b.md': markdown('b', fields) });
      for (const [index, { run, edit, remove, source }] of actions.entries()) {
        const [sources, before] = [box.snapshot('agents'), handiwork(box)];
        if (run) {
          expect((await box.run(...run)).err).not.toContain('Internal');
          expect(box.snapshot('agents')).toEqual(sources);
          expect(Object.values(handiwork(box))).toEqual(expect.arrayContaining(Object.values(before)));
          if (!run.includes('--force')) expect(handiwork(box)).toEqual(before);
          continue;
        }
        if (source) box.write({ [`agents/${source}.md`]: markdown(source, fields, `Version ${index}.`) });
        if (remove && box.exists(remove)) box.remove(remove);
        if (edit) box.write({ [edit]: `written by a person, ${index}` });
      }
    },
  );
  await fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns / 2 });
});
