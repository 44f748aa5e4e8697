import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { convertFiles } from '../../src/convert/convert-files.js';
import { scanSources } from '../../src/convert/source-file.js';
import { BackgroundWriter } from '../../src/plan/background-writer.js';
import { providerFor } from '../../src/providers/registry.js';
import { loadConfig } from '../../src/workspace/config.js';
import { BIN, markdown, sandbox, statuses } from '../support/sandbox.js';

const TOOLS = ['Read, Grep', 'Read, Bash(git diff *)', 'Read, Edit(docs/**)', 'Read, Write, Edit, Bash'];

function agents(count) {
  const entries = Array.from({ length: count }, (_, index) => [
    `.claude/agents/agent-${index}.md`,
    markdown(`agent-${index}`, `tools: ${TOOLS[index % TOOLS.length]}`, `Do task ${index} — with care.`),
  ]);
  return Object.fromEntries(entries);
}

async function readyWriter() {
  const background = new BackgroundWriter(join(dirname(BIN), 'writer-thread.cjs'));
  await vi.waitUntil(() => background.isReady, { timeout: 30_000 });
  return background;
}

async function convertInBackground(box, background, finalContent) {
  const context = { host: box.host, config: loadConfig(box.host, 'project'), asSources: true };
  const files = scanSources({ paths: ['.claude/agents'], scope: 'project' }, context);
  return convertFiles(files, [providerFor('codex')], { enforce: true, background, finalContent }, context);
}

test('the CLI, which writes a large conversion on two threads, leaves what one thread does', async () => {
  const [threaded, plain] = [sandbox(agents(1200)), sandbox(agents(1200))];
  const argv = ['convert', '.claude/agents', '--to', 'codex,gemini', '--enforce', '--format', 'json'];
  const run = spawnSync(process.execPath, [BIN, ...argv], {
    ...threaded.host,
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  const expected = await plain.run(...argv);

  expect(run).toMatchObject({ status: 0, stdout: expected.out, stderr: '' });
  expect(threaded.names('.codex/subport/limits')).toHaveLength(1200);
  expect(threaded.snapshot()).toEqual(plain.snapshot());
});

test.each(['.codex/agents/agent-2.toml', '.codex/subport/limits/agent-2.json'])(
  'a file that appears at %s meanwhile is kept, and fails only its own agent',
  async (path) => {
    const box = sandbox(agents(4));
    const background = await readyWriter();
    const add = vi.spyOn(background, 'add');
    const report = await convertInBackground(box, background, ({ content }) => {
      if (content.includes('name = "agent-2"')) box.write({ [path]: 'mine' });
      return content;
    });

    expect(add).toHaveBeenCalledTimes(3);
    expect(statuses(report.results)).toEqual({
      'codex/agent-0': 'written',
      'codex/agent-1': 'written',
      'codex/agent-2': 'failed',
      'codex/agent-3': 'written',
    });
    expect(report.results.find(({ agent }) => agent === 'agent-2').message).toContain(path);
    expect(box.read(path)).toBe('mine');
    // An agent never appears without its limits.
    expect(box.exists('.codex/agents/agent-2.toml')).toBe(path.endsWith('.toml'));
  },
);

test.each([
  ['an agent file', (box) => box.write({ '.codex/agents/agent-2.toml': 'mine' }), ['agent-2']],
  ['a limits file', (box) => box.write({ '.codex/subport/limits/agent-2.json': 'mine' }), ['agent-2']],
  [
    'a link in place of the agents folder',
    (box) => {
      box.write({ 'elsewhere/notes.txt': '', '.codex/notes.txt': '' });
      symlinkSync(box.path('elsewhere'), box.path('.codex/agents'));
    },
    ['agent-0', 'agent-1', 'agent-2', 'agent-3'],
  ],
])('%s that is in the way is a conflict for the second thread too', async (_, prepare, inConflict) => {
  const box = sandbox(agents(4));
  prepare(box);
  const before = box.snapshot();
  const { results } = await convertInBackground(box, await readyWriter());
  const refused = results.filter(({ status }) => status !== 'written');
  expect(refused.map(({ agent, status }) => `${agent} ${status}`).sort()).toEqual(
    inConflict.map((agent) => `${agent} conflict`),
  );
  expect(box.snapshot()).toMatchObject(before);
  expect(box.names('.codex/agents').filter((name) => /^agent-[013]/.test(name))).toHaveLength(
    inConflict.length === 1 ? 3 : 0,
  );
});

test('everything is still written where the second thread cannot start', async () => {
  const box = sandbox(agents(4));
  await convertInBackground(box, new BackgroundWriter(box.path('absent.cjs')));
  expect(box.names('.codex/agents')).toHaveLength(4);
});

test('a large run that ends on wrong usage does not wait for the second thread', () => {
  const notes = Array.from({ length: 600 }, (_, index) => [`.claude/agents/${index}/README.md`, 'Notes.\n']);
  const box = sandbox(Object.fromEntries(notes));
  const run = spawnSync(process.execPath, [BIN, 'convert', '--to', 'codex'], {
    ...box.host,
    timeout: 60_000,
  });
  expect(run).toMatchObject({ status: 2, signal: null });
});

test('the empty limits file that a killed run can leave does not stand in the way of the next', async () => {
  const box = sandbox({
    ...agents(2),
    '.codex/subport/limits/agent-0.json': '',
    '.codex/subport/limits/agent-1.json': '{}',
  });
  const { results } = await box.json('convert', '.claude/agents', '--to', 'codex', '--enforce');
  expect(statuses(results)).toEqual({ 'codex/agent-0': 'written', 'codex/agent-1': 'conflict' });
  expect(JSON.parse(box.read('.codex/subport/limits/agent-0.json')).allow).toEqual(['grep', 'read']);
});
