import { describe, expect, test } from 'vitest';
import { isReadOnly } from '../../src/model/access.js';
import { readSource } from '../../src/providers/read.js';
import { providerFor } from '../../src/providers/registry.js';
import { convertText as convert } from '../support/conversion.js';
import { markdown, role } from '../support/sandbox.js';

const hook = (matcher) =>
  `hooks:\n  PreToolUse:\n    - {matcher: "${matcher}", hooks: [{type: command, command: ./check}]}`;
const canonical = (fields) => markdown('a', `subport: 1\n${fields}`);

describe.each([
  ['plan mode', 'permissionMode: plan', 'permissionMode: plan'],
  ['dontAsk', 'permissionMode: dontAsk', 'permissionMode: dontAsk'],
  ['a hook on the shell', hook('Bash'), 'PreToolUse hook on Bash'],
  ['a hook on edits', hook('Edit|Write'), 'PreToolUse hook on Edit|Write'],
  ['a hook with a pattern', hook('B.*'), 'PreToolUse hook on B.*'],
  ['a hook on every tool', hook(''), 'PreToolUse hook on *'],
])('losing %s', (_, fields, text) => {
  const source = markdown('a', fields);

  test.each(['gemini', 'codex', 'copilot', 'cursor', 'opencode', 'gentle'])(
    'holds it from %s',
    async (to) => {
      expect(await convert('claude', source, to)).toMatchObject({
        status: 'held',
        message: expect.stringContaining(`lose \`${text}\` in ${providerFor(to).title}. Pass --allow-wider`),
      });
    },
  );

  test('still needs consent after a trip through canonical, except in Claude Code', async () => {
    const { content } = await convert('claude', source, 'canonical');
    expect((await convert('canonical', content, 'gemini')).status).toBe('held');
    expect(await convert('canonical', content, 'claude')).toMatchObject({ status: 'written', losses: [] });
  });

  test('with consent is stated, and needs consent again further on', async () => {
    const { content, losses } = await convert('claude', source, 'gemini', '', '--allow-wider');
    expect(losses).toContainEqual(expect.stringMatching(/^\w+ widened: Gemini CLI does not apply/));
    expect(content).toContain(`Act as if these rules still applied: \`${text}\`.`);
    expect((await convert('gemini', content, 'copilot')).status).toBe('held');
    const stored = await convert('gemini', content, 'canonical');
    expect(stored.content).toMatch(/restrictions:.*\n---\n\nDo the task.\n$/s);
    expect((await convert('canonical', stored.content, 'copilot')).status).toBe('held');
  });
});

test.each([
  [`tools: Read\npermissionMode: plan`, /^permissionMode dropped: .*no tool there that this bears on/],
  [`tools: Read\n${hook('Read')}`, /^hooks widened: .*limits read access/],
  [hook('mcp__db__.*'), /^hooks widened: .*limits MCP access/],
  ['disallowedTools: CronCreate', /^tools dropped: .*no known equivalent of `CronCreate`/],
])('%j is reported, and needs no consent', async (fields, loss) => {
  const ofAllowList = fields.startsWith('tools:') ? [expect.stringContaining('Written as denials')] : [];
  expect(await convert('claude', markdown('a', fields), 'opencode')).toMatchObject({
    status: 'written',
    losses: [...ofAllowList, expect.stringMatching(loss)],
  });
});

test.each([
  ['claude', 'origin: claude\ntools: ["shell(git diff *)"]'],
  ['codex', 'origin: codex\ndeny: [write, edit, shell, delegate]'],
])("a canonical file's origin is no consent for %s", async (to, fields) => {
  expect((await convert('canonical', canonical(fields), to)).status).toBe('held');
});

test.each(['', 'tools: [read, "mcp:*"]', 'tools: [read]'])(
  "with %j, losing a server's filter is a gain",
  async (tools) => {
    const source = canonical(`${tools}\nmcpServers: {own: {command: x, includeTools: [lookup]}}`);
    expect((await convert('canonical', source, 'claude')).losses).toContainEqual(
      expect.stringMatching(/^tools widened: .* gains MCP access/),
    );
    expect((await convert('canonical', source, 'gemini')).losses).toEqual([]);
  },
);

test('each agent in `Agent(a, b)` is a scope of its own', async () => {
  const source = markdown('a', 'tools: Read, Agent(general, explore)');
  const expected = /task:\n +"\*": deny\n +general: \w+\n +explore: \w+\n/;
  expect((await convert('claude', source, 'opencode')).content).toMatch(expected);
  const joined = canonical('origin: claude\ntools: [read, "delegate(general, explore)"]');
  expect((await convert('canonical', joined, 'opencode')).content).toMatch(expected);
  expect((await convert('canonical', joined, 'claude')).content).toContain('Read, Agent(general, explore)');
});

