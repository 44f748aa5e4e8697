import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { capped } from '../support/capped.js';
import { BIN, markdown, sandbox } from '../support/sandbox.js';

const noisy = () =>
  sandbox(
    Object.fromEntries(
      Array.from({ length: 600 }, (_, n) => [`.claude/agents/${n}.md`, `\n${markdown('a')}`]),
    ),
  );

test('a pipe that closes early is no error of ours', async () => {
  const child = spawn(process.execPath, [BIN, 'lint'], noisy().host);
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect([code, stderr]).toEqual([1, []]);
});

test('a long report arrives whole through a pipe', () => {
  expect(capped(noisy(), 'lint').files).toHaveLength(600);
});

test('a long report waits for a reader that starts late, on a pipe that does not block', async () => {
  // Touching process.stdout makes Node set the pipe to non-blocking, as a parent process may have done.
  const argv = ['--import', 'data:text/javascript,process.stdout', BIN, 'lint', '--format', 'json'];
  const child = spawn(process.execPath, argv, noisy().host);
  await once(child.stdout, 'readable');
  await setTimeout(200);
  expect(await json(child.stdout)).toMatchObject({ summary: { files: 600 } });
});

test.runIf(process.platform === 'linux')('a full disk is one line on stderr', () => {
  const full = openSync('/dev/full', 'w');
  const { status, stderr } = spawnSync(process.execPath, [BIN, 'lint'], {
    ...noisy().host,
    stdio: ['ignore', full, 'pipe'],
    encoding: 'utf8',
  });
  closeSync(full);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/^subport: The report could not be written: .*\n$/),
  ]);
});
