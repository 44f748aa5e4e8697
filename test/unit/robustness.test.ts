import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, closeSync, linkSync, mkdirSync, openSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BIN, markdown, role, rulesOf, sandbox } from '../support/sandbox.js';

const [CLAUDE, GEMINI, CODEX] = ['.claude/agents/a.md', '.gemini/agents/a.md', '.codex/agents/a.toml'];
const [OPENCODE, GENTLE, COPILOT] = ['.opencode/agents/a.md', '.pi/agents/a.md', '.github/agents/a.md'];
const MIB = 1024 * 1024;
const NEAR_LIMIT = 8 * MIB - 1000;
const fill = (piece, length = NEAR_LIMIT) => piece.repeat(length / piece.length);
const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('');

/** The cap on time is a guard against hangs. Linear work here takes a small part of it, and quadratic work hours. */
function capped(box, ...argv) {
  const options = { ...box.host, encoding: 'utf8', timeout: 50_000, maxBuffer: 64 * MIB };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--max-old-space-size=512', BIN, ...argv, '--format', 'json'],
    options,
  );
  return { status, stderr, ...(stdout && JSON.parse(stdout)) };
}

const BOMB = `a0: &a0 [x, x]\n${numbered(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`)}`;
const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;

describe('beyond a limit, the refusal is clear', () => {
  test.each([
    ['a file over 8 MiB', GEMINI, () => markdown('a', '', fill('x', 8 * MIB))],
    ...[CLAUDE, GEMINI, OPENCODE].flatMap((path) => [
      ['nesting of 101', path, () => markdown('a', `x: ${nested(100)}`)],
      ['nesting of 30,000', path, () => markdown('a', `x: ${nested(30_000)}`)],
      ['an alias bomb', path, () => markdown('a', BOMB)],
      ['an alias cycle', path, () => markdown('a', 'x: &x [*x]')],
    ]),
    ['nesting in TOML values', CODEX, () => role('a', `x = ${nested(30_000)}`)],
    ['nesting in TOML keys', CODEX, () => role('a', `${fill('x.', 60_000)}x = 1`)],
  ])('%s in %s', (_, path, make) => {
    const { status, stderr, files } = capped(sandbox({ [path]: make() }), 'lint');
    expect([status, stderr, rulesOf(files[0])]).toEqual([1, '', ['limit-exceeded']]);
  });

  test('over 100,000 files', () => {
    const box = sandbox({ one: '', two: '' });
    mkdirSync(box.path('many'));
    for (let index = 0; index <= 100_000; index++)
      linkSync(box.path(index % 2 ? 'one' : 'two'), box.path(`many/${index}.md`));
    expect(capped(box, 'lint', 'many')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('over 100000 agent files'),
    });
  });
});

describe('just below a limit, it works', () => {
  test.each([
    ['a huge line', GEMINI, () => markdown('a', '', fill('word ')), 'loads'],
    ['a huge description', GEMINI, () => markdown('a').replace('Test', fill('word ')), 'loads'],
    ['a huge table', CODEX, () => role('a', '', `\`\`\`js\n\${x}\n\`\`\`\n${fill('| a | b |\n')}`), 'loads'],
    [
      'a table that Markdown is parsed for',
      CLAUDE,
      () => markdown('a', '', `\`\`\`js\n\${x}\n\`\`\`\n${fill('| *a | [b |\n', 99_000)}`),
      'loads',
    ],
    [
      'nested quotes',
      CLAUDE,
      () => markdown('a', '', `\`\`\`js\n\${x}\n\`\`\`\n${fill('>', 99_000)}`),
      'loads',
    ],
    [
      'placeholders',
      GEMINI,
      () =>
        markdown(
          'a',
          '',
          numbered(200_000, (n) => `\${v${n}} `),
        ),
      'fails',
    ],
    ['nesting of 100', CLAUDE, () => markdown('a', `x: ${nested(99)}`), 'loads'],
    ['nesting of 100', COPILOT, () => markdown('a', `x: ${nested(99)}`), 'loads'],
    [
      'keys',
      GEMINI,
      () =>
        markdown(
          'a',
          numbered(100_000, (n) => `k${n}: 1\n`),
        ),
      'skipped',
    ],
    [
      'keys',
      CODEX,
      () =>
        role(
          'a',
          numbered(100_000, (n) => `k${n} = 1\n`),
        ),
      'skipped',
    ],
    [
      'keys',
      GENTLE,
      () =>
        markdown(
          'a',
          numbered(100_000, (n) => `k${n}: 1\n`),
        ),
      'loads',
    ],
    [
      'tools',
      GEMINI,
      () => markdown('a', `tools:\n${numbered(100_000, (n) => `  - mcp_s_t${n}\n`)}`),
      'loads',
    ],
    [
      'bad tools',
      GEMINI,
      () => markdown('a', `tools:\n${numbered(100_000, (n) => `  - t${n}\n`)}`),
      'skipped',
    ],
    [
      'permissions',
      OPENCODE,
      () =>
        markdown(
          'a',
          `permission:\n  "*": deny\n  bash:\n${numbered(50_000, (n) => `    c${n} *: ${n % 2 ? 'allow' : 'deny'}\n`)}`,
        ),
      'loads',
    ],
    [
      'servers',
      GEMINI,
      () =>
        markdown(
          'a',
          `tools: []\nmcp_servers:\n${numbered(30_000, (n) => `  s${n}: {command: x, exclude_tools: [t]}\n`)}`,
        ),
      'loads',
    ],
    ['spaces', CLAUDE, () => `---${fill(' ', MIB - 10)}`, 'skipped'],
    ['spaces', OPENCODE, () => markdown('a', `x: a:${fill(' ')}b: c`), 'loads'],
    ['dashes', GEMINI, () => fill('-'), 'skipped'],
    ['blank lines', GEMINI, () => `---\n${fill('\n')}`, 'skipped'],
    ['backslashes', CODEX, () => role('a', '', fill('\\d', MIB)), 'skipped'],
    ['quotes', CODEX, () => `name = ${fill('"')}`, 'skipped'],
  ])('%s in %s', (_, path, make, verdict) => {
    const box = sandbox({ [path]: make() });
    expect(capped(box, 'lint')).toMatchObject({ stderr: '', files: [{ verdict }] });
    const { stderr, results } = capped(
      box,
      'convert',
      '--to',
      'gemini,codex,opencode',
      '--out',
      'out',
      '--allow-wider',
    );
    expect([stderr, results.length]).toEqual(['', 3]);
  });
});

