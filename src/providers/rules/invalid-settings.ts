import { causeOf, defineRule, type Problem } from '../../model/rule.js';
import type { JsonMistake } from '../../syntax/json-document.js';
import { texts } from '../shared/examples.js';
import { TEXT_REMEDIES } from './invalid-encoding.js';

export const rule = defineRule({
  id: 'invalid-settings',
  severity: 'error',
  effect: 'skips',
  summary: 'A settings file does not parse, and the program ignores it.',
  consequence:
    'None of its settings apply, so an agent has the tools that the file was meant to deny. If it records the installed plugins, their agents may be missing.',
  example: () => ({
    ...texts(
      '.claude/settings.json',
      '{"permissions": {"deny": ["Bash",]}}\n',
      '{"permissions": {"deny": ["Bash"]}}\n',
    ),
    flagged: ',',
  }),
});

export const ignoredSettings = rule.message(({ problem }: { problem: Problem }, program) => {
  const { cause, remedy } = causeOf(problem, program);
  return {
    message: `${program} ignores this file, so none of its settings or limits apply: ${cause}.`,
    remedy,
  };
});

export const brokenPluginRecord = rule.message(({ problem }: { problem: Problem }, program) => {
  const { cause, remedy } = causeOf(problem, program);
  return {
    message: `${program} cannot tell from this which plugins to load, so their agents may be missing, or on when they should be off: ${cause}.`,
    remedy,
  };
});

// Why a settings file or a manifest cannot be read. Each is reported inside a message that says what follows.

const REMEDIES: Record<JsonMistake, string> = {
  ...TEXT_REMEDIES,
  comment: 'Remove the comment.',
  'trailing-comma': 'Remove the comma.',
  'single-quotes': 'Use double quotes.',
  backslash: 'Double each backslash in this text.',
  empty: 'Write `{}` in it, or delete it.',
  other: 'Correct the syntax at this place.',
};

export const invalidJson = rule.message(({ reason, mistake }: { reason: string; mistake: JsonMistake }) => ({
  cause: `this is not valid JSON (${reason})`,
  remedy: REMEDIES[mistake],
}));

export const byteOrderMark = rule.message(() => ({
  cause: 'it starts with a byte order mark',
  remedy: 'Save it as UTF-8 without one.',
}));

export const notAnObject = rule.message(() => ({
  cause: 'it does not hold an object',
  remedy: 'Put the settings between `{` and `}`.',
}));
