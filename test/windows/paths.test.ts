import { join } from 'node:path';
import { expect } from 'vitest';
import { BIN, markdown, REPOSITORY, rulesOf, statuses } from '../support/sandbox.js';
import { test, windowsPath, windowsSandbox, withCrlf } from './support/windows.js';

const SCOUT = '.claude/agents/team/scout.md';
const MISSPELT = markdown('scout', 'tools: Read, Grpe');
const SLOWLY = { timeout: 30_000 };

const outline = ({ files }) => files.map((file) => [file.path, file.provider, rulesOf(file)]);

test('lint gives one answer for every spelling of a path', async () => {
  const box = windowsSandbox({ [SCOUT]: MISSPELT, '.claude/agents/twin.md': markdown('scout') });
  const expected = outline(JSON.parse((await box.runHere('lint', SCOUT, '--format', 'json')).out));
  expect(expected).toEqual([[SCOUT, 'claude', expect.arrayContaining(['unknown-tool', 'duplicate-name'])]]);
  const spellings = [
    '.\\.claude\\agents\\team\\scout.md',
    '.CLAUDE/Agents/TEAM/Scout.MD',
    box.at(SCOUT).toLowerCase(),
  ];
  for (const path of spellings) expect(outline(await box.json(['lint', path])), path).toEqual(expected);
  expect(outline(await box.json(['lint', SCOUT], { cwd: box.at('.').toLowerCase() }))).toEqual(expected);
  const onShare = `\\\\localhost\\${box.at(SCOUT).replace(':', '$')}`;
  expect(outline(await box.json(['lint', onShare], { cwd: box.at('../tmp') }))).toEqual([
    [onShare.replaceAll('\\', '/'), ...expected[0].slice(1)],
  ]);
  expect((await box.run(['lint', '.claude\\agents\\*.md'])).err).toContain('expand no wildcard');
});

