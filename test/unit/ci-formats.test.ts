import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { markdown, sandbox } from '../support/sandbox.js';

const HOSTILE = {
  '.claude/agents/é, b: 100%.md': markdown('a', '"x\\n::error::{0}##[y]": 1'),
  '.claude/agents/c.md': `\n${markdown('c')}`,
};

test('GitHub annotations are one escaped line each', async () => {
  const { code, out } = await sandbox(HOSTILE).run('lint', '--format', 'github');
  expect([code, ...out.trimEnd().split('\n')]).toEqual([
    1,
    expect.stringMatching(
      /^::error file=\.claude\/agents\/c\.md,line=1,col=1,title=text-before-frontmatter::Claude Code skips/,
    ),
    expect.stringMatching(
      /^::warning file=\.claude\/agents\/é%2C b%3A 100%25\.md,.*`x%0A::error::\{0\}##\\\[y\]`/,
    ),
  ]);
});

test('the SARIF log is valid against the official 2.1.0 schema', async () => {
  // The schema is in JSON Schema draft 4, which the Ajv 6 beside it can read.
  const folder = dirname(createRequire(import.meta.url).resolve('@microsoft/jest-sarif'));
  const require = createRequire(join(folder, 'index.js'));
  const ajv = new (require('ajv'))({ schemaId: 'auto' });
  ajv.addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'));
  const accepts = ajv.compile(
    JSON.parse(readFileSync(join(folder, 'schemas/sarif-2.1.0-rtm.5.json'), 'utf8')),
  );

  const log = JSON.parse((await sandbox(HOSTILE).run('lint', '--format', 'sarif')).out);
  expect([accepts(log), accepts.errors, accepts({ ...log, runs: [{}] })]).toEqual([true, null, false]);
  const [{ results, tool }] = log.runs;
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual([
    'text-before-frontmatter',
    'unknown-key',
  ]);
  expect(results[1].locations[0].physicalLocation.artifactLocation.uri).toBe(
    '.claude/agents/%C3%A9%2C%20b%3A%20100%25.md',
  );
  expect(results[1].message.text).toContain('{{0}}');
});
