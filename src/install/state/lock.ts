import { join } from 'node:path';
import { causeOf } from '../../model/rule.js';
import { withoutBom } from '../../model/text.js';
import { UsageError } from '../../model/usage-error.js';
import { byCodeUnit } from '../../model/values.js';
import { errorMessage } from '../../model/words.js';
import type { Destination } from '../../plan/destination.js';
import { type ArtefactRecord, isShared, recordKey } from '../../plan/record.js';
import { linkTargetOf } from '../../plan/state.js';
import { providerFor } from '../../providers/registry.js';
import { badValue, describeBadValue, validate } from '../../providers/shared/schema-issues.js';
import { errorCode } from '../../workspace/disk.js';
import { type FileSystem, whyUnreadable } from '../../workspace/file-system.js';
import { type Lock, lockSchema } from './lock-schema.js';
import { mergeLocks, sidesOfConflict } from './merge-conflict.js';

export interface StoredLock extends Lock {
  /** The file holds git's conflict markers, and this is the union of its two sides. */
  isConflicted?: true;
}

export function lockPath({ root }: Destination): string {
  return join(root, 'subport.lock');
}

/** A lock grows with the number of agents, so the limit on an agent file's size would be too low for it. */
const MAX_LOCK_MIB = 256;

/** Undefined if there is none. */
export function lockText(fs: FileSystem, path: string, shown = path): string | undefined {
  if (!fs.kindAt(path)) return undefined;
  try {
    return withoutBom(fs.read(path, MAX_LOCK_MIB * 1024 * 1024).toString());
  } catch (error) {
    const cause =
      errorCode(error) === 'EFBIG'
        ? `it is larger than ${MAX_LOCK_MIB} MiB`
        : causeOf(whyUnreadable(fs, path, error), 'subport').cause;
    throw damagedLock(shown, `${cause}.`);
  }
}

function damagedLock(shown: string, problem: string): UsageError {
  return new UsageError(
    `${shown}: ${problem} Restore it from git, or delete it: files that match their sources are taken over again.`,
  );
}

const CHARACTERS_PER_ENTRY = 200;

export function readLock(path: string, destination: Destination): StoredLock {
  const shown = destination.show(path);
  const text = lockText(destination.fs, path, shown);
  if (text === undefined) return { pins: [], entries: [] };
  // The lock is parsed before any file is counted, and a large one says that there will be many.
  destination.host.onFilesFound?.(text.length / CHARACTERS_PER_ENTRY);
  const sides = sidesOfConflict(text);
  if (!sides) return parseLock(text, shown);
  return { ...mergeLocks(parseLock(sides.ours, shown), parseLock(sides.theirs, shown)), isConflicted: true };
}

function parseLock(text: string, shown: string): Lock {
  const refuse = (problem: string): UsageError => damagedLock(shown, problem);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw refuse(`it cannot be read as JSON (${errorMessage(error)}).`);
  }
  const [issue] = validate(lockSchema(), data).issues;
  if (issue) {
    const { cause, remedy } = describeBadValue(badValue(issue, data, 'subport does not write that.'));
    throw refuse(`${cause}. ${remedy}`);
  }
  // The schema changes nothing, and its copy of a large lock takes twice the memory.
  const lock = data as Lock;
  const misfit = lock.entries.findIndex((entry) => !fitsItsPlace(entry));
  if (misfit !== -1) throw refuse(`\`entries[${misfit}]\` has a name or state that does not fit its place.`);
  shareEqualValues(lock.entries);
  return lock;
}

/** A guarded agent has five entries, which repeat its name and those of the files that all agents share. */
function shareEqualValues(entries: readonly ArtefactRecord[]): void {
  const [texts, lists] = [new Map<string, string>(), new Map<string, string[]>()];
  const shared = <T>(known: Map<string, T>, key: string, value: T): T => {
    if (!known.has(key)) known.set(key, value);
    return known.get(key) ?? value;
  };
  for (const entry of entries) {
    for (const key of ['name', 'item', 'source', 'file', 'state'] as const) {
      const text = entry[key];
      if (text !== undefined) entry[key] = shared(texts, text, text);
    }
    for (const key of ['agents', 'keys'] as const) {
      const list = entry[key];
      if (list !== undefined) entry[key] = shared(lists, JSON.stringify(list), list);
    }
  }
}

function fitsItsPlace(entry: ArtefactRecord): boolean {
  const { provider, place, name, keys, state } = entry;
  const { extension, locations = {} } = providerFor(provider).layout;
  const isLink = linkTargetOf(state) !== undefined;
  if (place === 'folder-link') return name === '' && isLink && !keys;
  if (!isShared(entry)) return /^[^./][^/]*$/.test(name) && name.endsWith(extension) && !keys;
  if (!Object.hasOwn(locations, place) || isLink) return false;
  return locations[place]?.format === 'folder' ? name !== '' && !keys : name === '' && keys !== undefined;
}

/**
 * One entry a line, in a fixed order. git takes changes to neighbouring lines for a conflict,
 * so a blank line keeps two people's changes apart.
 */
export function formatLock({ linksRefused, pins, entries }: Lock): string {
  const list = (lines: string[]): string =>
    lines.length === 0 ? '[]' : `[\n    ${lines.sort(byCodeUnit).join(',\n\n    ')}\n  ]`;
  const pinLines = pins.map(({ source, ref, commit, approved }) =>
    JSON.stringify({ source, ref, commit, approved }),
  );
  const version = entries.some(isShared) ? 2 : 1;
  const refused = linksRefused ? '  "linksRefused": true,\n' : '';
  return `{\n  "version": ${version},\n${refused}  "pins": ${list(pinLines)},\n  "entries": ${list(entries.map(formatEntry))}\n}\n`;
}

/** Whether two locks say the same, whatever their order. */
export function isSameLock(a: Lock, b: Lock): boolean {
  const withoutEntries = (lock: Lock): string => formatLock({ ...lock, entries: [] });
  if (a.entries.length !== b.entries.length || withoutEntries(a) !== withoutEntries(b)) return false;
  const keyOf = (entry: ArtefactRecord): string => recordKey(entry) + (entry.folder ?? '');
  const others = new Map(b.entries.map((entry) => [keyOf(entry), entry]));
  return a.entries.every((entry) => {
    const other = others.get(keyOf(entry));
    return other !== undefined && isSameEntry(entry, other);
  });
}

export function isSameEntry(a: ArtefactRecord, b: ArtefactRecord): boolean {
  return formatEntry(a) === formatEntry(b);
}

function formatEntry(entry: ArtefactRecord): string {
  const { provider, place, name, keys, item, folder, agents, source, file } = entry;
  const { state, previous, adopted, created } = entry;
  return JSON.stringify({
    provider,
    place,
    name,
    keys,
    item,
    folder,
    agents,
    source,
    file,
    state,
    previous,
    adopted,
    created,
  });
}
