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
