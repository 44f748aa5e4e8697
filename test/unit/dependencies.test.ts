import { rmSync, statSync } from 'node:fs';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { convertText } from '../support/conversion.js';
import { markdown, rulesOf, sandbox, statuses } from '../support/sandbox.js';

const skill = (name, body = 'Steps.') => markdown(name, '', body);
const servers = (map) => JSON.stringify({ mcpServers: map });
const KB = { command: 'kb-server', args: ['--stdio'], env: { KB_TOKEN: '${KB_TOKEN}' } };
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const KIT = {
  'kit/agents/a.md': markdown('a', 'tools: Read, Bash, mcp__kb__lookup\nskills: [review]'),
  'kit/skills/review/SKILL.md': skill('review'),
  'kit/skills/review/scripts/run.sh': '#!/bin/sh\n',
  'kit/skills/review/.env': 'SECRET=1',
  'kit/skills/unused/SKILL.md': skill('unused'),
  'kit/.mcp.json': servers({ kb: KB, unused: { command: 'x' } }),
};
const ALL = 'claude,gemini,codex,copilot,opencode';

const install = (box, to, ...flags) =>
  box.json('install', 'kit/agents', '--to', to, '--with', 'skills,mcp', ...flags);
const said = ({ changes }, field) =>
  changes.filter((change) => change.field === field).map(({ message }) => message);

describe('lint', () => {
  const lint = async (files, ...args) => (await sandbox(files).json('lint', ...args)).files.flatMap(rulesOf);
  const AGENT = '.claude/agents/a.md';
  const hook = (command) => `hooks:\n  Stop:\n    - hooks:\n        - {type: command, command: '${command}'}`;

  test.each([
    ['skills: a, b', ['unknown-skill', 'unknown-skill']],
    ['skills: [other-plugin:a]', []],
    ['tools: Read, mcp__kb__lookup', ['unknown-server']],
    ['mcpServers: [{kb: {command: x}}]', []],
    ['disallowedTools: mcp__kb', []],
    [hook('"$CLAUDE_PROJECT_DIR"/scripts/x.sh --fast'), ['missing-script']],
    [hook('python3 .claude/hooks/x.py'), ['missing-script']],
    [hook('npm test'), []],
    [hook('$HOME/bin/x'), []],
    [hook('/usr/local/bin/x'), []],
  ])('%j is %j', async (fields, rules) => {
    expect(await lint({ [AGENT]: markdown('a', fields) })).toEqual(rules);
  });

  test("finds a project's, a plugin's and, in their scope, a user's", async () => {
    const fields = 'tools: Read, mcp__my_kb__lookup\nskills: [review]';
    const own = { '.claude/skills/review/SKILL.md': skill('review'), '.mcp.json': servers({ 'my.kb': KB }) };
    expect(await lint({ [AGENT]: markdown('a', fields), ...own })).toEqual([]);
    const plugin = {
      ...KIT,
      'kit/.claude-plugin/plugin.json': '{"name": "kit"}',
      'kit/agents/b.md': markdown('b', 'tools: Read, mcp__plugin_kit_kb__lookup\nskills: [kit:review]'),
    };
    expect(await lint(plugin, 'kit')).toEqual([]);
    const users = {
      [AGENT]: markdown('a', fields),
      '~/.claude/skills/review/SKILL.md': skill('review'),
      '~/.claude.json': own['.mcp.json'],
    };
    expect(await lint(users)).toEqual(['unknown-server', 'unknown-skill']);
    expect(await lint(users, '--scope', 'all')).toEqual([]);
  });

  test('takes what the config declares', async () => {
    const config = 'version: 1\nlint: {knownSkills: [team-*], knownServers: [kb], knownScripts: [bin/x]}';
    const fields = `tools: Read, mcp__kb\nskills: [team-review]\n${hook('./bin/x')}`;
    expect(await lint({ [AGENT]: markdown('a', fields), 'subport.yaml': config })).toEqual([]);
  });

  test('suggests the nearest agent, also for one named file', async () => {
    const box = sandbox({
      [AGENT]: markdown('a', 'tools: Agent(reviewr, Explore, reviewer)'),
      '.claude/agents/b.md': markdown('reviewer'),
    });
    const { findings } = (await box.json('lint', AGENT)).files[0];
    expect(findings.filter(({ rule }) => rule === 'unknown-delegate')).toMatchObject([
      { line: 4, column: 14, message: expect.stringContaining('Did you mean `reviewer`?') },
    ]);
  });
});

