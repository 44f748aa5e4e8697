import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { SEEDED } from '../support/arbitraries.js';
import { editor } from '../support/editor.js';
import { markdown, role, sandbox } from '../support/sandbox.js';

const [CLAUDE, OTHER, GEMINI] = ['.claude/agents/a.md', '.claude/agents/b.md', '.gemini/agents/a.md'];
const [CODEX, OPENCODE] = ['.codex/agents/a.toml', '.opencode/agents/a.md'];
const SETTINGS = '.claude/settings.json';
const DENY = '{"permissions": {"deny": ["Agent(a)"]}}';
const soon = (check) => vi.waitFor(check, { timeout: 10_000, interval: 20 });

describe('diagnostics', () => {
  test('follow an unsaved buffer, in a folder that does not exist yet', async () => {
    const ed = await editor(sandbox());
    await ed.type(CLAUDE, markdown('a', 'tools: [🔧, nope]').replaceAll('\n', '\r\n'));
    const [, diagnostic] = ed.diagnostics(CLAUDE).filter(({ code }) => code === 'unknown-tool');
    expect(diagnostic).toMatchObject({
      severity: 2,
      source: 'subport',
      codeDescription: { href: 'file:///rules.md#unknown-tool' },
    });
    expect(ed.textAt(CLAUDE, diagnostic.range)).toBe('nope');
    await ed.type(CLAUDE, markdown('a', 'tools: Read'));
    expect(ed.rules(CLAUDE)).toEqual([]);
  });

  test('follow the line at which another open file stops the program', async () => {
    const broken = '.opencode/agents/b.md';
    const ed = await editor(sandbox({ [OPENCODE]: markdown('a'), [broken]: markdown('b') }));
    await ed.type(OPENCODE, markdown('a'));
    for (const [fields, line] of [
      ['steps: 0', 4],
      ['\nsteps: 0', 5],
    ]) {
      await ed.type(broken, markdown('b', fields));
      await soon(() => expect(ed.diagnostics(OPENCODE)[0].message).toContain(`b.md:${line} stops`));
    }
  });

  test.each([
    ['README.md', '# Hello\n'],
    ['docs/intro.md', '---\ntitle: Intro\ndescription: Start here.\n---\nHello.\n'],
    ['pyproject.toml', '[project\n'],
    ['src/a.ts', 'export {'],
  ])('are never sent for %s', async (name, text) => {
    const ed = await editor(sandbox({ [CLAUDE]: markdown('a') }));
    await ed.type(CLAUDE);
    await ed.type(name, text);
    await ed.type(name, `${text}more`);
    expect([ed.diagnostics(name), ed.errors]).toEqual([undefined, []]);
  });

  test('start once a file in a collection becomes an agent, and end when it is closed', async () => {
    const ed = await editor(sandbox());
    await ed.type('agents/a.md', '');
    await ed.type('agents/a.md', markdown('a', 'tools: Read, nope'));
    expect(ed.rules('agents/a.md')).toEqual(['unknown-tool']);
    await ed.close('agents/a.md');
    expect(ed.rules('agents/a.md')).toEqual([]);
  });

  test('know of a byte order mark that the editor hides', async () => {
    const text = markdown('a', 'tools: read');
    const ed = await editor(sandbox({ '.pi/agents/a.md': `\ufeff${text}` }));
    await ed.type('.pi/agents/a.md', text);
    expect(ed.rules('.pi/agents/a.md')).toEqual(['frontmatter-ignored']);
  });

  test('of one file follow an edit to another, until that edit is discarded', async () => {
    const ed = await editor(sandbox({ [CLAUDE]: markdown('a'), [OTHER]: markdown('b') }));
    await ed.type(CLAUDE);
    await ed.type(OTHER);
    await ed.type(OTHER, markdown('a'));
    await soon(() => expect(ed.rules(CLAUDE)).toEqual(['duplicate-name']));
    await ed.close(OTHER);
    await soon(() => expect(ed.rules(CLAUDE)).toEqual([]));
  });

  test('follow unsaved settings and an unsaved config', async () => {
    const ed = await editor(sandbox({ [CLAUDE]: markdown('a') }));
    await ed.type(CLAUDE);
    await ed.type(SETTINGS, DENY);
    expect(ed.rules(CLAUDE)).toEqual(['denied-by-settings']);
    await ed.type('subport.yaml', 'version: 1\nlint: {rules: {denied-by-settings: "off"}}\n');
    expect(ed.rules(CLAUDE)).toEqual([]);
    await ed.type('subport.yaml', 'version: 1\nlimt: {}\n');
    expect([ed.rules('subport.yaml'), ed.rules(CLAUDE)]).toEqual([['rejected-key'], ['denied-by-settings']]);
    await ed.type(SETTINGS, DENY.slice(0, -1));
    expect([ed.rules(SETTINGS), ed.rules(CLAUDE)]).toEqual([['invalid-settings'], []]);
  });

  test('follow changes on the disk, with no help from the editor', async () => {
    const box = sandbox({ [CLAUDE]: markdown('a') });
    const ed = await editor(box);
    await ed.type(CLAUDE);
    box.write({ [SETTINGS]: DENY });
    await soon(() => expect(ed.rules(CLAUDE)).toEqual(['denied-by-settings']));
    box.remove(SETTINGS);
    await soon(() => expect(ed.rules(CLAUDE)).toEqual([]));
  });

  test('use the config of each workspace folder', async () => {
    const text = markdown('a', 'colour: red');
    const quiet = 'version: 1\nlint: {rules: {unknown-key: "off"}}\n';
    const box = sandbox({
      [`one/${CLAUDE}`]: text,
      [`one/two/${CLAUDE}`]: text,
      'one/two/subport.yaml': quiet,
    });
    const ed = await editor(box, ['one']);
    await ed.type(`one/${CLAUDE}`);
    await ed.type(`one/two/${CLAUDE}`);
    await ed.addFolder('one/two');
    await soon(() =>
      expect([ed.rules(`one/${CLAUDE}`), ed.rules(`one/two/${CLAUDE}`)]).toEqual([['unknown-key'], []]),
    );
  });
});

