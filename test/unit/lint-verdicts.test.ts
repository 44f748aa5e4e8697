import { expect, test } from 'vitest';
import { projectWith } from '../support/one-agent.js';
import { markdown, role, rulesOf, sandbox } from '../support/sandbox.js';

test.each([
  ['copilot', markdown('a', 'disallowedTools: Bash'), 'loads', ['misspelt-tools-key']],
  ['copilot', markdown('a', 'tools: [read, "Bash(git:*)"]'), 'loads', ['unknown-tool']],
  ['cursor', markdown('a', 'tools: Read'), 'loads', ['misspelt-tools-key']],
  ['cursor', markdown('a', 'model: sonnet'), 'loads', ['unknown-model']],
  ['opencode', markdown('a', 'model: sonnet'), 'fails', ['foreign-model']],
  ['opencode', markdown('a', 'permission: {read: allow, "*": deny}'), 'loads', ['no-tools']],
  ['opencode', markdown('a', 'tools: {read: true}'), 'loads', ['void-limit']],
  ['opencode', markdown('a', 'tools: {Bash: false}'), 'loads', ['void-limit']],
  ['opencode', markdown('a', 'permissions: {edit: deny}'), 'loads', ['misspelt-tools-key']],
  ['opencode', `\n${markdown('a', 'permission: deny')}`, 'loads', ['frontmatter-ignored']],
  ['gentle', markdown('a', 'tools: []'), 'loads', ['void-limit']],
  ['gentle', markdown('a', 'tools: read # only'), 'loads', ['unknown-tool']],
  ['gentle', markdown('a', 'tools:\n  - read\n  - codegraph\nmodel: a: b\nmodel: c'), 'loads', []],
  ['gentle', markdown('a', 'mode: subagent'), 'skipped', ['foreign-format', 'rejected-value']],
  ['gentle', markdown('a', '', ''), 'skipped', ['missing-prompt']],
])('lint of %s (%#)', async (id, text, verdict, rules) => {
  const { files } = await projectWith(id, text).json('lint');
  expect([files[0].verdict, rulesOf(files[0])]).toEqual([verdict, rules]);
});

test.each([{ '.pi/agents/b.md': { symlink: 'gone' } }, { '.pi/agents/b.md/keep': '' }])(
  '%j stops Gentle Shell',
  async (more) => {
    const { files } = await projectWith('gentle', markdown('a'), more).json('lint');
    expect(files.map(rulesOf)).toEqual([['stopped-by-neighbour'], ['stops-program']]);
  },
);

test.each([
  [
    '.opencode/agents/b.md:4',
    { '.opencode/agents/a.md': markdown('a'), '.opencode/agents/b.md': markdown('b', 'steps: 0') },
  ],
  [
    '.codex/config.toml:3',
    { '.codex/agents/a.toml': role('a'), '.codex/config.toml': 'model = "x"\r\n\r\n[agents\r\n' },
  ],
  ['.pi/agents/b.md', { '.pi/agents/a.md': markdown('a'), '.pi/agents/b.md': { symlink: 'gone' } }],
])('a correct agent is told that %s stops its program', async (place, project) => {
  const { files } = await sandbox(project).json('lint');
  expect(files[0].findings[0].message).toContain(`${place} stops the whole program`);
});