describe('references', () => {
  const PROMPT =
    'Read CLAUDE.md. Use `Bash`, the Grep tool, WebFetch and mcp__kb__lookup. Run ${CLAUDE_PLUGIN_ROOT}/x in .claude/tmp.';
  const mentioned = (result) => said(result, 'references').map((message) => /`(.*?)`/.exec(message)[1]);

  test('that mean nothing in the target are each reported, and the prompt stays', async () => {
    const result = await convertText('claude', markdown('a', '', PROMPT), 'codex');
    expect(mentioned(result)).toEqual([
      'CLAUDE.md',
      'Bash',
      'Grep',
      'WebFetch',
      'CLAUDE_PLUGIN_ROOT',
      '.claude/',
    ]);
    expect(result.content).toContain(PROMPT);
  });

  test('that the target shares are not', async () => {
    expect(
      mentioned(
        await convertText(
          'claude',
          markdown('a', '', 'See CLAUDE.md. Use `Bash`. Edit and Write well.'),
          'opencode',
        ),
      ),
    ).toEqual([]);
    expect(mentioned(await convertText('claude', markdown('a', '', PROMPT), 'canonical'))).toEqual([]);
  });

  test('are replaced as the config says, as whole words and only once', async () => {
    const config =
      'replacements: {gemini: {CLAUDE.md: GEMINI.md, Bash: "run_shell_command $&", GEMINI.md: x}}';
    const result = await convertText(
      'claude',
      markdown('a', '', 'See CLAUDE.md. Use `Bash`, not Bashful.'),
      'gemini',
      config,
    );
    expect(result.content).toContain('See GEMINI.md. Use `run_shell_command $&`, not Bashful.');
    expect([mentioned(result), said(result, 'prompt')]).toEqual([
      [],
      [expect.stringMatching(/^Replaced `CLAUDE.md` and `Bash`/)],
    ]);
  });

  test('in the fields say how to carry them', async () => {
    const [result] = (await sandbox(KIT).json('convert', 'kit/agents', '--to', 'gemini')).results;
    expect(said(result, 'skills').at(-1)).toMatch(/not find the skill `review`. Pass --with skills/);
    expect(said(result, 'mcpServers')).toEqual([
      expect.stringMatching(/not find the MCP server `kb`. Pass --with mcp/),
    ]);
  });
});