describe('odd files', () => {
  test('binary files, loops and pipes are findings, and the rest still loads', () => {
    const box = sandbox({
      [CLAUDE]: markdown('a'),
      '.claude/agents/binary.md': Buffer.from(Array.from({ length: 4096 }, (_, index) => (index * 7) % 256)),
      '.claude/agents/loop': { symlink: '.' },
      '.claude/agents/self.md': { symlink: 'self.md' },
    });
    execFileSync('mkfifo', [box.path('.claude/agents/pipe.md'), box.path('.claude/settings.json')]);
    expect(capped(box, 'lint').files.map(rulesOf)).toEqual([
      [],
      ['invalid-encoding'],
      ['ignored-file'],
      ['unreadable-file'],
      ['broken-link'],
    ]);
    expect(capped(box, 'lint', '.claude/agents/pipe.md').files.map(rulesOf)).toEqual([['unreadable-file']]);
  });

  test('so are files and folders that may not be read', () => {
    const box = sandbox({
      [CLAUDE]: markdown('a'),
      '.claude/agents/b.md': markdown('b'),
      '.claude/agents/closed/c.md': markdown('c'),
    });
    const closed = ['b.md', 'closed'].map((name) => box.path(`.claude/agents/${name}`));
    chmodSync(box.root, 0o755);
    for (const path of closed) chmodSync(path, 0);
    // Root may read anything, so the CLI is loaded first and then gives that up.
    const script = `process.argv.splice(1, 0, ''); require(${JSON.stringify(BIN.replace('bin.cjs', 'cli.cjs'))}); if (process.getuid() === 0) process.setuid(65534);`;
    const { stdout } = spawnSync(process.execPath, ['--eval', script, 'lint', '--format', 'json'], {
      ...box.host,
      encoding: 'utf8',
    });
    for (const path of closed) chmodSync(path, 0o755);
    expect(JSON.parse(stdout).files.map(rulesOf)).toEqual([[], ['unreadable-file'], ['unreadable-file']]);
  });

  test.each(['---js', '---javascript', '--- JS'])('%s frontmatter is never run', async (opener) => {
    const text = `${opener}\n(globalThis.wasRun = { name: 'a' })\n---\nBody.\n`;
    const { code, files } = await sandbox(
      Object.fromEntries([CLAUDE, GEMINI, OPENCODE, GENTLE, COPILOT].map((path) => [path, text])),
    ).json('lint');
    expect([code, files.length, globalThis.wasRun]).toEqual([1, 5, undefined]);
  });

  test('`__proto__` is a key like any other', async () => {
    const box = sandbox({
      [CLAUDE]: markdown('__proto__', '__proto__: {tools: Read, polluted: 1}'),
      [GEMINI]: markdown('b', '__proto__: {polluted: 1}'),
      [CODEX]: role('c', '[__proto__]\npolluted = 1'),
    });
    expect((await box.json('lint')).files.map(rulesOf)).toEqual([
      ['unknown-key'],
      ['rejected-key'],
      ['rejected-key'],
    ]);
    await box.run('install', CLAUDE, '--to', 'canonical,gemini');
    expect([box.read('.subport/agents/proto__.md').includes('    __proto__:\n'), {}.polluted]).toEqual([
      true,
      undefined,
    ]);
  });

  test('paths with spaces and accents work through every command', async () => {
    const box = sandbox({ 'mes agents é/réviseur à moi.md': markdown('Réviseur général', 'model: opus') });
    expect((await box.run('install', 'mes agents é', '--to', 'claude,gemini,codex', '--link')).code).toBe(0);
    expect((await box.json('lint')).files.map(({ agents }) => agents[0])).toEqual([
      'Réviseur général',
      'Réviseur général',
      'reviseur-general',
    ]);
    expect((await box.run('uninstall', 'Réviseur général')).code).toBe(0);
  });
});

