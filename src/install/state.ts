import { lstatSync, readlinkSync } from 'node:fs';
import { sha256 } from '../model/hash.js';
import { errorCode, readContent } from '../workspace/disk.js';
import { toPosix } from '../workspace/paths.js';
import type { LockEntry } from './lock-schema.js';

/** What is at a path: `sha256:…`, `link:…`, one of the two below, or undefined for nothing. */
export type State = string | undefined;

export const FOLDER = 'folder';
export const UNREADABLE = 'unreadable';

/** Line ends do not count, since git may change them on checkout. */
export function contentState(content: string | Buffer): string {
  if (typeof content === 'string')
    return `sha256:${sha256(content.includes('\r') ? content.replaceAll('\r\n', '\n') : content)}`;
  return `sha256:${sha256(Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'))}`;
}

export function linkState(target: string): string {
  return `link:${target}`;
}

export function linkTargetOf(state: State): string | undefined {
  return state?.startsWith('link:') ? state.slice('link:'.length) : undefined;
}

export function stateAt(path: string): State {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isSymbolicLink()) return linkState(toPosix(readlinkSync(path)));
    if (stats.isDirectory()) return FOLDER;
    const content = readContent(path);
    return 'text' in content ? contentState(content.bytes ?? content.text) : UNREADABLE;
  } catch (error) {
    return errorCode(error) === 'ENOTDIR' ? undefined : UNREADABLE;
  }
}

/** Whether this is what we wrote, with nobody's edits in it. */
export function isAsWritten(entry: LockEntry | undefined, actual: State): boolean {
  if (entry === undefined || actual === undefined) return false;
  if (actual === entry.state || actual === entry.previous) return true;
  // Where git cannot make a link, it checks out a file that holds the link's target.
  const target = linkTargetOf(entry.state);
  return target !== undefined && actual === contentState(target);
}
