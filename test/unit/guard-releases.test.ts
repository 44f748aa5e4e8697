import { expect, onTestFinished, test } from 'vitest';
import released from '../../src/guard/released.json' with { type: 'json' };
import { contentState } from '../../src/plan/state.js';
import { guardDigest } from '../../src/providers/shared/released-guards.js';
import { markdown, rulesOf, sandbox } from '../support/sandbox.js';

const SCRIPT = '.codex/subport/guard.cjs';
const PROGRAM = '.codex/subport/program.json';
const CONVERT = ['convert', 'agents', '--to', 'codex', '--enforce'];

/** A project as an earlier release left it, whose script and program file both differ from today's. */
async function leftByEarlierRelease(command: string) {
  const box = sandbox({ 'agents/a.md': markdown('a', 'tools: Read') });
  await box.run(command, ...CONVERT.slice(1));
  const today = box.read(SCRIPT);
  box.write({ [SCRIPT]: `${today}// Earlier.\n`, [PROGRAM]: `${box.read(PROGRAM)}\n` });
  released.codex.push(guardDigest((name) => box.read(`.codex/subport/${name}`)));
  onTestFinished(() => void released.codex.pop());
  if (command === 'install') {
    const lock = box
      .read('subport.lock')
      .replace(contentState(today), contentState(box.read(SCRIPT)))
      .replace(contentState(box.read(PROGRAM).slice(0, -1)), contentState(box.read(PROGRAM)));
    box.write({ 'subport.lock': lock });
  }
  const isBroken = async () =>
    (await box.json('lint', '.codex/agents')).files.flatMap(rulesOf).includes('broken-guard');
  return { box, today, isBroken };
}

test("an earlier release's guard stays valid, and convert renews it without --force", async () => {
  const { box, today, isBroken } = await leftByEarlierRelease('convert');
  expect(await isBroken()).toBe(false);
  box.write({ [SCRIPT]: box.read(SCRIPT).replaceAll('\n', '\r\n') });
  expect(await isBroken()).toBe(false);
  expect((await box.run(...CONVERT)).code).toBe(0);
  expect([box.read(SCRIPT), box.exists('.subport/backups')]).toEqual([today, false]);
  expect(await isBroken()).toBe(false);
});

test("an earlier release's guard passes install --check, and install renews it", async () => {
  const { box, today } = await leftByEarlierRelease('install');
  expect((await box.run('install', '--check')).code).toBe(0);
  expect((await box.run('install')).code).toBe(0);
  expect(box.read(SCRIPT)).toBe(today);
  expect((await box.run('install', '--check')).code).toBe(0);
});

test.each([
  ['an edited script', (box) => ({ [SCRIPT]: `${box.read(SCRIPT)}exports.run = () => {};\n` })],
  ['an edited program file', (box) => ({ [PROGRAM]: box.read(PROGRAM).replace('"shell"', '"harmless"') })],
  ["one release's script with another's program file", (_, today) => ({ [SCRIPT]: today })],
])('%s is broken, and is not replaced without --force', async (_, tamper) => {
  const { box, today, isBroken } = await leftByEarlierRelease('convert');
  box.write(tamper(box, today));
  expect(await isBroken()).toBe(true);
  expect((await box.json(...CONVERT)).results[0].status).toBe('conflict');
});

test("another program's released files are no guard here", async () => {
  const box = sandbox({ 'agents/a.md': markdown('a', 'tools: Read, Bash(git diff *)') });
  await box.run('convert', 'agents', '--to', 'codex,claude', '--enforce');
  box.write({ [PROGRAM]: box.read('.claude/subport/program.json') });
  expect((await box.json('lint', '.codex/agents')).files.flatMap(rulesOf)).toContain('broken-guard');
});

test('a lock that vouches for an edited script does not pass the check', async () => {
  const { box } = await leftByEarlierRelease('install');
  released.codex.splice(-1, 1, 'withdrawn');
  expect((await box.run('install', '--check')).code).toBe(1);
});

// No digest can vouch for these, since they differ from agent to agent. Where one changes, every committed guard
// becomes a `broken-guard`: change it only where it was wrong, or accept the earlier form too.
test('the parts that are made for each agent keep their form', async () => {
  const box = sandbox({ 'agents/a.md': markdown('a', 'tools: Read, Bash(git diff *), Edit(docs/**)') });
  await box.run('convert', 'agents', '--to', 'claude,codex,copilot,gemini', '--enforce', '--out', 'out');
  const parts = Object.entries(box.snapshot('out'))
    .filter(([path]) => !/(?:guard\.cjs|program\.json)$/.test(path))
    .sort()
    .map(([path, text]) => `==> ${path}\n${text}`);
  await expect(parts.join('\n')).toMatchFileSnapshot('../../fixtures/guard-parts.txt');
});

test("an earlier release's guard passes pack --check, and pack renews it", async () => {
  const box = sandbox({ 'agents/a.md': markdown('a', 'tools: Read, Bash(git diff *)') });
  const pack = ['pack', 'agents', '--name', 'kit', '--out', 'kit', '--enforce'];
  const script = 'kit/claude/subport/guard.cjs';
  await box.run(...pack);
  const today = box.read(script);
  const earlier = `${today}// Earlier.\n`;
  const inventory = box.read('kit/subport-pack.json').replace(contentState(today), contentState(earlier));
  box.write({ [script]: earlier, 'kit/subport-pack.json': inventory });
  expect((await box.run(...pack, '--check')).code).toBe(1);

  released['claude plugin'].push(guardDigest((name) => box.read(`kit/claude/subport/${name}`)));
  onTestFinished(() => void released['claude plugin'].pop());
  expect((await box.run('lint', 'kit')).code).toBe(0);
  expect((await box.run(...pack, '--check')).code).toBe(0);
  expect((await box.run(...pack)).code).toBe(0);
  expect(box.read(script)).toBe(today);
});

test("today's packed guards are listed, so that they stay valid in later releases", async () => {
  const box = sandbox({ 'agents/a.md': markdown('a', 'tools: Read, Bash(git diff *)') });
  await box.run('pack', 'agents', '--name', 'kit', '--out', 'kit', '--enforce');
  for (const id of ['claude', 'copilot'])
    expect(released[`${id} plugin`]).toContain(guardDigest((name) => box.read(`kit/${id}/subport/${name}`)));
});
