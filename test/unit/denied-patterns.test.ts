import { expect, test } from 'vitest';
import { convertAgents } from '../../src/convert/convert.js';
import { gains } from '../../src/model/access.js';
import { parseTools } from '../../src/model/tool.js';
import { markdown, sandbox } from '../support/sandbox.js';

// A denied pattern can lie inside an allowed one, as `git push *` lies inside `git *`.

const opencode = (permission) => ({
  '.opencode/agents/a.md': markdown('a', `mode: subagent\npermission: ${JSON.stringify(permission)}`),
});
const claude = (tools, deny) => ({
  '.claude/agents/a.md': markdown('a', `tools: ${tools}`),
  '.claude/settings.json': JSON.stringify({ permissions: { deny } }),
});
const canonical = (tools, deny) => ({
  '.subport/agents/a.md': markdown('a', `subport: 1\ntools: ["${tools}"]\ndeny: ["${deny}"]`),
});

async function convert(files, to, options = {}) {
  const box = sandbox(files);
  const paths = Object.keys(files).slice(0, 1);
  const { results } = await convertAgents({ ...box.host, paths, to: [to], out: 'out', ...options });
  return { box, ...results[0] };
}

const PUSH = 'shell(git push *)';
const SOURCES = [
  ['OpenCode commands', opencode({ bash: { '*': 'deny', 'git *': 'allow', 'git push *': 'deny' } }), PUSH],
  [
    'OpenCode paths',
    opencode({ bash: 'deny', edit: { '*': 'deny', 'src/*': 'allow', 'src/secret/*': 'deny' } }),
    'edit(src/secret/*)',
  ],
  ["Claude Code's settings", claude('Read, Bash(git *)', ['Bash(git push *)']), PUSH],
  ['paths in those settings', claude('Read, Edit(src/**)', ['Edit(src/gen/**)']), 'edit(src/gen/**)'],
  ['a canonical file', canonical('shell(git *)', PUSH), PUSH],
];

test.each(SOURCES)('a guard keeps the denial from %s', async (_, files, denied) => {
  for (const [to, folder] of [
    ['codex', '.codex'],
    ['copilot', '.github'],
  ]) {
    const { box, status } = await convert(files, to, { enforce: true });
    expect(status).toBe('written');
    expect(JSON.parse(box.read(`out/${folder}/subport/limits/a.json`)).deny).toContain(denied);
  }
  const { box } = await convert(files, 'gemini', { enforce: true });
  expect(box.read('out/.gemini/policies/subport/subport-a.toml')).toContain(/\((.*)\)/.exec(denied)[1]);
});

test('a guard keeps a denied delegate that an allowed pattern matches', async () => {
  const files = opencode({ task: { '*': 'deny', 'a*': 'allow', admin: 'deny' } });
  const { box } = await convert(files, 'claude', { enforce: true });
  expect(JSON.parse(box.read('out/.claude/subport/limits/a.json')).deny).toEqual(['delegate(admin)']);
});

test('a guard keeps a search out of a path that may not be read', async () => {
  const { box } = await convert(claude('Grep, Glob', ['Read(./.env)']), 'copilot', { enforce: true });
  expect(JSON.parse(box.read('out/.github/subport/limits/a.json')).deny).toContain('read(.env)');
});

test.each(SOURCES)('OpenCode holds the denial from %s by itself', async (_, files) => {
  const { status, changes } = await convert(files, 'opencode');
  expect([status, changes.filter((change) => change.status === 'widened')]).toEqual(['written', []]);
});

test.each([
  ['shell(git *)', PUSH, ['write', 'shell']],
  ['shell(git:*)', 'shell(* --force)', ['write', 'shell']],
  ['shell(git *)', 'shell(rm *)', []],
  ['read(src/**)', 'read(*.env)', ['read']],
])('with %s allowed, losing the denial of %s gains %j', (allowed, denied, powers) => {
  const allow = parseTools([allowed]);
  expect(gains({ allow, deny: parseTools([denied]) }, { allow, deny: [] })).toEqual(powers);
});

test.each([
  ['disallowedTools: Bash', {}],
  ['disallowedTools: Bash(rm *)', {}],
  ['', { '.claude/settings.json': '{"permissions": {"deny": ["Bash"]}}' }],
])('Monitor is no shell access once Bash is denied, by %j or %j', async (denial, settings) => {
  const box = sandbox({
    ...settings,
    '.claude/agents/a.md': markdown('a', `tools: Read, Monitor\n${denial}`),
  });
  const { results } = await box.json('convert', '--to', 'codex');
  expect(results).toMatchObject([{ status: 'held', message: expect.stringContaining('write and shell') }]);
});
