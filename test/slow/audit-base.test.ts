import { describe, expect, test } from 'vitest';
import { markdown, sandbox } from '../support/sandbox.js';

const AGENT = '.claude/agents/a.md';
const SETTINGS = '.claude/settings.json';
const agent = (fields, body?) => ({ [AGENT]: markdown('a', fields, body) });
const denying = (...deny) => ({ [SETTINGS]: JSON.stringify({ permissions: { deny } }, undefined, 2) });

function commit(box) {
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'base']]) box.git('.', ...args);
  return box;
}

async function changesAfter(before, after, ...args) {
  const box = commit(sandbox(before));
  box.write(after);
  return box.json('audit', '--base', 'HEAD', ...args);
}

async function guarded(target, tools) {
  const box = sandbox({ 'src/a.md': markdown('a', `tools: ${tools}`) });
  await box.run('install', 'src', '--from', 'claude', '--to', target, '--enforce');
  expect((await box.json('audit')).agents).toMatchObject([{ guard: 'waiting' }]);
  return commit(box);
}

const plugin = (agents) => ({
  '.claude-plugin/plugin.json': JSON.stringify({ name: 'p', agents }, undefined, 2),
});
const opencode = (permission) => ({
  '.opencode/agents/a.md': `---\ndescription: Test agent.\nmode: subagent\npermission:\n${permission}\n---\nDo it.\n`,
});

test.each([
  [
    'a misspelt key',
    agent('model: opus\ntools: Read'),
    agent('model: haiku\ntool: Read', 'Other.'),
    'shell',
    `${AGENT}:5`,
  ],
  [
    'a new tool',
    agent('tools:\n  - Read'),
    agent('tools:\n  - Read\n  - Grep\n  - Bash'),
    'shell',
    `${AGENT}:7`,
  ],
  [
    'a skipped approval',
    agent('tools: Edit'),
    agent('tools: Edit\npermissionMode: acceptEdits'),
    'skipsApproval',
    `${AGENT}:5`,
  ],
  ['a lost mode', agent('tools: Edit\npermissionMode: plan'), agent('tools: Edit'), 'write', `${AGENT}:5`],
  [
    'a new command',
    agent('tools: Read'),
    agent('tools: Read\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: make x'),
    'command: make x',
    `${AGENT}:9`,
  ],
  [
    'a setting',
    { ...agent('tools: Read, Bash'), ...denying('WebFetch', 'Bash') },
    { ...denying('WebFetch'), ...agent('tools: Read, Bash', 'Other.') },
    'shell',
    `${SETTINGS}:4`,
  ],
  [
    'a lifted denial',
    { ...agent('tools: Bash'), ...denying('Bash(rm *)') },
    denying('Bash(ls *)'),
    'shell',
    `${SETTINGS}:4`,
  ],
  [
    'an agent that was switched off',
    { ...agent('tools: Bash'), ...denying('Agent(a)') },
    denying('WebFetch'),
    'shell',
    `${SETTINGS}:4`,
  ],
  [
    'a wider pattern',
    opencode('  bash:\n    "*": deny\n    "git log *": allow'),
    opencode('  bash:\n    "*": deny\n    "git *": allow'),
    'shell',
    '.opencode/agents/a.md:7',
  ],
  [
    'a manifest',
    {
      ...plugin(['./x/a.md']),
      'x/a.md': markdown('a', 'tools: Read'),
      'x/b.md': markdown('b', 'tools: Bash'),
    },
    plugin(['./x/b.md', './x/a.md']),
    'shell',
    '.claude-plugin/plugin.json:4',
  ],
  [
    'a new agent',
    agent('tools: Read'),
    { '.claude/agents/b.md': markdown('b', 'tools: Read') },
    'read',
    '.claude/agents/b.md:4',
  ],
])('%s is a gain, at the line that caused it', async (_, before, after, gain, place) => {
  const { code, agents } = await changesAfter(before, after);
  expect(code).toBe(1);
  expect(agents).toHaveLength(1);
  expect(agents[0].gained).toContain(gain);
  expect(agents[0].causes.map(({ path, line }) => `${path}:${line}`)).toContain(place);
});

