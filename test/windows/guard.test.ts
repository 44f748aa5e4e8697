import { expect } from 'vitest';
import { agentWith, guardedRole, hookInput } from '../support/guarded.js';
import { markdown } from '../support/sandbox.js';
import { test, testNatively, windowsSandbox, withCrlf } from './support/windows.js';

/** Calls the installed script once for each input, in one process, with its two streams replaced. */
const ASK = `
  const fs = require('node:fs');
  const { inputs } = JSON.parse(fs.readFileSync('../calls.json', 'utf8'));
  const { readSync } = fs;
  let pending, answer;
  fs.readSync = (file, chunk, ...rest) => (file === 0 ? chunk.write(pending.pop() ?? '') : readSync(file, chunk, ...rest));
  fs.writeSync = (_, text) => { answer = JSON.parse(text).hookSpecificOutput.permissionDecisionReason; };
  const { run } = require('./.codex/subport/guard.cjs');
  console.log(JSON.stringify(inputs.map((input) => {
    [pending, answer] = [[input], null];
    run(process.cwd().toLowerCase(), '.codex', 'project');
    return answer;
  })));`;

function guarded(allow: 'all' | string[], deny: string[] = [], files = {}) {
  const box = windowsSandbox({ ...guardedRole(agentWith(allow, deny)).files, '.git/config': '', ...files });
  const check = async (tool: string, commandOf, { allowed, refused }) => {
    const subjects = [...allowed, ...refused];
    const inputs = subjects.map((subject) =>
      hookInput(tool, { command: commandOf(subject) }, box.at('.'), 'a'),
    );
    box.write({ '../calls.json': JSON.stringify({ inputs }) });
    const { out, err } = await box.exec(['--eval', ASK]);
    expect(err).toBe('');
    const reasons = JSON.parse(out);
    expect(
      subjects.filter((_, index) => reasons[index] === null),
      out,
    ).toEqual(allowed);
    for (const reason of reasons.filter(Boolean)) expect(reason).toContain('outside the limits');
  };
  return {
    box,
    commands: (cases) => check('Bash', (command) => command, cases),
    writes: (cases) =>
      check('apply_patch', (path) => `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch`, cases),
  };
}

test('an allowed path holds in every spelling', async () => {
  const { box, writes } = guarded(['write(docs/**)'], ['write(docs/private/**)'], { 'docs/private/a': '' });
  await writes({
    allowed: [
      'docs\\a.md',
      'DOCS/new/a.md',
      '.\\docs\\x\\..\\a.md',
      box.at('docs/a.md'),
      box.at('docs/a.md').toLowerCase(),
    ],
    refused: [
      ...['docs\\..\\a.md', 'docs\\PRIVATE\\b', 'docs\\private.\\b', 'docs\\private \\b', 'docs/.. /a.md'],
      ...['docs\\private::$INDEX_ALLOCATION\\b', 'docs\\a.md::$DATA', 'docs\\nul', 'docs\\COM1.txt'],
      ...['C:docs\\a.md', '\\docs\\a.md', '/c/docs/a.md', `\\\\?\\${box.at('docs/a.md')}`],
      box.at('docs/a.md').replace(/^./, 'Y'),
      `\\\\localhost\\${box.at('docs/a.md').replace(':', '$')}`,
    ],
  });
});

test('protected and denied paths hold in every spelling', async () => {
  const { box, writes } = guarded(['write'], ['write(//c/secrets/**)']);
  await writes({
    allowed: ['src\\a.ts', box.at('~/notes.md')],
    refused: [
      ...[
        '.CODEX\\hooks.json',
        '.codex.\\agents\\a.toml',
        '.git\\hooks\\pre-commit',
        'SUBPORT.YAML',
        'subport.yaml.',
      ],
      ...['subport.lock::$DATA', '.claude\\subport\\guard.cjs', 'c:\\Secrets\\a'],
      ...['~/.gitconfig', '~/Documents/PowerShell/profile.ps1'].map((name) => box.at(name).toUpperCase()),
    ],
  });
});

test('an agent cannot write a file that cmd would start in place of Node', async () => {
  await guarded(['write']).writes({
    allowed: ['src\\node.js', 'node.md', 'nodes.cmd'],
    refused: ['node.cmd', 'NODE.BAT', 'sub\\node.exe', 'node.js', 'node.cmd.', 'src\\..\\Node.JS'],
  });
});

test('a short name leads to the same limits', async ({ skip }) => {
  const { box, writes } = guarded(['write'], ['write(confidential/**)'], { 'confidential/a': '' });
  const { out } = await box.exec(['/c', 'dir', '/a', '/x'], { program: 'cmd.exe' });
  const [denied, own] = ['confidential', '\\.codex'].map(
    (name) => new RegExp(`(\\S+~\\S+) +${name}`).exec(out)?.[1],
  );
  skip(denied === undefined, 'This drive keeps no short names.');
  await writes({ allowed: ['a'], refused: [`${denied}\\b`, `${own}\\hooks.json`] });
});