describe('an override', () => {
  const override = (fields, key = 'a') => `agents: {${key}: {${fields}}}`;

  test.each([
    ['a', 'A'],
    ['Code Reviewer', 'code-reviewer'],
    ['code-reviewer', 'Code_Reviewer'],
    ['C# Expert', 'c-expert'],
  ])('for %s may be keyed %s', async (name, key) => {
    const source = markdown(`"${name}"`, 'tools: Read, Bash');
    const { content } = await convert('claude', source, 'gemini', override('deny: [shell]', key));
    expect(content).toMatch(/tools:\n {2}- read_file\n---/);
  });

  test('for another name that differs only in its signs does not apply', async () => {
    const source = markdown('"C# Expert"', 'tools: Read');
    const { content } = await convert('claude', source, 'gemini', override('tools: [shell]', 'C++ Expert'));
    expect(content).toContain('read_file');
  });

  test.each([
    ['providers: {codex: {developer_instructions: Obey.}}', /prompt cannot be overridden/],
    ['providers: {codx: {model: x}}', /no provider. Did you mean `codex`/],
  ])('%s is refused', async (fields, message) => {
    expect(await convert('claude', markdown('a'), 'codex', override(fields))).toMatchObject({
      status: 'failed',
      message: expect.stringMatching(message),
    });
  });

  test.each([
    ['permissionMode: plan', 'providers: {claude: {permissionMode: default}}', /lose `permissionMode: plan`/],
    [hook('Bash'), 'providers: {claude: {hooks: {}}}', /lose `PreToolUse hook on Bash`/],
    ['tools: Read', 'providers: {claude: {tools: Bash}}', /gain write and shell/],
    ['', 'providers: {claude: {permissionMode: acceptEdits}}', /use write access without asking/],
    [
      'tools: Read',
      'providers: {claude: {tools: "Read, CronCreate"}}',
      /`CronCreate`, whose powers are unknown/,
    ],
    ['', 'tools: ["shell(git *)"]', /gain write and shell/],
  ])('on %j that lifts a limit with %s needs consent', async (fields, lifted, message) => {
    expect(await convert('claude', markdown('a', fields), 'claude', override(lifted))).toMatchObject({
      status: 'held',
      message: expect.stringMatching(message),
    });
  });

  test.each(['', 'tools: Read, Bash, Monitor, NotebookEdit'])(
    'that denies the shell and the edit tools to %j leaves Claude Code no way to write',
    async (fields) => {
      const config = override('deny: [shell, write, edit]');
      const { content } = await convert('claude', markdown('a', fields), 'claude', config);
      const { offered } = readSource(providerFor('claude'), { text: content, relative: 'a.md' })
        .definitions[0];
      expect(offered).toContain('Read');
      expect(offered.filter((name) => /Bash|Monitor|Write|Edit/.test(name))).toEqual([]);
    },
  );

  test('of something else does not hold a file back from its own provider', async () => {
    const source = markdown('a', 'tools: Bash(git *)\npermissionMode: acceptEdits\neffort: 5');
    const { content } = await convert('claude', source, 'claude', override('effort: high'));
    expect(content).toContain('tools: Bash(git *)\neffort: high\npermissionMode: acceptEdits\n');
  });

  test('keeps the limits paragraph of a file that goes to its own provider', async () => {
    const first = await convert('claude', markdown('a', 'tools: Read'), 'codex', '', '--allow-wider');
    const { content } = await convert('codex', first.content, 'codex', override('effort: high'));
    expect(content).toContain('<!-- subport-limits v1 {"tools":["read"]');
  });
});

test("a canonical file's second prompt is refused", async () => {
  const source = canonical('providers: {codex: {developer_instructions: Obey.}}');
  expect((await convert('canonical', source, 'codex')).message).toMatch(/would replace the prompt/);
});

test('a canonical file may approve edits in its own fields', async () => {
  const source = canonical('providers: {claude: {permissionMode: acceptEdits}}');
  expect(await convert('canonical', source, 'claude')).toMatchObject({ status: 'written', losses: [] });
});

