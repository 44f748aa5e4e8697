import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { convert } from '../../src/index.js';
import { providerFor } from '../../src/providers/registry.js';
import { SEEDED, trickyText } from '../support/arbitraries.js';
import { markdown, sandbox, statuses } from '../support/sandbox.js';

const TOOLS = [
  'Read',
  'Grep',
  'Bash',
  'Bash(git diff *)',
  'Edit(docs/**)',
  'Write',
  'WebFetch',
  'mcp__db__query',
];
/** Some are built in to a target, and some must be respelt for one. */
const NAMES = ['scout', 'worker', 'explorer', 'generalist', 'Code Reviewer', 'c++', 'écrivain'];
const PROMPTS = [
  '',
  ' ',
  'Use ${name}.',
  'Read CLAUDE.md first.',
  'C:\\temp',
  'Review it.',
  'Test it.',
  'Do it.\n<!-- ... -->',
];

const collections = fc.record({
  to: fc.constantFrom(
    'codex',
    'codex',
    'codex',
    'gemini',
    'copilot',
    'opencode',
    'cursor',
    'cline',
    'canonical',
  ),
  flags: fc.constantFrom({}, { enforce: true }, { allowWider: true }, { enforce: true, allowWider: true }),
  tools: fc.shuffledSubarray(TOOLS, { minLength: 1, maxLength: 4 }),
  denied: fc.constantFrom('', 'disallowedTools: Bash(git push *)\n'),
  agents: fc.uniqueArray(
    fc.record({
      name: fc.constantFrom(...NAMES),
      fields: fc.constantFrom('', '', 'model: haiku\n', 'permissionMode: plan\n', 'color: red\n'),
      prompt: fc.oneof(fc.constantFrom(...PROMPTS), trickyText),
    }),
    { selector: ({ name }) => name, minLength: 3 },
  ),
});

test('an agent is written and reported alike, whether or not a similar one went before it', async () => {
  await fc.assert(
    fc.asyncProperty(collections, async ({ to, flags, tools, denied, agents }) => {
      const files = agents.map(({ name, fields, prompt }, index) => [
        `.claude/agents/${index}.md`,
        `---\nname: ${name}\ndescription: Agent ${index}.\ntools: ${tools.join(', ')}\n${denied}${fields}---\n${prompt}`,
      ]);
      const paths = files.map(([path]) => path);
      const run = async (batches) => {
        const box = sandbox(Object.fromEntries(files));
        const results = [];
        for (const batch of batches)
          results.push(...(await convert({ ...box.host, paths: batch, to: [to], ...flags })).results);
        return { results: results.sort((a, b) => a.source.localeCompare(b.source)), disk: box.snapshot() };
      };
      expect(await run([paths])).toEqual(await run(paths.map((path) => [path])));
    }),
    SEEDED,
  );
});

test("consent to one agent's wider access is none for a similar one", async () => {
  const box = sandbox({
    'subport.yaml': 'version: 1\nallowWider:\n  codex: [a, c]\n',
    ...Object.fromEntries(
      ['a', 'b', 'c'].map((name) => [`agents/${name}.md`, markdown(name, 'tools: Read')]),
    ),
  });
  const { results } = await convert({ ...box.host, paths: ['agents'], from: 'claude', to: ['codex'] });
  expect(statuses(results)).toEqual({ 'codex/a': 'written', 'codex/b': 'held', 'codex/c': 'written' });
});

test.each(['<!-- ... -->', '<!-- 完了 -->', '<!--'])(
  'a prompt that ends in %s keeps its guard and its limits, and so does a similar one',
  async (ending) => {
    const box = sandbox({
      'agents/a.md': markdown('a', 'tools: Read', `Do it.\n${ending}`),
      'agents/b.md': markdown('b', 'tools: Read'),
    });
    for (const flags of [{ enforce: true }, { allowWider: true }]) {
      const out = Object.keys(flags)[0];
      const { results } = await convert({
        ...box.host,
        paths: ['agents'],
        from: 'claude',
        to: ['codex'],
        out,
        ...flags,
      });
      expect(statuses(results)).toEqual({ 'codex/a': 'written', 'codex/b': 'written' });
      expect((await box.json('lint', `${out}/.codex/agents`)).summary).toMatchObject({ loads: 2, errors: 0 });
    }
    expect(box.names('enforce/.codex/subport/limits')).toEqual(['a.json', 'b.json']);
  },
);

test('an agent whose guard fails does not take the guard from a similar one', async () => {
  const box = sandbox(
    Object.fromEntries(['a', 'b'].map((name) => [`agents/${name}.md`, markdown(name, 'tools: Read')])),
  );
  const { guard } = providerFor('codex');
  const { add } = guard;
  // The first agent's file comes back without the marker.
  vi.spyOn(guard, 'add').mockImplementationOnce((text, ...rest) => ({ ...add(text, ...rest), text }));
  await convert({
    ...box.host,
    paths: ['agents'],
    from: 'claude',
    to: ['codex'],
    enforce: true,
    allowWider: true,
  });
  expect(box.names('.codex/subport/limits')).toEqual(['b.json']);
});