test('a prompt edit, other line ends, a moved file and an ignored file are no change', async () => {
  const box = commit(sandbox({ ...agent('tools: Bash'), '.gitignore': 'mine.md\n' }));
  box.remove(AGENT);
  box.write({
    '.claude/agents/sub/moved.md': markdown('a', 'tools: Bash', 'Other.').replaceAll('\n', '\r\n'),
    '.claude/agents/mine.md': markdown('mine'),
  });
  expect(await box.json('audit', '--base', 'HEAD')).toMatchObject({
    code: 0,
    agents: [],
    base: { agents: 2 },
  });
});

test('a loss is listed, and does not fail', async () => {
  const narrower = await changesAfter(agent('tools: Read, Bash'), agent('tools: Read'));
  expect(narrower).toMatchObject({ code: 0, agents: [{ gained: [], lost: ['write', 'shell'] }] });
  const pattern = (text) => opencode(`  bash:\n    "*": deny\n    "${text}": allow`);
  expect(await changesAfter(pattern('git *'), pattern('git log *'))).toMatchObject({
    code: 0,
    agents: [{ gained: [], lost: ['shell'] }],
  });
  const box = commit(sandbox(agent('tools: Read')));
  box.remove('.claude');
  expect(await box.json('audit', '--base', 'HEAD')).toMatchObject({
    code: 0,
    agents: [{ change: 'removed', lost: ['read'] }],
  });
});

test('follows links as the commit has them, and sees a change that git was told to overlook', async () => {
  const box = commit(
    sandbox({ 'kept/a.md': markdown('a', 'tools: Read'), '.claude/agents': { symlink: '../kept' } }),
  );
  box.git('.', 'update-index', '--assume-unchanged', 'kept/a.md');
  box.write({ 'kept/a.md': markdown('a', 'tools: Read, Bash') });
  const { code, out } = await box.run('audit', '--base', 'HEAD', '--format', 'github');
  expect(code).toBe(1);
  expect(out).toMatch(/^::error file=kept\/a.md,line=4,.*gains write and shell access through `Bash`/);
});

describe('a guard that only waits for approval', () => {
  test.each([
    ['its hook is removed', '.codex/hooks.json', () => '{}'],
    ['its script is edited', '.codex/subport/guard.cjs', () => 'exports.run = () => {};'],
    ['hooks are turned off', '.codex/config.toml', () => '[features]\nhooks = false\n'],
  ])('is lost when %s', async (_, path, text) => {
    const box = await guarded('codex', 'Read, Grep');
    expect(await box.json('audit', '--base', 'HEAD')).toMatchObject({ code: 0, agents: [] });
    box.write({ [path]: text() });
    expect(await box.json('audit', '--base', 'HEAD')).toMatchObject({
      code: 1,
      agents: [{ gained: expect.arrayContaining(['write', 'shell']), causes: [{ path }] }],
    });
  });

  test('is lost when the settings disable all hooks', async () => {
    const box = await guarded('claude', 'Read, Bash(git log *)');
    box.write({ [SETTINGS]: '{ "disableAllHooks": true }' });
    expect(await box.json('audit', '--base', 'HEAD')).toMatchObject({
      code: 1,
      agents: [{ causes: [{ path: SETTINGS }] }],
    });
  });

  test('shows a gain when it is made again with wider limits', async () => {
    const box = await guarded('claude', 'Read, Bash(git log *)');
    box.write({ 'src/a.md': markdown('a', 'tools: Read, Bash(git *)') });
    await box.run('install');
    expect(await box.json('audit', '--base', 'HEAD')).toMatchObject({
      code: 1,
      agents: [{ guard: 'waiting', gained: ['write', 'shell'], causes: [{ path: AGENT }] }],
    });
  });
});

