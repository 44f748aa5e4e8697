import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { outside } from '../support/outside.js';
import { PINNED } from '../support/programs.js';
import { markdown, REPOSITORY } from '../support/sandbox.js';

const PROJECT = {
  'package.json': '{"type": "module"}',
  'agents/a.md': markdown('a', 'tools: [Read]', '```sh\necho ${A}\n```'),
};
const fenced = (file, language) =>
  new RegExp(`\`\`\`${language}\n([\\s\\S]*?)\`\`\``).exec(readFileSync(join(REPOSITORY, file), 'utf8'))[1];

function expectItWorks({ box, exec }, bin) {
  expect(exec([bin, 'lint', 'agents'])).toMatchObject({
    status: 0,
    output: '1 of 1 agent loads. No findings.\n',
  });
  expect(exec([bin, 'install', 'agents', '--to', 'gemini,codex,opencode', '--allow-wider']).status).toBe(0);
  expect(box.read('.gemini/agents/a.md')).toContain('echo $A');
}

test('the tarball runs, with its library, types and schemas', () => {
  const place = outside(PROJECT);
  const { box, clone, exec } = place;
  expect(exec(['npm', 'pack', '--pack-destination', box.root], { cwd: clone }).status).toBe(0);
  expect(
    exec([
      'npm',
      'install',
      join(
        box.root,
        box.names('..').find((name) => name.endsWith('.tgz')),
      ),
    ]).status,
  ).toBe(0);
  expect(box.names('node_modules').filter((name) => !name.startsWith('.'))).toEqual(['subport']);
  expect(Object.values(box.snapshot('node_modules/subport')).join('').length).toBeLessThan(2_000_000);

  const example = fenced('docs/library.md', 'js');
  const more =
    "const surface = await import('subport'); console.log(Object.keys(surface).join(), import.meta.resolve('subport/schemas/codex.json').endsWith('.json'));";
  box.write({
    'example.js': example + more,
    'example.ts': `declare const console: { log(...values: unknown[]): void };\n${example}`,
  });
  expect(exec([process.execPath, 'example.js'], { env: PINNED }).output).toBe(
    `${fenced('docs/library.md', 'text')}UsageError,convert,install,lint,list,read,smoke,uninstall,update true\n`,
  );
  const tsc = [
    join(REPOSITORY, 'node_modules/.bin/tsc'),
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'example.ts',
  ];
  expect(exec(tsc)).toMatchObject({ status: 0, output: '' });
  expectItWorks(place, box.path('node_modules/.bin/subport'));
});

test('an install from git runs', () => {
  const place = outside(PROJECT);
  expect(place.exec(['npm', 'install', place.url]).status).toBe(0);
  expectItWorks(place, place.box.path('node_modules/.bin/subport'));
});

test('a global install from git stops with the command that works', () => {
  const place = outside(PROJECT);
  const { box, exec, url } = place;
  const install = (...flags) =>
    exec(['npm', 'install', '--global', '--prefix', box.path('../global'), ...flags, url]);
  expect(install()).toMatchObject({
    status: 1,
    output: expect.stringContaining('npm install --global --install-links'),
  });
  expect([box.names('../global/bin'), box.names('../global/lib/node_modules')]).toEqual([[], []]);
  expect(install('--install-links').status).toBe(0);
  expectItWorks(place, box.path('../global/bin/subport'));
});

test("the README's first command prints what the README shows, on a fresh clone", () => {
  const { clone, exec } = outside();
  const { stdout } = exec(['bash', '-c', fenced('README.md', 'sh')], { cwd: clone });
  expect(stdout).toContain(fenced('README.md', 'text'));
});
