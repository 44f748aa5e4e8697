import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { markdown, role, sandbox } from '../support/sandbox.js';

async function states(box, ...flags) {
  const { agents } = await box.json('list', ...flags);
  return Object.fromEntries(
    agents.map(({ provider, scope, agent, states }) => [`${provider} ${scope} ${agent}`, states.join()]),
  );
}

test('says why an agent does not show up', async () => {
  const box = sandbox({
    '.claude/agents/a.md': markdown('a'),
    '~/.claude/agents/a.md': markdown('a'),
    '.claude/agents/b.md': `\n${markdown('b')}`,
    '.claude/agents/c.md': markdown('c', 'tools: nope'),
    '.gemini/agents/a.md': markdown('a'),
    '~/.gemini/settings.json': '// mine\n{"agents": {"overrides": {"a": {"enabled": false}}}}',
  });
  expect(await states(box, '--scope', 'all')).toEqual({
    'claude project a': 'works',
    'claude user a': 'shadowed',
    'claude project b': 'skipped',
    'claude project c': 'cannot start',
    'gemini project a': 'disabled in settings',
  });
  const { agents } = await box.json('list', '--provider', 'gemini');
  expect(agents).toMatchObject([{ messages: [expect.stringMatching(/^Gemini CLI .*settings\.json/)] }]);
  expect((await box.run('list')).out).toMatch(
    /^agent +scope +claude +gemini\na +project +works \(shell\) +disabled in settings\n[\s\S]*a blank line/,
  );
});

test('follows trust and acknowledgement, and install leaves both to the user', async () => {
  const box = sandbox({ 'a.toml': role('a') });
  const { notes } = await box.json('install', 'a.toml', '--to', 'gemini,codex');
  expect([notes, box.names('~/')]).toEqual([
    [expect.stringContaining('acknowledge'), expect.stringContaining('trust')],
    [],
  ]);
  expect(Object.values(await states(box))).toEqual(['untrusted folder', 'untrusted folder']);

  const project = JSON.stringify(box.host.cwd);
  box.write({
    '~/.gemini/trustedFolders.json': `{${project}: "TRUST_FOLDER"}`,
    '~/.codex/config.toml': `[projects.${project}]\ntrust_level = "trusted"\n`,
  });
  expect(Object.values(await states(box))).toEqual(['not acknowledged', 'works']);
  const hash = createHash('sha256').update(box.read('.gemini/agents/a.md')).digest('hex');
  box.write({ '~/.gemini/acknowledgments/agents.json': `{${project}: {"a": "${hash}"}}` });
  expect(Object.values(await states(box))).toEqual(['works', 'works']);
});

test('tells stale from edited, links from copies, and shows what is held back', async () => {
  const box = sandbox({
    's/a.md': markdown('a', 'tools: Read'),
    's/b.md': markdown('b', 'tools: Read'),
    'l/c.md': markdown('c', 'tools: Read'),
  });
  await box.run('install', 's', '--to', 'claude');
  await box.run('install', 'l', '--to', 'claude,codex', '--link');
  box.write({ 's/a.md': markdown('a', 'tools: Grep'), '.claude/agents/b.md': markdown('b', 'tools: Bash') });
  const { agents } = await box.json('list');
  expect(agents.map(({ agent, states, installed, access }) => [agent, ...states, installed, access])).toEqual(
    [
      ['a', 'stale', 'copy', ['read']],
      ['b', 'edited', 'copy', ['write', 'shell']],
      ['c', 'works', 'link', ['read']],
      ['c', 'held back', null, []],
    ],
  );
});

test.each([
  ['tools: Read, WebFetch', 'read-only'],
  ['tools: mcp__fs__write_file', 'MCP'],
  ['tools: Read, Agent', 'delegation'],
  ['tools: Read\nhooks: {Stop: [{hooks: [{type: command, command: touch x}]}]}', 'commands or unknown tools'],
])('calls an agent with %j %s', async (fields, label) => {
  const box = sandbox({ '.claude/agents/a.md': markdown('a', fields) });
  expect((await box.run('list')).out).toContain(`works (${label})`);
  expect((await box.json('list')).agents[0].readOnly).toBe(label === 'read-only');
});

test('counts the limits that settings add', async () => {
  const box = sandbox({
    '.opencode/agents/a.md': '---\ndescription: Test agent.\nmode: subagent\n---\nDo the task.\n',
    'opencode.json': '{"agent": {"a": {"permission": {"edit": "deny", "bash": "deny"}}}}',
  });
  expect((await box.json('list')).agents).toMatchObject([
    { agent: 'a', states: ['works'], access: expect.not.arrayContaining(['write', 'shell']) },
  ]);
});

test("shows an installed extension's agents", async () => {
  const box = sandbox({
    '~/.gemini/extensions/kit/gemini-extension.json': '{"name": "kit", "version": "1.0.0"}',
    '~/.gemini/extensions/kit/agents/a.md': markdown('a'),
  });
  expect(await states(box, '--scope', 'all')).toEqual({ 'gemini user a': 'works' });
});

test('an agent has one identity in --only, list and uninstall, however it is spelt', async () => {
  const box = sandbox({
    's/a.md': markdown('Code Reviewer', 'model: opus'),
    's/b.md': markdown('b', 'model: opus'),
  });
  expect((await box.run('install', 's', '--to', 'claude,gemini', '--only', 'code-reviewer')).code).toBe(0);
  expect((await box.run('list')).out.match(/^\S.* project .*/gm)).toEqual([
    expect.stringMatching(/copy.*copy/),
  ]);
  await box.run('uninstall', 'code_reviewer');
  expect([box.names('.claude/agents'), box.names('.gemini/agents')]).toEqual([[], []]);
});

test('a limit that the user has agreed to lose does not fail lint --strict', async () => {
  const box = sandbox();
  await box.run('new', 'scout', '--to', 'claude');
  await box.run('install', '.claude/agents', '--to', 'codex', '--allow-wider');
  expect(await box.run('lint', '--strict')).toMatchObject({ code: 0 });
});

async function tableAt(columns: string) {
  const box = sandbox(
    { 's/reviewer.md': markdown('reviewer', 'tools: Read, Bash(git diff *)') },
    { COLUMNS: columns },
  );
  await box.run('install', 's', '--to', 'claude,gemini,codex', '--enforce');
  return (await box.run('list')).out.split('\n\n.claude')[0].split('\n');
}

test('a table that would be wider than 100 columns breaks its cells', async () => {
  expect(await tableAt('')).toEqual([
    'agent     scope    claude         gemini             codex',
    'reviewer  project  guard waiting  untrusted folder,  untrusted folder,',
    '                   (shell, copy)  guard waiting      guard waiting',
    '                                  (shell, copy)      (shell, copy)',
  ]);
});

test('a wide terminal gets one line for each agent', async () => {
  expect((await tableAt('160')).slice(1)).toEqual([
    'reviewer  project  guard waiting (shell, copy)  untrusted folder, guard waiting (shell, copy)  untrusted folder, guard waiting (shell, copy)',
  ]);
});

test('the providers that do not fit go on in a table below', async () => {
  expect(await tableAt('60')).toEqual([
    'agent     scope    claude         gemini',
    'reviewer  project  guard waiting  untrusted folder,',
    '                   (shell, copy)  guard waiting',
    '                                  (shell, copy)',
    '',
    'agent     scope    codex',
    'reviewer  project  untrusted folder,',
    '                   guard waiting',
    '                   (shell, copy)',
  ]);
});