test('an unknown ref or a shallow clone says what to fetch, and that works', async () => {
  const box = sandbox({ '~/origin/.claude/agents/a.md': markdown('a', 'tools: Read') });
  for (const args of [
    ['init'],
    ['add', '.'],
    ['commit', '-m', 'one'],
    ['checkout', '-b', 'topic'],
    ['commit', '--allow-empty', '-m', 'two'],
  ])
    box.git('~/origin', ...args);
  expect((await box.run('audit', '--base', 'main')).err).toContain('--base needs a git repository');
  box.git('.', 'clone', '--depth=1', `file://${box.path('~/origin')}`, '.');
  expect(await box.run('audit', '--base', 'HEAD~1')).toMatchObject({
    code: 2,
    err: expect.stringContaining('git fetch --unshallow'),
  });
  const { err } = await box.run('audit', '--base', 'origin/main');
  expect(err).toContain('shallow clone');
  box.git('.', .../`git (fetch [^`]+)`/.exec(err)[1].split(' '));
  expect((await box.run('audit', '--base', 'origin/main')).code).toBe(0);
});

test('a new agent in a nested project is a gain', async () => {
  const nested = { 'pkg/.claude/agents/n.md': markdown('n') };
  expect(await changesAfter(agent('tools: Read'), nested)).toMatchObject({
    code: 1,
    agents: [{ agent: 'n' }],
  });
});

test('a mistake among several changed lines is the one that is named', async () => {
  const { agents } = await changesAfter(
    agent('model: opus\ncolor: red\ntools: Read'),
    agent('color: blue\ntool: Read'),
  );
  expect(agents[0].causes[0]).toMatchObject({ line: 5 });
});

describe('an agent in several programs', () => {
  async function afterEdit(tools) {
    const source = (list) => ({
      'src/a.md': markdown('a', `tools: ${list}`),
      'src/b.md': markdown('b', 'tools: Read'),
    });
    const box = sandbox(source('Read, Write'));
    await box.run('install', 'src', '--from', 'claude', '--to', 'claude,gemini,opencode');
    commit(box).write(source(tools));
    await box.run('install');
    return box;
  }

  test.each([
    ['Read, Write, Bash', /^1 agent can do more since \w{7}, in 3 programs\.\n/],
    [
      'Read',
      /^No agent can do more since \w{7} \(\d definitions compared\)\. 1 agent can do less, in 3 programs\.\n/,
    ],
  ])('counts once when its tools become %s', async (tools, summary) => {
    const box = await afterEdit(tools);
    expect((await box.run('audit', '--base', 'HEAD')).out).toMatch(summary);
    expect((await box.json('audit', '--base', 'HEAD')).agents).toHaveLength(3);
  });

  test('has its entries together, though another agent ranks between them', async () => {
    const box = commit(sandbox(agent('tools: Read')));
    box.write({
      ...agent('tools: Bash'),
      '.claude/agents/b.md': markdown('b', 'tools: Write'),
      '.gemini/agents/a.md': markdown('a', 'tools: [read_file]'),
    });
    const { out } = await box.run('audit', '--base', 'HEAD');
    expect(out).toMatch(/^2 agents can do more since \w{7}, in 2 programs\.\n/);
    expect(out.match(/^\w \(\w+/gm)).toEqual(['a (claude', 'a (gemini', 'b (claude']);
  });

  test('is not taken for its namesake in the same program', async () => {
    const both = (tools) => ({ 'one/a.md': markdown('a', tools), 'two/a.md': markdown('a', tools) });
    const box = commit(sandbox(both('tools: Read')));
    box.write(both('tools: Bash'));
    expect((await box.run('audit', '.', '--base', 'HEAD')).out).toMatch(
      /^2 agents can do more since \w{7}\.\n/,
    );
  });
});