test('reports have forward slashes, also for a file outside the project', async () => {
  const box = windowsSandbox({ [SCOUT]: MISSPELT, '~/.claude/agents/own.md': MISSPELT, '.git/HEAD': '' });
  const cwd = box.at('.claude').toLowerCase();
  const { files } = await box.json(['lint', '--scope', 'user']);
  expect(files.map(({ path }) => path)).toEqual([box.at('~/.claude/agents/own.md').replaceAll('\\', '/')]);
  expect((await box.run(['lint', 'agents', '--format', 'github'], { cwd })).out).toContain(`file=${SCOUT},`);
  const sarif = JSON.parse((await box.run(['lint', 'agents', '--format', 'sarif'], { cwd })).out);
  expect(sarif.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(SCOUT);
});

test('--fix keeps CRLF, and --stdin-filename finds the file in another case', async () => {
  const box = windowsSandbox({ [SCOUT]: withCrlf(markdown('scout', 'tools: read')) });
  await box.run(['lint', '--fix', box.at(SCOUT).toUpperCase()]);
  expect(box.snapshot()).toEqual({ [SCOUT]: withCrlf(markdown('scout', 'tools: Read')) });
  const report = await box.json(['lint', '--stdin-filename', box.at(SCOUT).toLowerCase()], {
    input: MISSPELT,
  });
  expect(outline(report)).toEqual([[SCOUT, 'claude', ['unknown-tool']]]);
});

test('the config may have backslashes, and means the same on every system', async () => {
  const box = windowsSandbox({
    'team/agents/scout.md': markdown('scout'),
    '.claude/agents/old/broken.md': MISSPELT,
    'subport.yaml': withCrlf(
      'version: 1\nsources:\n  - path: .\\team\\agents\\\n    from: claude\n    to: [gemini]\nlint:\n  ignore: [.claude\\agents\\old]\n',
    ),
  });
  expect(statuses((await box.json(['install'])).results)).toEqual({ 'gemini/scout': 'written' });
  expect(box.read('subport.lock')).toContain('"source":"team/agents"');
  expect((await box.json(['lint'])).files.map(({ path }) => path)).toEqual(['.gemini/agents/scout.md']);
  expect(await box.runHere('install', '--check')).toMatchObject({ code: 0 });
});

test('names that Windows reserves or forbids get files that it can open', async () => {
  const names = ['con', 'NUL', 'aux.txt', 'com1', 'a*b?', 'x<y>|z', 'back\\slash', 'dot.'];
  const box = windowsSandbox(
    Object.fromEntries(
      names.map((name, index) => [`agents/${index}.md`, markdown(JSON.stringify(name), 'tools: Read')]),
    ),
  );
  const { code, out } = await box.run([
    'install',
    'agents',
    '--from',
    'claude',
    '--to',
    'codex,gemini',
    '--enforce',
  ]);
  expect(code, out).toBe(0);
  for (const folder of ['.codex/agents', '.codex/subport/limits', '.gemini/agents'])
    expect(box.names(folder)).toHaveLength(names.length);
  const unusable = /(?:^|\/)(?:con|nul|aux|com1)(?:\.|$)|[<>:"|?*\\]|[. ]$/i;
  expect(Object.keys(box.snapshot()).filter((path) => unusable.test(path))).toEqual([]);
});

test('the user scope lies in USERPROFILE, and a source may be on another drive', async () => {
  const box = windowsSandbox();
  const source = windowsPath(join(REPOSITORY, 'fixtures/demo/.claude/agents/reviewer.md'));
  const install = ['install', source.toLowerCase(), '--to', 'gemini', '--scope', 'user'];
  expect(await box.run(install)).toMatchObject({ code: 0, err: '' });
  expect(box.names('~/.gemini/agents')).toEqual(['reviewer.md']);
  expect(box.read('~/.config/subport/subport.yaml')).toContain(source.replaceAll('\\', '/'));
  const env = { USERPROFILE: box.at('~/').toLowerCase() };
  expect(await box.run(['install', '--check', '--scope', 'user'], { env })).toMatchObject({ code: 0 });
  expect(await box.run(['uninstall', 'reviewer', '--scope', 'user'], { env })).toMatchObject({ code: 0 });
  expect(box.names('~/.gemini/agents')).toEqual([]);
});

test('new, convert, pack, list and audit give what they give here', async () => {
  const [there, here] = [windowsSandbox(), windowsSandbox()];
  const commands = [
    'new scout --role explorer --to claude',
    'convert .claude/agents --to codex,gemini,copilot --enforce --out out/all',
    'pack .claude/agents --name kit --out out/kit --enforce',
    'list',
    'audit',
  ];
  for (const command of commands) {
    const expected = await here.runHere(...command.split(' '), '--format', 'json');
    const actual = await there.run([...command.replaceAll('/', '\\').split(' '), '--format', 'json']);
    expect(actual.code, command).toBe(0);
    expect(actual.out.replaceAll(there.at('..').replaceAll('\\', '/'), ''), command).toBe(
      expected.out.replaceAll(here.root.replaceAll('\\', '/'), ''),
    );
  }
  expect(there.snapshot()).toEqual(here.snapshot());
});

test('a folder counts as trusted in the spelling that each program records', async () => {
  const box = windowsSandbox({ 'agents/scout.md': markdown('scout', 'tools: Read, Bash(git diff *)') });
  await box.runHere('install', 'agents', '--to', 'claude,codex,gemini', '--enforce');
  const steps = async () => (await box.run(['list'])).out;
  const untrusted = [
    /`claude` in this folder, and trust/,
    /`codex` in this folder.*trust/,
    /`gemini` in this folder.*trust/,
  ];
  const before = await steps();
  for (const step of untrusted) expect(before).toMatch(step);
  const folder = box.at('.').toLowerCase();
  box.write({
    '~/.claude.json': JSON.stringify({
      projects: { [folder.replaceAll('\\', '/')]: { hasTrustDialogAccepted: true } },
    }),
    '~/.codex/config.toml': `[projects.'${folder}']\ntrust_level = "trusted"\n`,
    '~/.gemini/trustedFolders.json': JSON.stringify({ [folder.replaceAll('\\', '/')]: 'TRUST_FOLDER' }),
  });
  const after = await steps();
  for (const step of untrusted) expect(after).not.toMatch(step);
});

test('--watch reports a change', async () => {
  const box = windowsSandbox({ [SCOUT]: markdown('scout') });
  const watch = box.start([windowsPath(BIN), 'lint', '--watch', '.CLAUDE\\agents'], {
    cwd: box.at('.').toLowerCase(),
  });
  await expect.poll(() => watch.err(), SLOWLY).toContain('Watching');
  box.write({ [SCOUT]: MISSPELT });
  await expect.poll(() => watch.out(), SLOWLY).toContain('unknown-tool');
});

test("the language server answers under VS Code's spelling of a URI", async () => {
  const box = windowsSandbox({ [SCOUT]: markdown('scout'), '.claude/agents/twin.md': markdown('twin') });
  const uriOf = (name: string) =>
    `file:///${box
      .at(name)
      .replace(/^./, (drive) => drive.toLowerCase())
      .split('\\')
      .map(encodeURIComponent)
      .join('/')}`;
  const textDocument = {
    uri: uriOf(SCOUT),
    version: 1,
    languageId: 'markdown',
    text: withCrlf(markdown('twin')),
  };
  const messages = [
    { id: 1, method: 'initialize', params: { processId: null, capabilities: {}, rootUri: uriOf('.') } },
    { method: 'initialized', params: {} },
    { method: 'textDocument/didOpen', params: { textDocument } },
  ].map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }));
  const input = messages.map((body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`).join('');
  const server = box.start([windowsPath(BIN), 'lsp'], { input });
  await expect.poll(() => server.out(), SLOWLY).toContain('"code":"duplicate-name"');
  expect(server.out()).toMatch(/"uri":"file:\/\/\/[a-z]%3A\//);
  expect(server.out()).toContain(`"uri":"${uriOf(SCOUT)}"`);
});

test('a source that the config spells in another case is not added again', async () => {
  const box = windowsSandbox({
    'subport.yaml':
      'version: 1\nsources:\n  - {path: Agents, from: claude, to: [claude], exclude: [draft]}\n',
    'agents/scout.md': markdown('scout'),
    'agents/draft.md': markdown('draft'),
  });
  const { results } = await box.json(['install', 'Agents', '--to', 'gemini']);
  expect(statuses(results)).toEqual({ 'claude/scout': 'written', 'gemini/scout': 'written' });
  expect(box.read('subport.yaml').match(/path:/g)).toHaveLength(1);
  await box.run(['uninstall', '.\\AGENTS\\']);
  expect(box.exists('.gemini/agents/scout.md')).toBe(false);
});

test('an agent goes when its source is renamed by case and now defines another', async () => {
  const box = windowsSandbox({ 'agents/Old.md': markdown('old') });
  await box.run(['install', 'agents', '--from', 'claude', '--to', 'claude']);
  box.remove('agents/Old.md');
  box.write({ 'agents/old.md': markdown('fresh') });
  const { results } = await box.json(['install']);
  expect(statuses(results)).toEqual({ 'claude/old': 'removed', 'claude/fresh': 'written' });
});

test('`~` in a path that no shell has expanded', async () => {
  const box = windowsSandbox({ [SCOUT]: markdown('scout') });
  await box.run(['convert', '--to', 'gemini', '--out', '~\\out']);
  expect(box.exists('~/out/.gemini/agents/scout.md')).toBe(true);
  expect((await box.run(['lint', '~\\out'])).err).toContain('did not expand `~`');
});
