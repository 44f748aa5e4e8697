import { defineRule } from '../../model/rule.js';
import { agent, OPENCODE } from '../shared/examples.js';

export const rule = defineRule({
  id: 'stopped-by-neighbour',
  severity: 'error',
  effect: 'skips',
  summary: 'Another file stops the program from starting.',
  consequence: 'This file is correct, but it cannot load until that one is fixed.',
  example: () => ({
    wrong: { [OPENCODE]: agent(), '.opencode/agents/other.md': agent('steps: 0', { name: 'other' }) },
    right: { [OPENCODE]: agent() },
    flagged: '---',
  }),
});

/** A problem with a file as a whole stands at line 1, which is not named. */
export const stoppedByNeighbour = rule.message(({ path, line }: { path: string; line: number }) => ({
  cause: `${line > 1 ? `${path}:${line}` : path} stops the whole program`,
  remedy: 'Fix that file.',
}));
