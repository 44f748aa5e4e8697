import { describe, expect, test } from 'vitest';
import { markdown, rulesOf, sandbox, statuses } from '../support/sandbox.js';

const json = JSON.stringify;
const CUT_SHORT = '{"name": ';

/** What stands at a path, and the words for it. */
const DAMAGE = [
  ['is cut short', (path: string) => ({ [path]: CUT_SHORT }), /not valid (JSON|TOML)/, ':1'],
  ['is a folder', (path: string) => ({ [`${path}/x`]: '' }), /it is a folder/, ''],
] as const;

describe.each(DAMAGE)('a file that %s', (_, damaged, words, line) => {
  test.each([
    ['~/.claude/plugins/installed_plugins.json', 'claude', 'invalid-settings'],
    ['~/.claude/plugins/known_marketplaces.json', 'claude', 'invalid-settings'],
    ['~/.claude/skills/kit/.claude-plugin/plugin.json', 'claude', 'invalid-manifest'],
    ['~/.copilot/config.json', 'copilot', 'invalid-settings'],
    ['~/.gemini/extensions/extension-enablement.json', 'gemini', 'invalid-settings'],
    ['~/.gemini/extensions/kit/.gemini-extension-install.json', 'gemini', 'invalid-settings'],
    ['~/.gemini/extensions/kit/gemini-extension.json', 'gemini', 'invalid-manifest'],
  ])('at %s is named by lint, list and audit', async (name, provider, rule) => {
    const box = sandbox({ '.claude/agents/a.md': markdown('a'), ...damaged(name) });
    const [path, message] = [box.path(name), expect.stringMatching(words)];
    const elsewhere = (rows) => rows.filter((row) => row.path !== '.claude/agents/a.md');
    const linted = await box.json('lint', '--scope', 'all');
    expect(linted.code).toBe(1);
    expect(elsewhere(linted.files)).toMatchObject([{ path, provider, findings: [{ rule, message }] }]);
    expect(elsewhere((await box.json('list', '--scope', 'all')).agents)).toMatchObject([
      { path, states: ['skipped'], messages: [message] },
    ]);
    expect((await box.json('audit', '--scope', 'all')).skipped).toEqual([{ path, provider, message }]);
    expect((await box.run('lint')).code).toBe(0);
  });

  test.each([
    ['~/.claude.json', 'claude'],
    ['~/.gemini/trustedFolders.json', 'gemini'],
    ['~/.codex/config.toml', 'codex'],
    ['~/.copilot/config.json', 'copilot'],
  ])('at %s is named in place of the advice to trust the folder', async (name, to) => {
    const box = sandbox({ 'team/a.md': markdown('a', 'tools: Read, Bash(git diff *)'), ...damaged(name) });
    const { notes } = await box.json('install', 'team', '--to', to, '--enforce');
    expect(notes).toEqual([
      expect.stringContaining(`cannot tell from ${box.path(name)}${line} what you have trusted`),
    ]);
    expect(notes[0]).toMatch(words);
    const [listed] = (await box.json('list', '--provider', to)).agents;
    expect(listed.guard).not.toBe('active');
    expect(listed.messages.join()).toContain(box.path(name));
    expect(listed.messages.join()).not.toContain('Start `');
  });

  test("at Gemini CLI's acknowledgments is named in place of the advice to acknowledge", async () => {
    const name = '~/.gemini/acknowledgments/agents.json';
    const box = sandbox(
      { '.gemini/agents/a.md': markdown('a'), ...damaged(name) },
      { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    );
    expect((await box.json('list')).agents).toMatchObject([
      { states: ['not acknowledged'], messages: [expect.stringContaining(box.path(name))] },
    ]);
  });

  test("at a source's manifest keeps its agents from being installed", async () => {
    const path = 'kit/.claude-plugin/plugin.json';
    const box = sandbox({ 'kit/agents/a.md': markdown('a'), ...damaged(path) });
    const { code, results } = await box.json('install', 'kit', '--to', 'gemini');
    expect([code, statuses(results)]).toEqual([1, { 'gemini/a': 'failed', 'gemini/plugin': 'failed' }]);
    expect(results.find(({ source }) => source === path).message).toMatch(words);
    expect((await box.json('audit', 'kit')).code).toBe(2);
  });

  test.each([
    ['subport.lock', '.claude/agents/a.md'],
    ['~/.config/subport/subport.lock', '~/.claude/agents/a.md'],
    ['subport-pack.json', 'claude/agents/a.md'],
  ])('at %s keeps --fix from %s', async (record, path) => {
    const text = markdown('a', 'max_turns: 5');
    const box = sandbox({ [path]: text, ...damaged(record) });
    const { code, files } = await box.json('lint', box.path(path), '--fix', '--provider', 'claude');
    expect([code, box.read(path)]).toEqual([1, text]);
    expect(rulesOf(files[0])).toEqual(['fix-not-saved', 'unknown-key']);
    expect(json(files[0].findings[0])).toContain(record.replace('~', ''));
  });
});

test("a damaged lock of the user's does not keep --fix from a project", async () => {
  const path = '.claude/agents/a.md';
  const box = sandbox({ [path]: markdown('a', 'max_turns: 5'), '~/.config/subport/subport.lock': CUT_SHORT });
  await box.run('lint', '--fix');
  expect(box.read(path)).toBe(markdown('a', 'maxTurns: 5'));
});

test('list and audit give the line of a mistake, and list names a settings file as a file', async () => {
  const broken = '{\n  "a": 1,\n  "b": ,\n}\n';
  const box = sandbox({
    '.claude/agents/a.md': markdown('a', 'tools: [Read\n  b: "c'),
    '.gemini/agents/b.md': markdown('b'),
    '~/.claude/plugins/installed_plugins.json': broken,
    '~/.gemini/trustedFolders.json': broken,
  });
  const atLine = (line) => expect.stringMatching(new RegExp(`^Line ${line}: `));
  expect((await box.json('list')).agents).toMatchObject([
    { agent: 'a', messages: [atLine(4)] },
    { agent: 'b', messages: [expect.stringContaining('trustedFolders.json:3 ')] },
    { agent: 'installed_plugins.json', messages: [atLine(3)] },
  ]);
  expect((await box.json('audit')).skipped).toMatchObject([{ message: atLine(4) }]);
});

test.each(['', '[]', '// a comment\n{}'])('installed_plugins.json may not hold %j', async (text) => {
  const box = sandbox({ '~/.claude/plugins/installed_plugins.json': text });
  expect((await box.json('lint', '--scope', 'user')).files.map(rulesOf)).toEqual([['invalid-settings']]);
});

describe('a plugin as a source', () => {
  test('is converted with a note if its manifest parses and is not valid', async () => {
    const path = 'kit/.claude-plugin/plugin.json';
    const box = sandbox({ [path]: json({ name: 'my kit' }), 'kit/agents/a.md': markdown('a') });
    const { code, results } = await box.json('install', 'kit', '--to', 'claude,gemini');
    expect([code, statuses(results)]).toEqual([0, { 'claude/a': 'written', 'gemini/a': 'written' }]);
    for (const { changes } of results)
      expect(changes).toContainEqual({
        field: 'plugin',
        status: 'dropped',
        message: expect.stringContaining('`.claude-plugin/plugin.json` is not valid'),
      });
    expect((await box.json('audit', 'kit')).skipped).toMatchObject([{ path }]);
  });

  test.each([CUT_SHORT, json({ name: 'kit' })])(
    'does not lose its policies to the manifest %s',
    async (text) => {
      const box = sandbox({
        'kit/gemini-extension.json': text,
        'kit/policies/a.toml': '[[rule]]\ntoolName = "run_shell_command"\ndecision = "deny"\npriority = 10\n',
        'kit/agents/a.md': markdown('a', 'kind: local'),
      });
      const { code, results } = await box.json('convert', 'kit/agents/a.md', '--to', 'claude');
      expect([code, statuses(results)]).toEqual([1, { 'claude/a': 'failed' }]);
    },
  );

  test('is reported if its marketplace does not parse', async () => {
    const path = 'market/.claude-plugin/marketplace.json';
    const box = sandbox({ [path]: CUT_SHORT, 'market/kit/agents/a.md': markdown('a') });
    const { code, results } = await box.json('install', 'market', '--to', 'gemini');
    expect([code, results.filter(({ status }) => status === 'failed')]).toMatchObject([
      1,
      [{ source: path }],
    ]);
  });

  test.each(['agents/a.md', 'templates/a.md'])(
    'keeps the installed %s when its manifest breaks',
    async (file) => {
      const path = 'kit/.claude-plugin/plugin.json';
      const box = sandbox({
        [path]: json({ name: 'kit', agents: [`./${file}`] }),
        [`kit/${file}`]: markdown('a'),
      });
      await box.run('install', 'kit', '--to', 'gemini');
      const before = box.read('.gemini/agents/a.md');
      box.write({ [path]: CUT_SHORT });
      expect([(await box.run('install')).code, box.read('.gemini/agents/a.md')]).toEqual([1, before]);
    },
  );
});

describe('a file that opencode.json fills in', () => {
  async function copiedBy(settings, files = {}) {
    const box = sandbox({
      '~/x': 'Private.',
      'own.md': 'Shared.',
      'opencode.json': json(settings),
      ...files,
    });
    const { results } = await box.json('convert', '--to', 'claude');
    expect(statuses(results)).toEqual({ 'claude/a': 'written' });
    return results[0].changes.flatMap(({ field, message }) => {
      const path = /`(.+)`, which lies outside the project/.exec(message)?.[1];
      return path ? `${field} ${path}` : [];
    });
  }
  const entry = { description: 'Test agent.', mode: 'subagent', prompt: 'Do the task.' };

  test.each([
    [{ agent: { a: { ...entry, prompt: '{file:~/x}' } } }, ['prompt ~/x']],
    [{ agent: { a: { ...entry, prompt: '{file:own.md} {file:../home/x}' } } }, ['prompt ../home/x']],
    [{ agent: { a: { ...entry, prompt: '{file:link.md}' } } }, ['prompt link.md']],
    [{ agent: { a: { ...entry, description: '{file:~/x}' } } }, ['description ~/x']],
    [{ agents: { a: { ...entry, system: '{file:~/x}' } } }, ['prompt ~/x']],
    [{ agent: { a: { ...entry, prompt: '{file:own.md}' } } }, []],
  ])('is named if it lies outside the project: %j', async (settings, expected) => {
    expect(await copiedBy(settings, { 'link.md': { symlink: '../home/x' } })).toEqual(expected);
  });

  test("is named only for a field that the agent's own file does not replace", async () => {
    const settings = { agent: { a: { description: '{file:~/x}', prompt: '{file:~/x}' } } };
    const files = { '.opencode/agents/a.md': '---\nmode: subagent\n---\nDo the task.\n' };
    expect(await copiedBy(settings, files)).toEqual(['description ~/x']);
  });
});
