import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump, load } from 'js-yaml';
import { expect, test } from 'vitest';
import { hasTool, outside } from '../support/outside.js';
import { markdown, REPOSITORY } from '../support/sandbox.js';

const ACTION = load(readFileSync(join(REPOSITORY, 'action.yml'), 'utf8'));

test.runIf(hasTool('pre-commit'))('the hooks stop a real commit, and say how to mend it', () => {
  const { box, clone, exec } = outside({
    'agents/a.md': markdown('a', 'model: opus'),
    'agents/README.md': '# Ours\n',
  });
  const hooks = [{ id: 'subport-lint' }, { id: 'subport-install-check' }];
  box.write({
    '.pre-commit-config.yaml': dump({
      repos: [{ repo: clone, rev: box.git(clone, 'rev-parse', 'HEAD'), hooks }],
    }),
  });
  const subport = (...argv) => exec([process.execPath, join(REPOSITORY, 'dist/bin.cjs'), ...argv]);
  const commit = (files) => {
    box.write(files);
    box.git('.', 'add', '--all');
    return exec([
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.com',
      'commit',
      '--message=change',
    ]);
  };
  box.git('.', 'init');
  subport('install', 'agents', '--to', 'claude');
  expect(exec(['pre-commit', 'install']).status).toBe(0);
  expect(commit({})).toMatchObject({ status: 0 });
  expect(commit({ 'agents/README.md': '# Still ours\n' })).toMatchObject({ status: 0 });

  const broken = commit({ '.claude/agents/b.md': `\n${markdown('b')}` });
  expect(broken).toMatchObject({
    status: 1,
    output: expect.stringMatching(
      /b\.md:1:1[\s\S]*Delete it, so that the file starts with `---`[\s\S]*--fix/,
    ),
  });
  expect(commit({ '.claude/agents/b.md': markdown('a') })).toMatchObject({
    status: 1,
    output: expect.stringContaining('duplicate-name'),
  });
  const drifted = commit({
    '.claude/agents/b.md': markdown('b'),
    'agents/a.md': markdown('a', 'model: haiku'),
  });
  expect(drifted).toMatchObject({ status: 1, output: expect.stringContaining('not in step') });
  expect(box.git('.', 'rev-list', '--count', 'HEAD')).toBe('2');
});

test.runIf(hasTool('actionlint'))(
  'actionlint accepts the action, its steps and a workflow that uses it',
  () => {
    const { box, clone, exec } = outside();
    // actionlint reads an action's metadata but not its steps, so they are also checked as a workflow's.
    const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: 'string' }]));
    const workflow = {
      on: { workflow_call: { inputs } },
      jobs: { action: { 'runs-on': 'ubuntu-latest', steps: ACTION.runs.steps } },
    };
    box.write({ [join(clone, '.github/workflows/steps.yml')]: dump(workflow) });
    expect(exec(['actionlint'], { cwd: clone })).toMatchObject({ status: 0, output: '' });
  },
);

test("the action's steps annotate a broken agent", () => {
  const { clone, exec } = outside({ 'my agents/a.md': markdown('a', 'allowed-tools: Read') });
  const env = { GITHUB_ACTION_PATH: clone, PATHS: 'my agents\n', STRICT: 'false' };
  const [build, lint] = ACTION.runs.steps
    .slice(0, 2)
    .map(({ run }) => exec(['bash', '-eo', 'pipefail', '-c', run], { env }));
  expect([build.status, lint.status, lint.output]).toEqual([
    0,
    1,
    expect.stringMatching(/^::error file=my agents\/a\.md,line=4,col=1,/),
  ]);
});
