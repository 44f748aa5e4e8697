import { sha256 } from '../model/hash.js';
import { withLfLineEnds } from '../model/text.js';
import { byCodeUnit, isFields, joined } from '../model/values.js';
import { type FileSystem, readContent } from '../workspace/file-system.js';
import { toPosix } from '../workspace/paths.js';
import type { ArtefactRecord } from './record.js';

/** What is in a slot: `sha256:…`, `link:…`, one of the two below, or undefined for nothing. */
export type State = string | undefined;

export const FOLDER = 'folder';
export const UNREADABLE = 'unreadable';

/** Line ends do not count, since git may change them on checkout. */
export function contentState(content: string | Buffer): string {
  const withLf =
    typeof content === 'string'
      ? withLfLineEnds(content)
      : Buffer.from(withLfLineEnds(content.toString('latin1')), 'latin1');
  return joined('sha256:', sha256(withLf));
}

export function valueState(value: unknown): string {
  return contentState(sortedJson(value));
}

/** Layout and the order of keys do not count, since a program may save its settings in its own way. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) => {
    if (typeof inner === 'bigint') return String(inner);
    return isFields(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => byCodeUnit(a, b)))
      : inner;
  });
}

export function linkState(target: string): string {
  return `link:${target}`;
}

export function linkTargetOf(state: State): string | undefined {
  return state?.startsWith('link:') ? state.slice('link:'.length) : undefined;
}

export function linkTargetAt(fs: FileSystem, path: string): string | undefined {
  return fs.kindAt(path) === 'link' ? toPosix(fs.readLink(path)) : undefined;
}

export function stateAt(fs: FileSystem, path: string): State {
  const kind = fs.kindAt(path);
  if (kind === undefined) return undefined;
  if (kind === 'link') return linkState(toPosix(fs.readLink(path)));
  if (kind === 'folder') return FOLDER;
  const content = readContent(fs, path);
  return 'text' in content ? contentState(content.bytes ?? content.text) : UNREADABLE;
}

/** Where git cannot make a link, it checks out a file that holds the link's target. */
export function isLinkPlaceholder({ state }: ArtefactRecord, actual: State): boolean {
  const target = linkTargetOf(state);
  return target !== undefined && actual === contentState(target);
}

/** Whether this is what we wrote, with nobody's edits in it. */
export function isAsWritten(record: ArtefactRecord | undefined, actual: State): boolean {
  if (record === undefined || actual === undefined) return false;
  return actual === record.state || actual === record.previous || isLinkPlaceholder(record, actual);
}