describe('code actions', () => {
  test.each(['\n', '\r\n'])(
    'fix one finding, fix all, or turn the rule off, with %j line ends',
    async (eol) => {
      const agent = (fields) => markdown('a', fields, '😀').replaceAll('\n', eol);
      const ed = await editor(sandbox());
      await ed.type(CLAUDE, agent('max_turns: 5\ntools: read, grep'));
      expect(await ed.actions(CLAUDE, 3)).toMatchObject([
        {
          kind: 'quickfix',
          title: 'Rename it to `maxTurns`.',
          result: agent('maxTurns: 5\ntools: read, grep'),
        },
        { kind: 'source.fixAll.subport', result: agent('maxTurns: 5\ntools: Read, Grep') },
        { title: 'Disable unknown-key for this file' },
      ]);
      const [list] = await ed.actions(CLAUDE, 4, ['quickfix']);
      expect(list.result).toBe(agent('max_turns: 5\ntools: Read, Grep'));
      expect(await ed.actions(CLAUDE, 0, ['source.fixAll'])).toHaveLength(1);
    },
  );

  test.each([
    [CLAUDE, markdown('a', 'colour: red'), 3],
    [CODEX, role('a', 'web_search = "disabled"'), 4],
  ])('turn a rule off in %s', async (name, text, line) => {
    const ed = await editor(sandbox());
    await ed.type(name, text);
    const [{ result }] = await ed.actions(name, line);
    await ed.type(name, result);
    expect(ed.rules(name)).toEqual([]);
  });

  test('offer no fix that --fix would refuse', async () => {
    const ed = await editor(sandbox());
    await ed.type(CLAUDE, markdown('a', 'tools: Read, bash(git status)'));
    expect((await ed.actions(CLAUDE, 3)).map(({ title }) => title)).toEqual([
      'Disable unknown-tool for this file',
    ]);
  });

  test('never revive an agent without its limits', async () => {
    const ed = await editor(sandbox());
    await ed.type(CLAUDE, `\n${markdown('a', 'allowed-tools: Read')}`);
    const results = (await ed.actions(CLAUDE, 0)).map(({ result }) => result);
    expect(new Set(results)).toEqual(new Set([markdown('a', 'tools: Read')]));
  });
});

