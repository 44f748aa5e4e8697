import { expect, test } from 'vitest';
import { markdown, sandbox } from '../support/sandbox.js';

const MIXED = {
  'agents/free.md': markdown('free'),
  'agents/reviewer.md': markdown('reviewer', 'tools: Read, Bash(git diff *)'),
};
const many = (amount, fields) =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, index) => [
      `agents/a${index}.md`,
      markdown(`a${index}`, fields(index)),
    ]),
  );

test('install and list give each program one step, with guarded and unguarded agents alike', async () => {
  const box = sandbox(MIXED);
  const installed = await box.run('install', 'agents', '--to', 'codex,gemini', '--enforce');
  for (const { out } of [installed, await box.run('list')]) {
    expect(out.match(/Start `codex`.*/g)).toEqual([expect.stringMatching(/trust it.*approve the hook/)]);
    expect(out.match(/Start `gemini`.*/g)).toEqual([expect.stringMatching(/trust it.*acknowledge/)]);
    expect(out.match(/the guard of 1 agent is waiting, so the limits do not hold yet/g)).toHaveLength(2);
  }
});

test('a gain and its reason share a line', async () => {
  const { out } = await sandbox(MIXED).run('convert', 'agents', '--to', 'codex', '--enforce');
  expect(out.match(/(?:widened|translated|enforced) .*/g)).toEqual([
    "widened tools: The guard cannot stop a web search, which runs at the model's provider. Even with the guard, the agent gains web access. (reviewer)",
    'translated prompt: A last paragraph tells the model its limits, and the guard is made from it. (reviewer)',
    'enforced tools: Codex alone would drop the limits on write, shell, MCP and delegation access, so a guard enforces them. (reviewer)',
  ]);
});

test('with no guard, the report says that the limits are not enforced', async () => {
  const { out } = await sandbox(MIXED).run('convert', 'agents', '--to', 'codex', '--allow-wider');
  expect(out).toContain('widened tools: Codex cannot enforce the limits, so the agent gains');
  expect(out).toContain('A last paragraph states the limits that the file itself cannot enforce.');
});

test('a long report shows every kind of change, and --verbose every case', async () => {
  const box = sandbox(many(20, (index) => `tools: Read, own${index}${index === 7 ? '\ncolor: red' : ''}`));
  const command = ['convert', 'agents', '--to', 'gemini', '--dry-run'];
  const { out } = await box.run(...command);
  expect(out.split('\n')).toEqual([
    'Gemini CLI: 20 to be written',
    '  + .gemini/agents/a0.md and 19 more',
    expect.stringContaining('dropped tools'),
    expect.stringContaining('dropped color'),
    '  and 19 other changes; --verbose lists them',
    '',
  ]);
  expect((await box.run(...command, '--verbose')).out.match(/dropped tools/g)).toHaveLength(20);
});

test('a failed check names the files and the command to run, and leaves out the fields', async () => {
  const box = sandbox({ 'agents/a.md': markdown('a', 'color: red') });
  await box.run('install', 'agents', '--to', 'gemini');
  box.write({ 'agents/a.md': markdown('a', 'color: red', 'Do more.') });
  expect((await box.run('install', '--check')).out).toBe(
    'Gemini CLI: 1 to be written\n  + .gemini/agents/a.md\n\nThe installed files or subport.lock are out of date. Run `subport install`.\n',
  );
});

test.each([
  ['list', 'Claude Code: 30 work'],
  ['audit', '30 agents: 30 can run commands.'],
])('a long %s has its summary at both ends', async (command, summary) => {
  const box = sandbox(many(30, () => ''));
  await box.run('install', 'agents', '--to', 'claude');
  const lines = (await box.run(command)).out.trimEnd().split('\n');
  expect([lines[0], lines.at(-1)]).toEqual([summary, summary]);
});

test('lint --for offers --enforce only for a program that has guards', async () => {
  const box = sandbox({ 'agents/a.md': markdown('a', 'tools: Read, Edit') });
  expect((await box.run('lint', 'agents', '--for', 'codex')).out).toContain('--enforce');
  expect((await box.run('lint', 'agents', '--for', 'cursor')).out).toMatch(/^ {2}To accept it/m);
});

test('list takes names and providers as smoke does', async () => {
  const box = sandbox(MIXED);
  await box.run('install', 'agents', '--to', 'codex,gemini', '--enforce');
  const { agents } = await box.json('list', 'rev*', '--provider', 'codex');
  expect(agents.map(({ path }) => path)).toEqual(['.codex/agents/reviewer.toml']);
  expect(await box.run('list', 'absent')).toMatchObject({
    code: 2,
    err: expect.stringContaining('named `absent`'),
  });
});

test('list covers the source of a plugin, and does not say that its agents work here', async () => {
  const box = sandbox({ 'source/a.md': markdown('a', 'tools: Read') });
  await box.run('pack', 'source', '--name', 'kit', '--out', '.');
  const { agents } = await box.json('list');
  expect(agents.map(({ provider, path, states }) => `${provider} ${path}: ${states}`).sort()).toEqual([
    'claude claude/agents/a.md: works once installed',
    'copilot copilot/agents/a.agent.md: works once installed',
    'gemini agents/a.md: works once installed',
  ]);
});

