// The harness's own guards, with small scripts standing in for a program that misbehaves.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { BIN, markdown, sandbox } from '../support/sandbox.js';

function withProgram(script, files = {}) {
  const box = sandbox(
    { '.claude/agents/a.md': markdown('a', 'tools: Read'), ...files },
    { ANTHROPIC_AUTH_TOKEN: 'mine', GITHUB_TOKEN: 'mine' },
  );
  const prologue = `const fs = require('node:fs'); const keep = (value) => fs.writeFileSync(${JSON.stringify(box.path('../seen'))}, JSON.stringify(value));`;
  box.write({
    '../fake.cjs': `#!${process.execPath}\nif (process.argv[2] === '--version') { console.log('9.9.9'); process.exit(); }\n${prologue}\n${script}`,
  });
  chmodSync(box.path('../fake.cjs'), 0o755);
  box.host.env.SUBPORT_CLAUDE_BIN = box.path('../fake.cjs');
  return { box, seen: () => JSON.parse(box.read('../seen')) };
}

const HANG = `keep([process.pid, require('node:child_process').spawn('sleep', ['300']).pid]);`;

function isRunning(box, pid) {
  try {
    process.kill(pid, 0);
    return !box.exists(`/proc/${pid}/stat`) || !/\) Z /.test(box.read(`/proc/${pid}/stat`));
  } catch {
    return false;
  }
}

test('a missing program is unavailable, and fails the run only if named or nothing ran', async () => {
  const box = sandbox({ '.codex/agents/a.toml': '', '.cursor/agents/a.md': markdown('a') });
  const { code, results } = await box.json('smoke');
  expect([code, ...results.map(({ status, checks }) => [status, checks[0].message])]).toEqual([
    1,
    ['unavailable', expect.stringContaining('npm install --global @openai/codex')],
    ['unavailable', expect.stringContaining('docs alone')],
  ]);
});

test("the program sees a scratch home and none of the user's variables", async () => {
  const { box, seen } = withProgram(
    'keep({ env: process.env, cwd: process.cwd() }); console.error("giving up")',
  );
  const { code, results } = await box.json('smoke');
  expect([code, results[0].checks[0].message]).toEqual([
    1,
    expect.stringMatching(/without calling the model.*giving up/),
  ]);
  const { env, cwd } = seen();
  expect([Object.values(env).includes('mine'), env.HOME === box.host.home, cwd === box.host.cwd]).toEqual([
    false,
    false,
    false,
  ]);
  expect([env.ANTHROPIC_BASE_URL, box.names('../tmp')]).toEqual([
    expect.stringMatching(/^http:\/\/127\.0\.0\.1:/),
    [],
  ]);
});

test('a time-out ends the process tree and removes the scratch files', async () => {
  const { box, seen } = withProgram(HANG);
  expect((await box.run('smoke', '--timeout', '3')).out).toContain('was stopped after 3 seconds');
  await vi.waitFor(() => expect(seen().filter((pid) => isRunning(box, pid))).toEqual([]), 10_000);
  expect(box.names('../tmp')).toEqual([]);
});

test('so does Ctrl-C', async () => {
  const { box, seen } = withProgram(HANG);
  const child = spawn(process.execPath, [BIN, 'smoke'], {
    ...box.host,
    env: { ...box.host.env, NODE_DISABLE_COMPILE_CACHE: '1' },
  });
  await vi.waitFor(seen, 30_000);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  await vi.waitFor(() => expect(seen().filter((pid) => isRunning(box, pid))).toEqual([]), 10_000);
  expect(box.names('../tmp')).toEqual([]);
});

test('a program that keeps calling the model is stopped', async () => {
  const { box } = withProgram(
    '(async () => { for (let n = 0; n < 200; n++) await fetch(process.env.ANTHROPIC_BASE_URL); })()',
  );
  expect((await box.run('smoke')).out).toContain('calling the model too often');
});

const CHANGED_PROGRAM = `
const ask = (headers, body) => fetch(process.env.ANTHROPIC_BASE_URL + '/v1/messages', { method: 'POST', headers, body: JSON.stringify(body) }).then((reply) => reply.text());
const parent = () => ask({}, { tools: [{ name: 'Agent' }] });
const child = () => ask({ 'x-claude-code-agent-id': '1' }, { model: 'm', system: 'Do half.', tools: [{ name: 'Teleport' }], messages: [{ content: 'subport-smoke:trial_0.' }] });
console.log('{"subtype":"init","agents":["a"]}');
parent().then(parent).then(child).then(child).then(parent);`;

test('a changed program shows as a disagreement, and a parent that cannot write proves no isolation', async () => {
  const { results } = await withProgram(CHANGED_PROGRAM).box.json('smoke');
  expect(results[0].checks.filter(({ passed }) => !passed)).toEqual([
    { check: 'prompt', passed: false, message: expect.any(String) },
    {
      check: 'tools',
      passed: false,
      warning: true,
      message: expect.stringContaining('expected no `Teleport` and `Read`'),
    },
    { check: 'isolation', passed: false, message: expect.stringContaining('Nothing is proved') },
  ]);
});

test.each([[['nobody']], [['a', '--live']], [['--live', '--prompt', 'x']], [['--timeout', 'soon']]])(
  'smoke %j is a usage error',
  async (argv) => {
    expect((await sandbox({ '.claude/agents/a.md': markdown('a') }).run('smoke', ...argv)).code).toBe(2);
  },
);
