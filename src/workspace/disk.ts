import { isUtf8 } from 'node:buffer';
import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  rmdirSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { MAX_FILE_BYTES } from '../model/limits.js';
import { once } from '../model/values.js';
import { reasonOf } from '../model/words.js';
import type { Fault } from '../providers/shared/document.js';
import { isInside } from './paths.js';

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** "permission denied", without the system call and the absolute path that Node adds. */
export function systemReason(error: unknown): string {
  return /^E[A-Z]+: ([^,]+)/.exec(reasonOf(error))?.[1] ?? reasonOf(error);
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const statOf = (path: string): Stats | undefined =>
  attempt(() => statSync(path, { throwIfNoEntry: false }));
export const linkStatOf = (path: string): Stats | undefined =>
  attempt(() => lstatSync(path, { throwIfNoEntry: false }));
export const namesIn = (folder: string): string[] =>
  (statOf(folder) && attempt(() => readdirSync(folder).sort())) ?? [];

export function removeIfEmpty(folder: string): void {
  attempt(() => rmdirSync(folder));
}

/** The path with every link resolved, as far as it exists. */
export function realPath(path: string): string {
  const parent = dirname(path);
  return (
    attempt(() => realpathSync.native(path)) ??
    (parent === path ? path : join(realPath(parent), basename(path)))
  );
}

export interface Content {
  text: string;
  /** Present only when they are not UTF-8, so that `text` is not a faithful copy. */
  bytes?: Buffer;
}

export function fault(rule: Fault['rule'], cause: string, remedy: string): Fault {
  return { rule, offset: 0, cause, remedy };
}

export const NOT_A_FILE = fault(
  'unreadable-file',
  'it is a pipe, socket or device, not a file',
  'Remove it.',
);
export const OUTSIDE_SOURCE = fault(
  'link-not-followed',
  'it leads outside the source',
  'Put the file itself in the source.',
);

export function unreadable(error: unknown): Fault {
  return fault(
    'unreadable-file',
    `it cannot be read (${systemReason(error)})`,
    'Check that it exists and that you may read it.',
  );
}

/** Shared by all reads, since allocating a buffer for each small file costs as much as reading it. */
const readBuffer = once(() => Buffer.allocUnsafe(MAX_FILE_BYTES));

function fill(descriptor: number, size: number): number {
  let filled = 0;
  for (let read = -1; read !== 0 && filled < size; filled += read)
    read = readSync(descriptor, readBuffer(), filled, size - filled, null);
  return filled;
}

/** `confineTo` is a real path that no link may lead out of. */
export function readContent(path: string, confineTo?: string): Content | Fault {
  if (confineTo !== undefined && !isInside(confineTo, realPath(path))) return OUTSIDE_SOURCE;
  let descriptor: number | undefined;
  try {
    // Without O_NONBLOCK, opening a named pipe waits for a writer forever.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return NOT_A_FILE;
    if (stats.size > MAX_FILE_BYTES) {
      return fault(
        'limit-exceeded',
        'it is larger than 8 MiB, the most that subport reads',
        'Move reference text to a file of its own.',
      );
    }
    const bytes = readBuffer().subarray(0, fill(descriptor, stats.size));
    const text = bytes.toString();
    return { text, bytes: text.includes('\ufffd') && !isUtf8(bytes) ? Buffer.from(bytes) : undefined };
  } catch (error) {
    return unreadable(error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** For optional files, such as settings. */
export function readText(path: string, confineTo?: string): string | undefined {
  const content = statOf(path) && readContent(path, confineTo);
  return content && 'text' in content ? content.text : undefined;
}