describe('--with', () => {
  test('carries just what is named, in the form of each target, and uninstall restores every file', async () => {
    const box = sandbox({
      ...KIT,
      'opencode.json': '{\n  // mine\n  "permission": { "bash": "ask" }\n}\n',
      '.codex/config.toml': '# mine\nmodel = "gpt-6-luna"\n',
    });
    const before = box.snapshot();
    expect((await install(box, ALL)).code).toBe(0);
    for (const folder of ['.agents/skills', '.claude/skills'])
      expect(Object.keys(box.snapshot(folder))).toEqual(['review/SKILL.md', 'review/scripts/run.sh']);
    expect(statSync(box.path('.agents/skills/review/scripts/run.sh')).mode & 0o100).not.toBe(0);
    expect(JSON.parse(box.read('.mcp.json'))).toEqual({ mcpServers: { kb: KB } });
    expect(parse(box.read('.codex/config.toml')).mcp_servers).toEqual({
      kb: { command: 'kb-server', args: ['--stdio'], env_vars: ['KB_TOKEN'] },
    });
    expect(box.read('opencode.json')).toMatch(/"kb_\*": "deny".*"KB_TOKEN": "\{env:KB_TOKEN\}"/s);
    expect(box.read('.gemini/agents/a.md')).toMatch(/- mcp_kb_lookup\n +- activate_skill\n/);
    expect(JSON.parse(box.read('.gemini/settings.json')).mcpServers).toEqual({ kb: KB });
    expect(box.read('.github/agents/a.agent.md')).toMatch(/skills:\n {2}- review\nmcp-servers:/);
    expect(box.read('.claude/agents/a.md')).toBe(KIT['kit/agents/a.md']);
    expect((await box.run('install', '--check')).code).toBe(0);
    expect(
      (await box.json('lint')).files.flatMap(rulesOf).filter((rule) => /^unknown|^void/.test(rule)),
    ).toEqual([]);

    await box.run('uninstall', 'kit/agents');
    const { 'subport.yaml': _config, 'subport.lock': _lock, ...rest } = box.snapshot();
    expect(
      Object.fromEntries(Object.entries(rest).filter(([path]) => !path.startsWith('.subport/'))),
    ).toEqual(before);
    expect(box.exists('.agents/skills')).toBe(false);
  });

  test('keeps a skill while any agent needs it, and follows its source', async () => {
    const box = sandbox({ ...KIT, 'kit/agents/b.md': markdown('b', 'skills: review') });
    await install(box, 'gemini,codex');
    box.write({ 'kit/skills/review/SKILL.md': skill('review', 'Newer.') });
    expect((await box.run('install', '--check')).code).toBe(1);
    await box.run('uninstall', 'a');
    await box.run('install');
    expect(box.read('.agents/skills/review/SKILL.md')).toContain('Newer.');
    expect(box.exists('.codex/config.toml')).toBe(false);
  });

  test.each([
    ['codex', { '.agents/skills/review/SKILL.md': skill('review', 'Mine.') }],
    ['gemini', { '.gemini/skills/review/SKILL.md': skill('review', 'Mine.') }],
    ['codex', { '.codex/config.toml': '[mcp_servers.kb]\ncommand = "mine"\n' }],
    ['gemini', { '.gemini/settings.json': servers({ kb: { command: 'mine' } }) }],
    ['opencode', { 'opencode.jsonc': '{"mcp": {"kb": {"type": "local", "command": ["mine"]}}}' }],
  ])("for %s never replaces the user's own %j", async (to, own) => {
    const box = sandbox({ ...KIT, ...own });
    expect((await install(box, to, '--force')).results).toMatchObject([{ status: 'conflict' }]);
    expect(box.snapshot()).toMatchObject(own);
    expect(box.exists(`.${to}/agents`)).toBe(false);
  });

  test('copies nothing that the target reads where it is', async () => {
    const box = sandbox({
      '.claude/agents/a.md': KIT['kit/agents/a.md'],
      '.claude/skills/review/SKILL.md': skill('review'),
      '.mcp.json': KIT['kit/.mcp.json'],
    });
    await box.run('convert', '--to', 'copilot', '--with', 'skills,mcp');
    expect([box.exists('.agents'), box.read('.github/agents/a.agent.md').includes('mcp-servers')]).toEqual([
      false,
      false,
    ]);
  });

  test('writes secrets as references, and refuses one that has no name', async () => {
    const remote = {
      type: 'http',
      url: 'https://example.com/mcp',
      headers: { Authorization: `Bearer ${TOKEN}` },
    };
    const box = sandbox({ ...KIT, 'kit/.mcp.json': servers({ kb: remote }) });
    const { results } = await install(box, ALL);
    expect(said(results[0], 'mcpServers')).toContain(
      'Secrets are not copied. Set `KB_TOKEN` in the environment.',
    );
    expect(
      Object.entries(box.snapshot())
        .filter(([, text]) => text.includes(TOKEN))
        .map(([path]) => path),
    ).toEqual(['kit/.mcp.json']);
    expect(box.read('.codex/config.toml')).toContain('bearer_token_env_var = "KB_TOKEN"');

    box.write({ 'kit/.mcp.json': servers({ kb: { command: 'x', args: ['--token', TOKEN] } }) });
    expect(new Set(Object.values(statuses((await install(box, ALL)).results)))).toEqual(new Set(['failed']));
  });

  test('names the settings of a server that stay behind, and starts none that is off', async () => {
    const box = sandbox({
      ...KIT,
      'kit/.mcp.json': servers({ kb: { type: 'stdio', command: 'x', env: {}, timeout: 5 } }),
    });
    expect(said((await install(box, 'gemini')).results[0], 'mcpServers')).toContain(
      'subport does not carry `kb.timeout`.',
    );
    box.write({ 'kit/.mcp.json': servers({ kb: { command: 'x', disabled: true } }) });
    await install(box, 'gemini');
    expect(box.read('.gemini/agents/a.md')).not.toContain('mcp_servers');
  });

  test("keeps a server in Gemini CLI's agent file only if its variables arrive there", async () => {
    const placeOf = async (kb) => {
      const box = sandbox({ ...KIT, 'kit/.mcp.json': servers({ kb }) });
      await install(box, 'gemini');
      return /include_tools:\n +- lookup\n/.test(box.read('.gemini/agents/a.md')) ? 'agent' : 'settings';
    };
    expect(await placeOf({ command: 'x', env: { LEVEL: '${LEVEL}' } })).toBe('agent');
    expect(await placeOf({ command: 'x', args: ['${LEVEL}'] })).toBe('settings');
    expect(await placeOf({ url: 'https://example.com', headers: { A: '${API_KEY}' } })).toBe('settings');
  });

  test('does not take its own copies for a skill and a server that the source has lost', async () => {
    const box = sandbox(KIT);
    box.git('.', 'init');
    await install(box, 'claude,gemini,codex,copilot');
    rmSync(box.path('kit/skills'), { recursive: true });
    rmSync(box.path('kit/.mcp.json'));
    const { results } = await box.json('install');
    expect(said(results[1], 'skills').join()).toContain('will not find the skill `review`');
    expect(['.agents/skills', '.mcp.json', '.codex/config.toml'].filter((path) => box.exists(path))).toEqual(
      [],
    );
    expect((await box.run('install', '--check')).code).toBe(0);
  });

  test("finds a plugin's skill by its full name, given only the agents folder", async () => {
    const box = sandbox({
      ...KIT,
      'kit/.claude-plugin/plugin.json': '{"name": "kit"}',
      'kit/agents/a.md': markdown('a', 'skills: [kit:review]'),
    });
    await install(box, 'claude');
    expect(box.exists('.claude/skills/review/SKILL.md')).toBe(true);
  });

  test('names a skill once, though the agent has two names for it', async () => {
    const box = sandbox({
      ...KIT,
      'kit/.claude-plugin/plugin.json': '{"name": "kit"}',
      'kit/agents/a.md': markdown('a', 'skills: [kit:review, review]'),
    });
    const { results } = await box.json('convert', 'kit/agents/a.md', '--to', 'codex', '--with', 'skills');
    const { message } = results[0].changes.find(({ field }) => field === 'skills');
    expect(message.match(/`review`/g)).toHaveLength(1);
  });

  test('passes lint with an underscore in the name of a server', async () => {
    const box = sandbox({
      'kit/agents/a.md': markdown('a', 'tools: Read, mcp__my_kb__lookup'),
      'kit/.mcp.json': servers({ my_kb: KB }),
    });
    await install(box, ALL);
    const { files } = await box.json('lint');
    expect(files.map(({ provider }) => provider)).toContain('gemini');
    expect(files.flatMap(rulesOf)).not.toContain('unknown-server');
  });

  test('follows no link out of a skill', async () => {
    const box = sandbox({
      ...KIT,
      'private.txt': 'x',
      'kit/skills/review/notes.md': { symlink: '../../../private.txt' },
    });
    expect((await install(box, 'gemini')).results[0].message).toMatch(
      /`notes.md` is a link that leads out of it/,
    );
  });

  test('from git, needs consent for the commands of servers and skills', async () => {
    const box = sandbox({ ...KIT, 'kit/skills/review/SKILL.md': skill('review', 'Branch: !`git branch`') });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) box.git('kit', ...args);
    const fromGit = (...flags) =>
      box.json(
        'install',
        `file://${box.path('kit')}#main:agents`,
        '--to',
        'codex',
        '--with',
        'skills,mcp',
        ...flags,
      );
    expect((await fromGit()).results).toMatchObject([
      { status: 'held', message: expect.stringMatching(/\$ git branch\n.*kb-server --stdio/) },
    ]);
    expect(box.exists('.codex')).toBe(false);
    expect((await fromGit('--allow-commands')).code).toBe(0);
    expect(box.exists('.agents/skills/review/SKILL.md')).toBe(true);
  });

  test('takes only the kinds that there are', async () => {
    const { code, err } = await sandbox(KIT).run('convert', 'kit', '--to', 'codex', '--with', 'skill');
    expect([code, err]).toEqual([2, expect.stringContaining('skills or mcp')]);
  });
});