describe('completion', () => {
  const project = {
    '.claude/skills/pdf/SKILL.md': '---\nname: pdf\ndescription: Reads PDFs.\n---\nRead.\n',
    '.mcp.json': '{"mcpServers": {"db": {"command": "db-mcp"}}}',
  };

  test.each([
    [CLAUDE, '---\nname: a\nmax|', 'maxTurns', '---\nname: a\nmaxTurns: '],
    [CLAUDE, markdown('a', 'tools: Read, Gr|'), 'Grep', markdown('a', 'tools: Read, Grep')],
    [
      CLAUDE,
      markdown('a', 'disallowedTools:\n- Bash\n- |'),
      'Edit',
      markdown('a', 'disallowedTools:\n- Bash\n- Edit'),
    ],
    [CLAUDE, markdown('a', 'tools: [Read, |]'), 'mcp__db', markdown('a', 'tools: [Read, mcp__db]')],
    [CLAUDE, markdown('a', 'tools: Read, G|lob, Bash'), 'Grep', markdown('a', 'tools: Read, Grep, Bash')],
    [CLAUDE, markdown('a', 'tools: Bash(ls), |'), 'Grep', markdown('a', 'tools: Bash(ls), Grep')],
    [CLAUDE, markdown('a', 'mcpServers: |'), 'db', markdown('a', 'mcpServers: [db]')],
    [GEMINI, markdown('a', 'tools: re|'), 'read_file', markdown('a', 'tools: [read_file]')],
    [CLAUDE, markdown('a', 'model: |'), 'sonnet', markdown('a', 'model: sonnet')],
    [CLAUDE, markdown('a', 'permissionMode: p|'), 'plan', markdown('a', 'permissionMode: plan')],
    [CLAUDE, markdown('a', 'skills:\n  - |'), 'pdf', markdown('a', 'skills:\n  - pdf')],
    [CLAUDE, markdown('a', 'mcpServers: [|]'), 'db', markdown('a', 'mcpServers: [db]')],
    [GEMINI, markdown('a', 'tools: ["re|"]'), 'read_file', markdown('a', 'tools: ["read_file"]')],
    [
      GEMINI,
      markdown('a', 'mcp_servers:\n  s:\n    inc|'),
      'include_tools',
      markdown('a', 'mcp_servers:\n  s:\n    include_tools: '),
    ],
    [OPENCODE, markdown('a', 'permission:\n  |'), 'bash', markdown('a', 'permission:\n  bash: ')],
    [
      OPENCODE,
      markdown('a', 'permission: {bash: ask, edit: |}'),
      'deny',
      markdown('a', 'permission: {bash: ask, edit: deny}'),
    ],
    [CODEX, role('a', 'model_v|'), 'model_verbosity', role('a', 'model_verbosity = ')],
    [CODEX, role('a', 'model_verbosity = |'), 'low', role('a', 'model_verbosity = "low"')],
    [CODEX, role('a', 'model = "gpt|"'), 'gpt-6.3-astra', role('a', 'model = "gpt-6.3-astra"')],
  ])('in %s, of %j offers %s', async (name, marked, label, expected) => {
    const ed = await editor(sandbox(project));
    const item = (await ed.askAt('completion', name, marked)).find((one) => one.label === label);
    expect(ed.apply(name, item.textEdit)).toBe(expected);
  });

  test.each([
    [CLAUDE, markdown('a', '', 'tools: |')],
    [CLAUDE, markdown('a', 'tools: Read # |')],
    [CLAUDE, markdown('a', 'tools: Bash(git |)')],
    [CLAUDE, '---\nname: a\ndescription: Use |\n---\n'],
    [CODEX, role('a', '', 'mod|')],
    ['README.md', '---\n|\n---\n'],
  ])('in %s, of %j offers nothing', async (name, marked) => {
    expect(await (await editor(sandbox(project))).askAt('completion', name, marked)).toEqual([]);
  });

  test('does not offer a key twice', async () => {
    const items = await (await editor(sandbox())).askAt('completion', CLAUDE, markdown('a', '|'));
    const labels = items.map(({ label }) => label);
    expect([labels.includes('tools'), labels.includes('name')]).toEqual([true, false]);
  });
});

test.each([
  [
    CLAUDE,
    markdown('a', 'to|ols: Read'),
    /^`tools`: .+\n\nIn \*\*Claude Code\*\*, `a` has read access, so it cannot change files\.$/,
  ],
  [
    CLAUDE,
    markdown('a', 'tools: Read, Ba|sh(git *)'),
    /^`Bash` stands for shell access.*\n\n.* has read, write and shell access\.$/,
  ],
  [CODEX, role('a', 'sandbox_|mode = "read-only"'), /In \*\*Codex\*\*, `a` has read, write, shell/],
  [CODEX, role('a', 'sandbox_mode = "read|-only"'), /^`sandbox_mode`: Not enforced/],
  [CLAUDE, markdown('a', 'model: son|net'), /^`model`: /],
  [GEMINI, markdown('a', 'mo|del: pro\ncolour: red'), /\*\*Gemini CLI\*\* skips this file/],
])('hover in %s on %j says what the program does', async (name, marked, expected) => {
  const { contents } = await (await editor(sandbox())).askAt('hover', name, marked);
  expect(contents.value).toMatch(expected);
});

test('any half-typed buffer is survived', async () => {
  const whole = {
    [CLAUDE]: markdown('a', 'tools: [Read, "Bash(git *)"]\nmcpServers:\n  - s: {command: 😀}', '${x}'),
    [OPENCODE]: markdown('a', 'permission:\r\n  "*": deny\r\n  bash: {"git *": ask}'),
    [CODEX]: role('a', '[mcp_servers."s.t"]\nargs = ["\\u00e9"]\nenv = { A = \'b\' }'),
  };
  const ed = await editor(sandbox());
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.keys(whole)),
    fc.nat(200),
    fc.nat(20),
    async (name, at, gap) => {
      const marked = `${whole[name].slice(0, at)}|${gap > 15 ? '' : whole[name].slice(at + gap)}`;
      await ed.askAt('completion', name, marked);
      await ed.askAt('hover', name, marked);
      await ed.actions(name, 0);
      expect([ed.errors, ed.diagnostics(name)]).toEqual([[], expect.any(Array)]);
    },
  );
  await fc.assert(property, SEEDED);
});
