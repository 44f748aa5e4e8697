import { posix, resolve } from 'node:path';
import { UsageError } from '../../model/usage-error.js';
import type { Destination } from '../../plan/destination.js';
import type { SourceConfig } from '../../workspace/config-schema.js';
import { posixRelative, resolveGiven, resolveWritten, toPosix } from '../../workspace/paths.js';

export type SourceLocation = Pick<SourceConfig, 'path' | 'git' | 'ref' | 'subfolder'>;

/** As git has it: a scheme, or a colon before the first slash. One letter before the colon is a Windows drive. */
const REMOTE = /^[a-z][a-z\d+]+:\/\/|^(?:[^/\\:@]+@)?(?:\[[^\]/]+\]|[\w.-]{2,}|(?<=@)\w):(?!:)/i;

/** Reads a source as typed: a path, or a git URL with an optional `#ref`, `#ref:subfolder` or `#:subfolder`. */
export function parseSource(typed: string, destination: Destination): SourceLocation {
  const { host, root, scope } = destination;
  const recorded = (path: string): string =>
    scope === 'user'
      ? toPosix(resolveGiven(host.cwd, path))
      : posixRelative(root, resolveGiven(host.cwd, path));
  const [, base = '', ref, subfolder] = /^([^#]*)(?:#([^:]*)(?::(.*))?)?$/s.exec(toPosix(typed)) ?? [];
  const url = base.replace(/^git\+/, '');
  const exists = destination.fs.kindAt(resolve(host.cwd, typed)) !== undefined;
  const isRemote = REMOTE.test(url) && !exists;
  const namesRevision = typed.includes('#') && !exists;
  if (url.startsWith('github:') && !exists) return onGitHub(url, ref, subfolder);
  if (!isRemote && !namesRevision && !/[^/]\.git\/?$/.test(url)) return { path: recorded(typed) };
  if (/^https?:\/\/[^/]*@/.test(url)) {
    throw new UsageError(
      "The URL holds credentials, and would be saved in subport.yaml. Leave them to git's credential helper.",
    );
  }
  return {
    git: isRemote ? url : asLocal(recorded(url)),
    ref: ref || undefined,
    subfolder: subfolder || undefined,
  };
}

/** The same, but a folder that the config already lists keeps its spelling there, such as another letter case. */
export function parseSourceAmong(
  known: readonly SourceLocation[],
  typed: string,
  destination: Destination,
): SourceLocation {
  const location = parseSource(typed, destination);
  if (location.path === undefined || known.some((source) => sourceId(source) === sourceId(location)))
    return location;
  const wanted = localPath(location.path, destination);
  const same = known.find(({ path }) => path !== undefined && localPath(path, destination) === wanted);
  return same ? { path: same.path } : location;
}

const GITHUB = /^github:([\w-]+)\/([\w.-]+?)(?:\.git)?(?:\/(.*))?$/s;

/** `github:owner/repo`, with a subfolder after the name or after the ref. The config gets the whole URL. */
function onGitHub(shorthand: string, ref?: string, subfolder?: string): SourceLocation {
  const [, owner, repository, below] = GITHUB.exec(shorthand) ?? [];
  if (owner === undefined || (below && subfolder))
    throw new UsageError(
      `${shorthand} names no repository. Write \`github:owner/repo\`, with an optional \`/subfolder\` and \`#ref\`.`,
    );
  return {
    git: `https://github.com/${owner}/${repository}.git`,
    ref: ref || undefined,
    subfolder: below || subfolder || undefined,
  };
}

/** A path that looks like a remote has to start with `./`, for us as for git. */
function asLocal(path: string): string {
  return REMOTE.test(path) ? `./${path}` : path;
}

/** The same source keeps its identity when its ref moves. */
export function sourceId({ path, git, subfolder }: SourceLocation): string {
  const tidy = (written: string): string => posix.normalize(written).replace(/(?<=.)\/$/, '');
  if (git === undefined) return tidy(path ?? '');
  return subfolder ? `${git}#:${tidy(subfolder)}` : git;
}

export function localPath(written: string, { root, host }: Destination): string {
  return resolveWritten(root, written, host.home);
}

export function fetchUrl(git: string, destination: Destination): string {
  // Someone may have written the short form into the config.
  if (GITHUB.exec(git)?.[3] === undefined && GITHUB.test(git)) return onGitHub(git).git ?? git;
  return REMOTE.test(git) ? git : localPath(git, destination);
}