test('a read-only agent reads with what PowerShell, cmd and Git Bash all take for reading', async () => {
  await guarded(['read']).commands({
    allowed: [
      'Get-Content -Raw src/a.ts',
      'Get-Content "src\\my file.ts" | Select-Object -First 80',
      'Get-ChildItem -Recurse -Filter *.ts',
      'rg -n "^(foo|bar)\\b" src && rg --files',
      "Select-String -Path 'a.ts' -Pattern x",
    ],
    refused: [
      ...[
        'Remove-Item a',
        'sort /O a b',
        'Get-Content a > b',
        'Get-Content a | Set-Content b',
        'rg --pre=calc x',
      ],
      // Each is one harmless command to a POSIX shell.
      ...[
        "rg 'a | del b'",
        "rg 'a --pre=calc b'",
        'rg a\\;del b',
        'rg "a\\"; del b; \\""',
        'rg "a\u201d; del b; \u201c"',
      ],
      ...[
        'rg "%FLAGS%"',
        'rg @flags',
        'rg a,--pre=calc',
        'rg "a"--pre=calc',
        'rg --% a',
        'rg a; cat --pre=calc',
      ],
      ...['ls | Sort-Object {del}', 'ls (del a)', 'rg a\ndel b', 'cat //host/share/a', 'cd src && ls'],
    ],
  });
});

test('patterns for commands and for reading hold', async () => {
  await guarded(['read(docs/**)', 'shell(npm test *)', 'shell(make *)', 'shell(git log *)'], [], {
    'docs/a.md': '',
    '.env': '',
    'Make.CMD': '',
  }).commands({
    allowed: ['npm test -- "a b"', 'git log "--grep=(a|b)"', 'Get-Content docs/a.md -Tail 5'],
    refused: [
      'npm test "a&calc"',
      'make all',
      'cat .ENV',
      'cat docs/a.md .env.',
      'cat "[.]env"',
      'cat -Path:.env',
      'git log | cat',
    ],
  });
  await guarded('all', ['shell(git push *)']).commands({
    allowed: ['git status'],
    refused: ['GIT push', 'git.exe push', '"C:\\bin\\Git.exe" push', 'iex "git push"', 'CMD /c git push'],
  });
  await guarded('all').commands({
    allowed: ['Remove-Item $env:TEMP\\a; npm ci', 'cat .codex/hooks.json'],
    refused: ['del .CODEX\\hooks.json', 'Remove-Item -Recurse .Codex'],
  });
});

async function installedHooks() {
  const box = windowsSandbox({ 'agents/a.md': markdown('a', 'tools: Read, Bash(git diff *)'), 'src/é': '' });
  await box.runHere('install', 'agents', '--to', 'codex,claude', '--enforce');
  box.write(Object.fromEntries(Object.entries(box.snapshot()).map(([name, text]) => [name, withCrlf(text)])));
  const cwd = box.at('src');
  const call = (command: string) => ({ cwd, input: hookInput('Bash', { command }, cwd, 'a') });
  const codex = JSON.parse(box.read('.codex/hooks.json')).hooks.PreToolUse[0].hooks[0].commandWindows;
  const claude = /command: (.*)/.exec(box.read('.claude/agents/a.md'))[1];
  return { box, call, codex, claude };
}

test("Codex's hook runs in cmd, and fails where it cannot", async () => {
  const { box, call, codex } = await installedHooks();
  const inCmd = (line: string, command: string) =>
    box.exec(['/C', `"${line}"`], { program: 'cmd.exe', verbatim: true, ...call(command) });
  expect(await inCmd(codex, 'git diff')).toEqual({ code: 0, out: '', err: '' });
  expect((await inCmd(codex, 'del é')).out).toMatch(/"deny".*del \\u00e9/);
  // Older releases of Codex escaped the quotes as for a C program.
  expect((await inCmd(codex.replaceAll('"', '\\"'), 'del a')).code).not.toBe(0);
  box.remove('.codex/subport/guard.cjs');
  expect((await inCmd(codex, 'git diff')).code).not.toBe(0);
});

testNatively('the hooks run in Windows PowerShell', async () => {
  const { box, call, codex, claude } = await installedHooks();
  const inPowerShell = (line: string, command: string) =>
    box.exec(['-NoProfile', '-Command', line], { program: 'powershell.exe', ...call(command) });
  for (const line of [codex, claude]) {
    expect(await inPowerShell(line, 'git diff')).toMatchObject({ code: 0, out: '' });
    expect((await inPowerShell(line, 'del a')).out).toContain('"deny"');
  }
  box.remove('.claude/subport/guard.cjs');
  expect((await inPowerShell(claude, 'git diff')).code).toBe(2);
});