test('no report lets a definition command a terminal or a CI runner', async () => {
  const evil = '\\e[2J\\x9b1m\\u202e\\n::set-env name=x::y\\r##[error]';
  const box = sandbox({
    [CLAUDE]: markdown(`"${evil.replaceAll(':', '')}"`, `tools: "Read ${evil}"\n"${evil}": 1 # \x1b[2J`),
    '::error::x/a.md': `\n${markdown('a')}`,
  });
  const commands = [
    ['lint'],
    ['lint', '::error::x'],
    ['list'],
    ['smoke'],
    ['convert', '--to', 'codex'],
    ['install', CLAUDE, '--to', 'gemini', '--dry-run'],
    ['lint', '\x1b[2J'],
  ];
  for (const argv of commands.flatMap((command) => [command, [...command, '--format', 'json']])) {
    const { out, err } = await box.run(...argv);
    expect(out + err, argv.join(' ')).not.toMatch(/[\x1b\x9b\u202e\r]|^\s*::|##\[/m);
    expect(out + err).toMatch(/\w/);
  }
});

describe('output', () => {
  const noisy = () =>
    sandbox(
      Object.fromEntries(
        Array.from({ length: 600 }, (_, n) => [`.claude/agents/${n}.md`, `\n${markdown('a')}`]),
      ),
    );

  test('a pipe that closes early is no error of ours', async () => {
    const child = spawn(process.execPath, [BIN, 'lint'], noisy().host);
    child.stdout.destroy();
    const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
    expect([code, stderr]).toEqual([1, []]);
  });

  test('a long report arrives whole through a pipe', () => {
    expect(capped(noisy(), 'lint').files).toHaveLength(600);
  });

  test.runIf(process.platform === 'linux')('a full disk is one line on stderr', () => {
    const full = openSync('/dev/full', 'w');
    const { status, stderr } = spawnSync(process.execPath, [BIN, 'lint'], {
      ...noisy().host,
      stdio: ['ignore', full, 'pipe'],
      encoding: 'utf8',
    });
    closeSync(full);
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/^subport: The report could not be written: .*\n$/),
    ]);
  });
});
