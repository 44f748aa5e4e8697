import type { Context } from './context.js';
import { isForbidden, isUnlimited, type Permission, permissionFor } from './limits.js';
import { allowsPath, deniesPath } from './path-patterns.js';
import { isGitHead, isProtected } from './protected-paths.js';
import { followLinks, lstatIfExists, possibleTargets } from './real-paths.js';
import { quote, quoteAll, refuse } from './refusal.js';
import { checkWindowsPath, IS_WINDOWS } from './windows-paths.js';
import { couldReplaceNode } from './windows-shell.js';

export const READ_TOOLS = ['read', 'list', 'glob', 'grep'];
export const WRITE_TOOLS = ['edit', 'write', 'notebook-edit'];

const MAX_PATH_LENGTH = 4096;

export function writePermission(tool: string, { limits }: Context): Permission {
  // A denial of editing holds for an agent that only inherits the tool for notebooks.
  const isInherited = tool === 'notebook-edit' && limits.allow === 'all' && limits.deny.includes('edit');
  return permissionFor(limits, isInherited ? 'edit' : tool, ['edit', 'write']);
}

/** The right to read includes listing and searching, and finding files includes listing them. */
export function readPermission(tool: string, { limits }: Context): Permission {
  const findsNames = tool === 'list' || tool === 'glob';
  const own = permissionFor(limits, tool, findsNames ? READ_TOOLS : ['read']);
  // A search must not show what reading may not.
  const { allow } = permissionFor(limits, 'read');
  return own.allow === 'all' && !findsNames && allow.length > 0 ? { ...own, allow } : own;
}

export function isPermitted(realPath: string, { allow, deny }: Permission, context: Context): boolean {
  return (
    (allow === 'all' || allow.some((pattern) => allowsPath(pattern, realPath, context))) &&
    !deny.some((pattern) => deniesPath(pattern, realPath, context))
  );
}

export function checkWrite(path: string, tool: string, context: Context): void {
  const permission = writePermission(tool, context);
  if (isForbidden(permission))
    refuse('It may not create, change or delete files. Describe the change in your answer instead.');
  const targets = checkPath(path, 'change', permission, context);
  if (isProtected(path, context.cwd, context))
    refuse(`${quote(path)} controls agents, hooks or git, so it may not be changed. Ask the user to do it.`);
  if (targets.some(isGitHead) && hasLimitedShell(context))
    refuse(`${quote(path)} could make git take its folder for a repository. Give the file another name.`);
  const workingFolders = (): string[] => [context.root, context.cwd].map(followLinks);
  if (IS_WINDOWS && targets.some((target) => couldReplaceNode(target, workingFolders())))
    refuse(
      `cmd would run ${quote(path)} in place of Node, which starts the guard. Give the file another name.`,
    );
  const hasOtherNames = (target: string): boolean => {
    const status = lstatIfExists(target);
    return status?.isFile() === true && status.nlink > 1;
  };
  if (!isUnlimited(permission) && targets.some(hasOtherNames))
    refuse(`${quote(path)} is a hard link, so changing it would change a file somewhere else.`);
}

function hasLimitedShell({ limits }: Context): boolean {
  const shell = permissionFor(limits, 'shell');
  return !isUnlimited(shell) && !isForbidden(shell);
}

export function checkRead(path: string, tool: string, context: Context): void {
  const permission = readPermission(tool, context);
  if (isForbidden(permission)) refuse('It may not read or search files in this way.');
  if (isUnlimited(permission)) return;
  const targets = checkPath(path, 'read', permission, context);
  if (
    tool === 'grep' &&
    permission.deny.length > 0 &&
    targets.some((target) => lstatIfExists(target)?.isDirectory())
  )
    refuse(
      `A search of a folder could show ${quoteAll(permission.deny)}, which it may not read. Name the files.`,
    );
}

function checkPath(path: string, verb: string, permission: Permission, context: Context): string[] {
  // Some programs trim a path or expand `~`, and would then open another file than the one checked.
  if (path.length > MAX_PATH_LENGTH || /^$|^[~\s]|\s$|[\0-\x1f\x7f-\x9f]/.test(path))
    refuse(
      `The path ${quote(path)} cannot be checked. Write it in full, with no \`~\` and no space around it.`,
    );
  if (IS_WINDOWS) checkWindowsPath(path, context.cwd);
  const targets = possibleTargets(path, context.cwd);
  if (targets.every((target) => isPermitted(target, permission, context))) return targets;
  const only = permission.allow === 'all' ? '' : ` only ${quoteAll(permission.allow)}`;
  const never = permission.deny.length === 0 ? '' : ` anything but ${quoteAll(permission.deny)}`;
  refuse(
    `It may ${verb}${only}${only && never && ', and there'}${never}. With links resolved, ${quote(path)} is outside that.`,
  );
}