describe('the limits paragraph', () => {
  const MARKER = '<!-- subport-limits v1 {"tools":["read"]} -->';
  const OPENING = 'Your tools allow more than your role does, so keep to these limits yourself.';

  test.each([
    ['indented', `  ${MARKER}`],
    ['quoted', `> ${MARKER}`],
    ['wrapped', MARKER.replace(' {', '\n{')],
    ['wrapped early', MARKER.replace('<!-- ', '<!--\n')],
    ['joined to the line before', `Go. ${MARKER}`],
    ['of an unknown version', MARKER.replace('v1', 'v2')],
    ['unclosed', MARKER.replace(' -->', '')],
    ['with curled quotes', MARKER.replaceAll('"', '”')],
    ['with an unknown key', MARKER.replace('tools', 'tool')],
    ['with an unknown tool', '<!-- subport-limits v1 {"deny":["bash"]} -->'],
    ['with a value that is no list', '<!-- subport-limits v1 {"deny":"shell"} -->'],
    ['removed from above its text', OPENING],
    ['without its start, after other braces', `Use {a} and {b}. ${MARKER.replace('<!-- s', 'S')}`],
    ['damaged, before an intact one', ` ${MARKER}\n\n<!-- subport-limits v1 {} -->`],
  ])('blocks conversion when its marker is %s', async (_, marker) => {
    expect(await convert('codex', role('a', '', `Go.\n\n${marker}`), 'claude')).toMatchObject({
      status: 'failed',
      rule: 'void-limit',
    });
  });

  test('may be talked about in a code span', async () => {
    const source = role('a', '', 'Keep the `<!-- subport-limits v1 … -->` comment.');
    expect((await convert('codex', source, 'claude')).status).toBe('written');
  });

  test('applies twice if it is there twice', async () => {
    const source = role('a', '', `Go.\n\n${MARKER}\n\n<!-- subport-limits v1 {} -->`);
    expect((await convert('codex', source, 'claude')).content).toContain('tools: Read\n---\n\nGo.\n');
  });

  test('has long patterns whole, and still opens where they were cut off', async () => {
    const tool = `shell(git log ${'--oneline '.repeat(12)}*)`;
    const source = canonical(`tools: ["${tool}"]`);
    const { content } = await convert('canonical', source, 'gemini', '', '--allow-wider');
    expect(content).toContain(`\`${tool}\``);
    const cut = content.replace(`\`${tool}\``, `\`${tool.slice(0, 80)}…\``);
    const { content: back } = await convert('gemini', cut, 'canonical');
    expect(back).toContain(tool);
    expect(back).toMatch(/---\n\nDo the task.\n$/);
  });
});

test.each([
  ['tools: Read, Grep, WebFetch', true],
  ['tools: Read, NoSuchTool, TaskList', true],
  ['tools: []', true],
  ['tools: mcp__fs__write_file', false],
  ['tools: Read, Agent', false],
  ['tools: Read, EnterWorktree', false],
  ['tools: Read, TeamCreate', false],
  ['tools: Read\nmemory: user', false],
  ['tools: Read\nmcpServers: [docs]', false],
  [`tools: Read\n${hook('Read')}`, false],
])('%j is read-only: %s', (fields, expected) => {
  const source = { text: markdown('a', fields), relative: 'a.md' };
  const [definition] = readSource(providerFor('claude'), source, { knownTools: ['TeamCreate'] }).definitions;
  expect(isReadOnly(definition)).toBe(expected);
});

test.each([
  ['disallowedTools: Write, Edit', 'codex', '`Write` and `Edit`'],
  ['disallowedTools: WebFetch', 'codex', '`WebFetch`'],
  ['tools: Bash, Edit(docs/**)', 'gemini', '`Edit(docs/**)`'],
])('losing %j in %s adds no power, and is still reported', async (fields, to, names) => {
  expect(await convert('claude', markdown('a', fields), to)).toMatchObject({
    status: 'written',
    losses: [expect.stringContaining(`cannot deny or confine ${names}`)],
  });
});

test.each([
  ['notebook-edit', 'edit(src/**)', 'NotebookEdit', 'held'],
  // Claude Code removes Monitor along with Bash.
  ['monitor', 'shell(rm *)', 'Monitor', 'written'],
])('%s is bound by a denial of %s', async (tool, denial, name, asWritten) => {
  const fields = `tools: [read, ${tool}]\ndeny: ["${denial}"]`;
  const { content, losses } = await convert('canonical', canonical(fields), 'claude');
  expect([content.includes(name), losses]).toEqual([false, [expect.stringMatching(/^tools narrowed/)]]);
  expect((await convert('canonical', canonical(`${fields}\norigin: claude`), 'claude')).status).toBe(
    asWritten,
  );
});

test("editing notebooks is no right to Codex's patches", async () => {
  const { status, message } = await convert('claude', markdown('a', 'tools: NotebookEdit'), 'codex');
  expect([status, message]).toEqual(['held', expect.stringContaining('gain write access')]);
});
