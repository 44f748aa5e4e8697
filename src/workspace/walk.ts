import { type Dirent, readdirSync } from 'node:fs';
import { sep } from 'node:path';
import { MAX_AGENT_FILES, MAX_DEPTH } from '../model/limits.js';
import { UsageError } from '../model/usage-error.js';
import { byCodeUnit } from '../model/values.js';
import type { Fault } from '../providers/shared/document.js';
import { fault, linkStatOf, NOT_A_FILE, OUTSIDE_SOURCE, realPath, statOf, unreadable } from './disk.js';
import { isInside } from './paths.js';

export interface Entry {
  path: string;
  /** Below the walked folder, with `/` between its parts. */
  relative: string;
  linked: boolean;
  isFolder?: boolean;
  fault?: Fault;
}

export interface WalkOptions {
  /** A real path that no link may lead out of. */
  confineTo?: string;
  enters?(folder: string): boolean;
}

export const DANGLING = fault(
  'broken-link',
  'it is a link that leads nowhere',
  'Restore its target, or delete the link.',
);
const LOOP = fault('ignored-file', 'it is a link back to a folder that holds it', 'Delete the link.');
const TOO_DEEP = fault(
  'limit-exceeded',
  `it lies over ${MAX_DEPTH} folders deep, where subport stops`,
  'Move it up.',
);
/** Enough for every provider to link to one folder, and too few for links to multiply the work. */
const MOST_VISITS = 8;

/** Every file below `root` in a stable order, through links. What cannot be entered comes back with a fault. */
export function walk(root: string, { confineTo, enters }: WalkOptions = {}): Entry[] {
  const entries: Entry[] = [];
  const visits = new Map<string, number>();
  let agentFiles = 0;

  const visit = (folder: Entry, real: string, above: readonly string[]): void => {
    visits.set(real, (visits.get(real) ?? 0) + 1);
    if (folder.linked && (visits.get(real) ?? 0) > MOST_VISITS) return;
    const children = barrier(real, above, confineTo) ?? childrenOf(folder.path);
    if ('rule' in children) {
      entries.push({ ...folder, isFolder: true, fault: children });
      return;
    }
    for (const child of children.sort((a, b) => byCodeUnit(a.name, b.name))) {
      const path = folder.path + sep + child.name;
      const linked = child.isSymbolicLink();
      const entry = {
        path,
        relative: folder.relative === '' ? child.name : `${folder.relative}/${child.name}`,
        linked,
      };
      const kind = linked ? statOf(path) : child;
      if (!kind?.isDirectory())
        entries.push(kind?.isFile() ? entry : { ...entry, fault: kind ? NOT_A_FILE : DANGLING });
      else if (enters?.(path) ?? true)
        visit(entry, linked ? realPath(path) : real + sep + child.name, [...above, real]);
      if (/\.(?:md|toml)$/.test(child.name) && ++agentFiles > MAX_AGENT_FILES) {
        throw new UsageError(
          `${root} holds over ${MAX_AGENT_FILES} agent files, the most that subport reads. Name a smaller folder.`,
        );
      }
    }
  };
  visit({ path: root, relative: '', linked: false }, realPath(root), []);
  return entries;
}

function barrier(real: string, above: readonly string[], confineTo: string | undefined): Fault | undefined {
  if (confineTo !== undefined && !isInside(confineTo, real)) return OUTSIDE_SOURCE;
  if (above.includes(real)) return LOOP;
  return above.length > MAX_DEPTH ? TOO_DEEP : undefined;
}

function childrenOf(folder: string): Dirent[] | Fault {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    return unreadable(error);
  }
}

/** The entry for one path, or undefined if nothing is there. */
export function entryAt(path: string, relative: string): Entry | undefined {
  const own = linkStatOf(path);
  if (!own) return undefined;
  const linked = own.isSymbolicLink();
  const kind = linked ? statOf(path) : own;
  return { path, relative, linked, isFolder: kind?.isDirectory(), fault: kind ? undefined : DANGLING };
}