test('list names a settings file that stops a program whose agents are all in it', async () => {
  const { code, agents } = await sandbox({ 'opencode.json': '{ "agent": { "a": ' }).json('list');
  expect(code).toBe(0);
  expect(agents).toMatchObject([
    { path: 'opencode.json', states: ['skipped'], messages: [expect.stringContaining('does not start')] },
  ]);
});

test('a server or skill that the source lacks too is no loss for its own program', async () => {
  const box = sandbox({ 'agents/a.md': markdown('a', 'tools: Read, mcp__db__query\nskills: [lore]') });
  const dropped = async (target) =>
    (await box.json('convert', 'agents', '--to', target, '--out', 'out', '--dry-run')).results[0].changes
      .filter(({ status }) => status === 'dropped')
      .map(({ field }) => field);
  expect(await dropped('claude')).toEqual([]);
  expect(await dropped('gemini')).toContain('mcpServers');
  box.write({ '.mcp.json': '{ "mcpServers": { "db": { "command": "db" } } }' });
  box.git('.', 'init');
  box.git('.', 'init', 'out');
  expect(await dropped('claude')).toEqual(['mcpServers']);
});

test.each(['--copy', '--link'])('uninstall after %s leaves no empty folder', async (mode) => {
  const box = sandbox({ ...MIXED, '.github/workflows/ci.yml': '' });
  await box.run('install', 'agents', '--to', 'claude,codex,gemini,copilot', '--enforce', mode);
  expect((await box.run('uninstall', 'agents')).code).toBe(0);
  expect(box.names('.')).toEqual(['.github', 'agents', 'subport.lock', 'subport.yaml']);
  expect(box.names('.github')).toEqual(['workflows']);
});

test("uninstall keeps a program's home, and a folder that holds a file of the user's", async () => {
  const box = sandbox({ ...MIXED, '~/.claude/agents/own.md': markdown('own') });
  await box.run('install', 'agents', '--to', 'claude,codex', '--enforce', '--scope', 'user');
  await box.run('uninstall', '*', '--scope', 'user');
  expect(box.names('~/.claude/agents')).toEqual(['own.md']);
  expect([box.exists('~/.codex'), box.names('~/.codex')]).toEqual([true, []]);
});

test('convert points to list where a program needs trust, if it wrote agents into the project', async () => {
  const run = async (...flags) => (await sandbox(MIXED).run('convert', 'agents/free.md', ...flags)).out;
  expect(await run('--to', 'gemini,opencode')).toMatch(
    /\nIn Gemini CLI, .* `subport list` says whether they have it.\n$/,
  );
  for (const flags of [
    ['--to', 'opencode'],
    ['--to', 'gemini', '--out', 'out'],
    ['--to', 'gemini', '--dry-run'],
  ])
    expect(await run(...flags)).not.toContain('subport list');
});

test('a dry run shows every edit, but not a collection of new files', async () => {
  const box = sandbox({ 'agents/old.md': markdown('old') });
  await box.run('install', 'agents', '--to', 'gemini');
  box.write({ ...many(13, () => ''), 'agents/old.md': markdown('old', '', 'Do more.') });
  const { out } = await box.run('install', '--dry-run');
  expect(out.match(/^\+\+\+ .*/gm)).toEqual(['+++ b/.gemini/agents/old.md']);
  expect(out).toContain('--verbose shows the files of 13 new agents.');
  expect((await box.run('install', '--dry-run', '--verbose')).out.match(/^\+\+\+ /gm)).toHaveLength(14);
});

test('a dry run does not show a collection of removed files either', async () => {
  const box = sandbox(many(13, () => ''));
  await box.run('install', 'agents', '--to', 'gemini');
  const preview = async (...flags: string[]) =>
    (await box.run('uninstall', 'agents', '--dry-run', ...flags)).out;
  expect(await preview()).toContain('--verbose shows the files of 13 removed agents.');
  expect(await preview()).not.toContain('--- a/');
  expect((await preview('--verbose')).match(/^--- a\//gm)).toHaveLength(13);
});

test('a check that finds a conflict does not say that installing is enough', async () => {
  const box = sandbox({ 'agents/a.md': markdown('a') });
  await box.run('install', 'agents', '--to', 'claude');
  box.write({ '.claude/agents/a.md': markdown('a', '', 'Edited.') });
  expect((await box.run('install', '--check')).out).toContain(
    'Resolve the problems, then run `subport install`.',
  );
});

test('lint stops advising --enforce for a source that is installed with it', async () => {
  const box = sandbox({ ...MIXED, 'other/b.md': MIXED['agents/reviewer.md'] });
  const strict = async (path) => (await box.run('lint', path, '--strict')).code;
  await box.run('install', 'agents', '--to', 'claude');
  expect(await strict('agents')).toBe(1);
  await box.run('install', '--enforce');
  expect([await strict('agents'), await strict('other')]).toEqual([0, 1]);
});
