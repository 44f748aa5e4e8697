import { isUtf8 } from 'node:buffer';
import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  rmdirSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { MAX_FILE_BYTES } from '../model/limits.js';
import { errorMessage } from '../model/words.js';
import type { FileKind, FileSystem } from './file-system.js';

export const disk: FileSystem = {
  kindAt(path) {
    const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
    return stats && kindOf(stats);
  },
  list: (folder) =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => ({ name: entry.name, kind: kindOf(entry) })),
  read,
  readLink: (path) => readlinkSync(path),
  realPath,
};

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** "permission denied", without the system call and the absolute path that Node adds. */
export function systemReason(error: unknown): string {
  return /^E[A-Z]+: ([^,]+)/.exec(errorMessage(error))?.[1] ?? errorMessage(error);
}

export function tooLargeError(): Error {
  return Object.assign(new Error('EFBIG: file too large'), { code: 'EFBIG' });
}

export function removeIfEmpty(folder: string): void {
  attempt(() => rmdirSync(folder));
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function kindOf(entry: Stats | Dirent): FileKind {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

function realPath(path: string): string {
  const parent = dirname(path);
  return (
    attempt(() => realpathSync.native(path)) ??
    (parent === path ? path : join(realPath(parent), basename(path)))
  );
}

function read(path: string, maxBytes = MAX_FILE_BYTES): string | Buffer {
  // Without O_NONBLOCK, opening a named pipe waits for a writer forever.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    // People link settings to the null device to turn them off, and sandboxes mount it over them.
    if (stats.isCharacterDevice() && stats.rdev === attempt(() => statSync('/dev/null').rdev)) return '';
    if (!stats.isFile()) throw Object.assign(new Error('EFTYPE: not a file'), { code: 'EFTYPE' });
    if (stats.size > maxBytes) throw tooLargeError();
    const bytes = readBytes(descriptor, stats.size);
    return isUtf8(bytes) ? bytes.toString() : Buffer.from(bytes);
  } finally {
    closeSync(descriptor);
  }
}

/** Nearly every file fits, and reading into one buffer is quicker than `readFileSync`. */
const sharedBuffer = Buffer.allocUnsafeSlow(65_536);

/** Valid until the next read. It stops at `size`: the files under /proc claim to be empty, and some never end. */
function readBytes(descriptor: number, size: number): Buffer {
  const buffer = size <= sharedBuffer.length ? sharedBuffer : Buffer.allocUnsafe(size);
  let length = 0;
  while (length < size) {
    const count = readSync(descriptor, buffer, length, size - length, length);
    if (count === 0) break;
    length += count;
  }
  return buffer.subarray(0, length);
}

const START_BYTES = 2048;

/** The text of a regular file's first bytes, at half the cost of `read`. Empty if it cannot be read. */
export function readStart(path: string): string {
  const descriptor = attempt(() => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
  if (descriptor === undefined) return '';
  const length = attempt(() => readSync(descriptor, sharedBuffer, 0, START_BYTES, 0));
  closeSync(descriptor);
  return sharedBuffer.toString('utf8', 0, length ?? 0);
}

/** Tells apart files that have several hard links, and is undefined for any other. Only the disk has such links. */
export function hardLinkId(path: string): string | undefined {
  const stats = attempt(() => statSync(path));
  return stats && stats.nlink > 1 ? `${stats.dev}:${stats.ino}` : undefined;
}
