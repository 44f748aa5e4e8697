import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { fileVerdict } from '../../src/workspace/agent-file.js';
import { loadConfig } from '../../src/workspace/config.js';
import { disk } from '../../src/workspace/disk.js';
import { Judge } from '../../src/workspace/judge/judge.js';
import { displayPath } from '../../src/workspace/paths.js';
import { scan } from '../../src/workspace/scan.js';
import { discover } from '../../src/workspace/search/discover.js';
import { locate } from '../support/files.js';
import { memoryFileSystem } from '../support/memory-file-system.js';
import { markdown, role, sandbox } from '../support/sandbox.js';

const [cwd, home] = ['project', 'home'].map((name) => resolve('/nowhere', name));

function inMemory(files) {
  const nodes = new Map(Object.entries(files).map(([name, node]) => [locate(name, cwd, home), node]));
  const { fs, reads } = memoryFileSystem(nodes);
  const host = { cwd, home, env: {}, fs };
  return { nodes, reads, context: { host, config: loadConfig(host, 'project') } };
}

const FILES = {
  '.git/HEAD': '',
  'subport.yaml': 'version: 1\nlint:\n  knownTools: {claude: [Ours]}\n',
  '.claude/settings.json': '{"permissions": {"deny": ["Agent(b)"]}}',
  '.claude/agents/a.md': markdown('a', 'tools: Read, Ours'),
  '.claude/agents/b.md': markdown('b'),
  '.claude/agents/gone.md': { symlink: 'nothing.md' },
  '.claude/agent/stray.md': markdown('stray'),
  '.codex/config.toml': '[agents.c]\ndescription = "Test agent."\nconfig_file = "../team/c.toml"\n',
  '.gemini/agents/d.md': { symlink: '../../team/d.md' },
  'team/c.toml': role('c'),
  'team/d.md': markdown('d'),
  'team/notes-on-d.md': 'Prose.',
  'kit/.claude-plugin/plugin.json': '{"name": "kit"}',
  'kit/agents/e.md': markdown('e'),
  '~/.claude/agents/a.md': markdown('a'),
};

test.each([[[]], [['.']], [['team/d.md']], [['.claude/settings.json']]])(
  'files in memory are judged as they are on the disk, for the paths %j',
  (paths: string[]) => {
    const judged = (context) =>
      scan({ paths, scope: 'all' }, context).map((file) => [
        displayPath(context.host.cwd, file.path).replace(context.host.home, '~'),
        fileVerdict(file),
        ...file.findings.list.map(({ rule }) => rule),
      ]);
    const { host } = sandbox(FILES);
    const onDisk = judged({ host, config: loadConfig(host, 'project') });
    expect(onDisk.length).toBeGreaterThan(1);
    expect(judged(inMemory(FILES).context)).toEqual(onDisk);
  },
);

const MANY = Object.fromEntries(
  Array.from({ length: 50 }, (_, index) => [`.claude/agents/${index}.md`, markdown(`agent${index}x`)]),
);

test('a folder run reads each agent once', () => {
  const { context, reads } = inMemory(MANY);
  expect(scan({ paths: [], scope: 'project' }, context)).toHaveLength(50);
  expect(reads).toHaveLength(50);
});

test('a changed file is judged among its neighbours without reading them again', () => {
  const { context, nodes, reads } = inMemory(MANY);
  const { set } = discover({ paths: [], scope: 'project' }, context).find(
    (one) => one.set.candidates.length > 0,
  );
  const judge = new Judge(set, context);
  judge.judge({ isRequested: () => true, keep: fileVerdict });

  const changed = join(cwd, '.claude/agents/1.md');
  const verdictAs = (name: string) => {
    nodes.set(changed, markdown(name));
    return judge.judge({ isRequested: (path) => path === changed, keep: fileVerdict })[0].value;
  };
  reads.length = 0;
  expect([verdictAs('agent2x'), verdictAs('other')]).toEqual(['shadowed', 'loads']);
  expect(new Set(reads)).toEqual(new Set([changed]));
});

test('the disk gives each file whole, and a later read changes no earlier result', () => {
  const contents = [
    Buffer.from('caf\xe9', 'latin1'),
    '',
    '\ufeffé \ufffd',
    'a'.repeat(65_536),
    'é'.repeat(40_000),
  ];
  const box = sandbox(Object.fromEntries(contents.entries()));
  expect(contents.map((_, index) => disk.read(box.path(String(index))))).toEqual(contents);
});
