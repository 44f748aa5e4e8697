import { describe, expect, test } from 'vitest';
import { convertAgents } from '../../src/convert/convert.js';
import { providerFor } from '../../src/providers/registry.js';
import { setupFinder } from '../../src/workspace/approvals.js';
import { markdown, rulesOf, sandbox } from '../support/sandbox.js';

const AGENT = '.claude/agents/a.md';

function project(fields, permissions, file = '.claude/settings.json') {
  const box = sandbox({ [AGENT]: markdown('a', fields), [file]: JSON.stringify({ permissions }) });
  const convert = async (to, options = {}) => {
    const { results } = await convertAgents({
      ...box.host,
      paths: [AGENT],
      to: [to],
      inMemory: true,
      ...options,
    });
    const widened = results[0].changes
      .filter(({ status }) => status === 'widened')
      .map(({ message }) => message);
    return { ...results[0], widened };
  };
  return { box, convert };
}

describe.each(['.claude/settings.json', '.claude/settings.local.json'])('a tool that %s denies', (file) => {
  test('is gone in list, and in every target', async () => {
    const { box, convert } = project('tools: Read, Bash', { deny: ['Bash'] }, file);
    expect((await box.json('list')).agents[0].access).toEqual(['read']);
    expect((await convert('gemini')).content).toMatch(/tools:\n {2}- read_file\n---/);
    expect((await convert('codex')).status).toBe('held');
    expect((await convert('claude')).widened).toEqual([
      expect.stringMatching(/limits are in Claude Code's settings/),
    ]);
  });
});

test('a rule that bears on none of its tools changes nothing', async () => {
  const { convert } = project('tools: Read', { deny: ['Bash(rm *)', 'WebFetch'], ask: ['Edit'] });
  const alone = await project('tools: Read', {}).convert('canonical');
  expect((await convert('canonical')).content).toBe(alone.content);
});

describe('a denied command', () => {
  const denied = () => project('tools: Read, Bash', { deny: ['Bash(git push:*)'] });

  test('is written where the format can hold it', async () => {
    expect(await denied().convert('opencode')).toMatchObject({
      content: expect.stringMatching(/git push \*"?: deny/),
    });
  });

  test('needs consent elsewhere, and the shell stays', async () => {
    const { convert } = denied();
    expect((await convert('gemini')).message).toMatch(
      /^It would lose `deny: Bash\(git push:\*\)`.* --enforce/,
    );
    expect((await convert('gemini', { allowWider: true })).content).toContain('- run_shell_command');
  });

  test('is enforced by a guard', async () => {
    const { box, convert } = denied();
    expect((await convert('codex', { enforce: true, inMemory: false })).status).toBe('written');
    expect(JSON.parse(box.read('.codex/subport/limits/a.json'))).toMatchObject({
      allow: ['read', 'shell'],
      deny: ['shell(git push *)'],
    });
  });

  test('survives a trip through canonical', async () => {
    const box = sandbox({ 'a.md': (await denied().convert('canonical')).content });
    const { results } = await box.json('convert', 'a.md', '--to', 'gemini,opencode', '--stdout');
    expect(results).toMatchObject([
      { status: 'held' },
      { content: expect.stringMatching(/git push \*"?: deny/) },
    ]);
  });
});

test('a file that may not be read is reported, and holds nothing back', async () => {
  const { convert } = project('tools: Read, Edit', { deny: ['Read(./.env)'] });
  expect(await convert('gemini')).toMatchObject({
    status: 'written',
    widened: [expect.stringContaining('`deny: Read(./.env)`')],
  });
});

test('a denied path reaches the guard of an agent that has the shell too', async () => {
  const { box, convert } = project('', { deny: ['Edit(/src/secrets/**)'] });
  expect((await convert('codex', { enforce: true, inMemory: false })).status).toBe('written');
  expect(JSON.parse(box.read('.codex/subport/limits/a.json')).deny).toEqual([
    'edit(src/secrets/**)',
    'write(src/secrets/**)',
  ]);
});

test('a conversion says that it carries nothing from a broken settings file', async () => {
  const { changes } = await project('', { deny: 'Bash' }).convert('gemini');
  expect(changes).toContainEqual({
    field: 'settings',
    status: 'dropped',
    message: expect.stringContaining('`.claude/settings.json`'),
  });
});

test('a confirmation needs consent, with or without a guard', async () => {
  const { convert } = project('tools: Bash', { ask: ['Bash(git push *)'] });
  expect((await convert('gemini', { enforce: true })).message).toMatch(/lose `ask: Bash\(git push \*\)`/);
});

test("what install writes does not depend on one person's settings", async () => {
  const { box } = project('tools: Read, Bash', { deny: ['Bash'] }, '.claude/settings.local.json');
  await box.run('install', '.claude/agents', '--to', 'gemini');
  expect(box.read('.gemini/agents/a.md')).toContain('run_shell_command');
});

test.each([
  [{ deny: 'Bash' }, 'invalid-settings'],
  [{ deny: ['Bash'], defaultMode: 'never' }, 'invalid-settings'],
  [{ deny: ['Write(docs/**)'] }, 'ignored-value'],
])('%j is reported as %s', async (permissions, rule) => {
  const { files } = await project('', permissions).box.json('lint');
  expect(files.flatMap(rulesOf)).toEqual([rule]);
});

test.each([
  ['project', 'repo', {}, undefined],
  ['project', 'repo/sub', {}, /trust it/],
  ['project', '.', {}, /trust it/],
  ['user', '.', {}, undefined],
  ['user', '.', { '~/.claude/settings.json': '{"disableAllHooks": true}' }, /Remove `disableAllHooks`/],
])('the guard of a %s agent, with %s trusted and %j, waits for %s', (scope, trusted, files, step) => {
  const box = sandbox(files);
  box.write({
    '~/.claude.json': JSON.stringify({ projects: { [box.path(trusted)]: { hasTrustDialogAccepted: true } } }),
  });
  const setup = setupFinder(box.host)(box.host.cwd);
  const question = { ...setup, scope, project: box.path('repo/sub'), gitRoot: box.path('repo') };
  expect(providerFor('claude').guard.pendingStep(question)).toEqual(step && expect.stringMatching(step));
});
