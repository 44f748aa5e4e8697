import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { IS_WINDOWS } from '../model/platform.js';
import { disk } from './disk.js';

export function isInside(folder: string, path: string): boolean {
  const { length } = folder;
  return (path.length === length || path[length] === sep || folder.endsWith(sep)) && path.startsWith(folder);
}

/**
 * Resolves a path that comes from a person, an editor or a variable. Windows takes `c:\PROGRA~1` for
 * `C:\Program Files`, so there it is spelt as on the disk, and all other code can compare paths as text.
 */
export function resolveGiven(...parts: string[]): string {
  const path = resolve(...parts);
  return IS_WINDOWS ? spelledAsOnDisk(path) : path;
}

/** Unlike a real path, it keeps its links and its drive. */
function spelledAsOnDisk(path: string): string {
  const parent = dirname(path);
  if (parent === path) return path.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  const real = disk.realPath(path);
  if (real === path) return path;
  return join(spelledAsOnDisk(parent), (disk.kindAt(path) !== 'link' && basename(real)) || basename(path));
}

/** A path as people write it in a settings file, where `~/` is the home folder. */
export function resolveWritten(base: string, written: string, home: string): string {
  return resolveGiven(
    base,
    toPosix(written).replace(/^~(?=\/)/, () => home),
  );
}

/** A folder to create. cmd never expands `~`, and no shell does in `--out=~/x`. */
export function resolveOutput({ cwd, home }: { cwd: string; home: string }, given: string): string {
  return resolveWritten(cwd, given === '~' ? '~/' : given, home);
}

export function toPosix(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/');
}

export function posixRelative(from: string, to: string): string {
  const isBelow = to[from.length] === sep && to.startsWith(from);
  return toPosix(isBelow ? to.slice(from.length + 1) : relative(from, to)) || '.';
}

/** Relative to the working folder where it is inside it, as every report shows paths. */
export function displayPath(cwd: string, path: string): string {
  return isInside(cwd, path) ? posixRelative(cwd, path) : toPosix(path);
}

/** The folder and all above it, nearest first. */
export function ancestry(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestry(parent)];
}

/** The folder from which `ending`, a relative path with `/` between its parts, leads to `path`. */
export function withoutEnding(path: string, ending: string): string | undefined {
  return toPosix(path).endsWith(`/${ending}`) ? resolve(path.slice(0, -ending.length)) : undefined;
}
