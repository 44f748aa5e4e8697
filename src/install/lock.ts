import { readFileSync } from 'node:fs';
import { UsageError } from '../model/usage-error.js';
import { byCodeUnit } from '../model/values.js';
import { reasonOf } from '../model/words.js';
import { explainIssue } from '../providers/shared/schema-issues.js';
import { statOf } from '../workspace/disk.js';
import { LOCK_VERSION, type Lock, type LockEntry, lockSchema } from './lock-schema.js';

export type Slot = Pick<LockEntry, 'provider' | 'place' | 'name'>;

export function slotKey({ provider, place, name }: Slot): string {
  return `${provider}/${place}/${name}`;
}

export function readLock(path: string, shown: string): Lock {
  if (!statOf(path)?.isFile()) return { version: LOCK_VERSION, pins: [], entries: [] };
  const refuse = (problem: string): UsageError =>
    new UsageError(
      `${shown}: ${problem} Restore it from git, or delete it: files that match their sources are taken over again.`,
    );
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw refuse(`it cannot be read as JSON (${reasonOf(error)}).`);
  }
  const result = lockSchema().safeParse(data);
  const [issue] = result.error?.issues ?? [];
  if (issue) {
    const { cause, remedy } = explainIssue(issue, data, 'subport does not write that.');
    throw refuse(`${cause}. ${remedy}`);
  }
  const lock = result.data as Lock;
  const misfit = lock.entries.findIndex(({ place, name, state }) =>
    place === 'folder-link' ? name !== '' || !state.startsWith('link:') : name === '',
  );
  if (misfit !== -1) throw refuse(`\`entries[${misfit}]\` has a name or state that does not fit its place.`);
  return lock;
}

/** One entry a line, in a fixed order, so that two people's changes merge. */
export function formatLock({ version, linksRefused, pins, entries }: Lock): string {
  const list = (lines: string[]): string =>
    lines.length === 0 ? '[]' : `[\n    ${lines.sort(byCodeUnit).join(',\n    ')}\n  ]`;
  const pinLines = pins.map(({ source, ref, commit, approved }) =>
    JSON.stringify({ source, ref, commit, approved }),
  );
  const entryLines = entries.map(
    ({ provider, place, name, folder, agents, source, file, state, previous, adopted }) =>
      JSON.stringify({ provider, place, name, folder, agents, source, file, state, previous, adopted }),
  );
  const refused = linksRefused ? '  "linksRefused": true,\n' : '';
  return `{\n  "version": ${version},\n${refused}  "pins": ${list(pinLines)},\n  "entries": ${list(entryLines)}\n}\n`;
}
