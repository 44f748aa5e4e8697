import { defineRule } from '../../model/rule.js';
import { agent, CLAUDE } from '../shared/examples.js';

export const rule = defineRule({
  id: 'fix-not-saved',
  severity: 'error',
  summary: '`--fix` could not write to the file.',
  consequence:
    'The file stays as it was, and the other files are still fixed. While `subport.lock` or `subport-pack.json` cannot be read, that holds for every file that it may list.',
  example: () => ({
    flags: ['--fix'],
    wrong: { [CLAUDE]: { readOnly: agent('max_turns: 5') } },
    right: { [CLAUDE]: agent('max_turns: 5') },
    flagged: '---',
  }),
});

export const readOnlyFile = rule.message(() => ({
  message: 'subport did not fix this file, because it is read-only.',
  remedy: 'Make it writable, and run `--fix` again.',
}));

export const changedMeanwhile = rule.message(() => ({
  message: 'subport did not fix this file, because it changed while it was being checked.',
  remedy: 'Run `--fix` again.',
}));

/** `reason` is the operating system's. */
export const writeFailed = rule.message(({ reason }: { reason: string }) => ({
  message: `subport could not save its fixes to this file (${reason}).`,
  remedy: 'Check that you may write to it, and run `--fix` again.',
}));

/** `reason` names the record that cannot be read, and says how to restore it. */
export const mayBeGenerated = rule.message(({ reason }: { reason: string }) => ({
  message: 'subport did not fix this file, because it cannot tell whether it generated it.',
  remedy: reason,
}));
