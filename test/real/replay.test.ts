import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('the replay script runs cases through the real programs', () => {
  const cases = ['claude/closer-four-dashes', 'gemini/template-env', 'codex/effort-upper'];
  const output = execFileSync(process.execPath, ['scripts/run.mjs', 'replay', ...cases], {
    encoding: 'utf8',
  });
  expect(output).toBe('3 cases (0 with no agent to try), 3 agents tried, 0 disagreements\n');
});
