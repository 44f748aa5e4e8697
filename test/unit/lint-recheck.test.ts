import { relative } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { lintAgents } from '../../src/lint/lint.js';
import { lintRequestOf } from '../../src/lint/linter.js';
import { toLintReport } from '../../src/lint/report.js';
import { WatchedLint } from '../../src/lint/watched-lint.js';
import { loadConfig } from '../../src/workspace/config.js';
import { SEEDED } from '../support/arbitraries.js';
import { markdown, role, sandbox } from '../support/sandbox.js';

function watching(box, options = {}) {
  const read = new Set<string>();
  const lint = new WatchedLint({
    request: lintRequestOf(options),
    listener: { onChange() {}, onLimit() {} },
    createContext(fs) {
      const noting = (path, maxBytes) => {
        read.add(relative(box.host.cwd, path));
        return fs.read(path, maxBytes);
      };
      const host = { ...box.host, fs: { ...fs, read: noting } };
      return { host, config: loadConfig(host, 'project') };
    },
  });
  onTestFinished(() => lint.close());
  lint.run();
  return {
    close: () => lint.close(),
    /** Undefined deletes the file. Returns the files that were read for the new report. */
    change(path: string, content) {
      if (box.exists(path)) box.remove(path);
      if (content !== undefined) box.write({ [path]: content });
      lint.noteChange(box.path(path));
      read.clear();
      const report = toLintReport(lint.run().files);
      expect(report).toEqual(toLintReport(lintAgents({ ...options, ...box.host }).files));
      return [...read].sort();
    },
  };
}

test.each([
  ["a program's folder", '.claude/agents', []],
  ['a collection', 'agents', ['agents']],
])('in %s, only the edited agent is read again, and one whose name it takes', (_, folder, paths) => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => `${folder}/${name}.md`);
  const box = sandbox({ [a]: markdown('a'), [b]: markdown('b'), [c]: markdown('c', 'tools: read') });
  const { change } = watching(box, { paths });
  expect(change(a, markdown('a', '', 'Do more.'))).toEqual([a]);
  expect(change(b, markdown('a'))).toEqual([a, b]);
  expect(change(b, markdown('b'))).toEqual([b]);
});

test('an edit to an agent with a finding that spans files is rechecked alone', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => `.claude/agents/${name}.md`);
  const alike = (name, prompt) =>
    `---\nname: ${name}\ndescription: Finds bugs in pull requests.\n---\n${prompt}\n`;
  const box = sandbox({ [a]: alike('a', 'Work.'), [b]: alike('b', 'Work.'), [c]: markdown('c') });
  expect(watching(box).change(a, alike('a', 'Do more.'))).toEqual([a]);
});

test('an agent that others delegate to is not rechecked alone', () => {
  const [a, b] = ['.claude/agents/a.md', '.claude/agents/b.md'];
  const box = sandbox({ [a]: markdown('a'), [b]: markdown('b', 'tools: Read, Agent(a)') });
  expect(watching(box).change(a, markdown('renamed'))).toEqual([a, b]);
});

const AGENTS = [
  markdown('one'),
  markdown('two'),
  markdown('one', 'tools: Read'),
  markdown('two', 'tools: [read_file]\nmax_turns: 3'),
  markdown('one', 'tools: Read, Agent(two)\nmodel: opus'),
  markdown('one', 'permission:\n  bash: nonsense'),
  `\n${markdown('two')}`,
  'Notes.\n',
  undefined,
];
const ROLES = [role('one'), role('two'), 'name = "one"\ndeveloper_instructions = "Work."\n', undefined];
const CONTENTS = {
  ...Object.fromEntries(
    ['.claude/agents', '.gemini/agents', '.opencode/agents', 'agents'].flatMap((folder) =>
      ['one', 'two'].map((name) => [`${folder}/${name}.md`, AGENTS]),
    ),
  ),
  '.codex/agents/one.toml': ROLES,
  '.codex/agents/two.toml': ROLES,
  '.claude/settings.json': ['{}', '{"permissions": {"deny": ["Agent(one)"]}}', undefined],
  'opencode.json': ['{}', '{"agent": {"one": {"disable": true}}}', '{', undefined],
};

test.each([[{}], [{ paths: ['.'] }], [{ for: ['codex'] }]])(
  'after any series of changes, the report with %j is that of a new run',
  (options) => {
    const change = fc
      .constantFrom(...Object.keys(CONTENTS))
      .chain((path) => fc.tuple(fc.constant(path), fc.constantFrom(...CONTENTS[path])));
    const property = fc.property(fc.array(change, { minLength: 12, maxLength: 12 }), (changes) => {
      const box = sandbox({
        ...Object.fromEntries(Object.entries(CONTENTS).map(([path, [first]]) => [path, first])),
        '.github/agents': { symlink: '../.claude/agents' },
      });
      const watched = watching(box, options);
      for (const [path, content] of changes) watched.change(path, content);
      watched.close();
    });
    fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 30) });
  },
);
