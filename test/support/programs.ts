import { resolve } from 'node:path';

export const RUNNABLE = ['claude', 'gemini', 'codex', 'copilot', 'opencode'];

/** Points subport at the pinned programs in test/clis, and so away from any on the PATH. */
export const PINNED = Object.fromEntries(
  RUNNABLE.map((id) => [`SUBPORT_${id.toUpperCase()}_BIN`, resolve('test/clis/node_modules/.bin', id)]),
);
