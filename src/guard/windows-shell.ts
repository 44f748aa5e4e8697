// On Windows a hook is not told whether PowerShell, cmd or Git Bash will run a command. So the guard takes only
// the part of the POSIX grammar that all three read alike.
import { readdirSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import { commandsByName, type ReadCommand } from './read-commands.js';
import { quote, refuse } from './refusal.js';
import type { Word } from './shell-syntax.js';

/** `\p{L}` would slow every start. The ranges leave out the dashes, quotes and spaces that PowerShell knows. */
const LETTER = String.raw`\w\u00c0-\u167f\u3040-\ud7ff`;
const PLAIN = new RegExp(`^(?!~)[${LETTER}./:=+*?~-]+$`);
/** PowerShell takes curly quotes for quotes. A backslash before another, or before the end, is an escape somewhere. */
const DOUBLE_QUOTED = /^"(?:[^"$`%!\\\u2018-\u201f\0-\x1f]|\\(?![\\"]))+"$/;
/** cmd does not treat single quotes as quotes, so they may hold only text that needs none. */
const SINGLE_QUOTED = new RegExp(`^'[${LETTER}./:+*?~-]+'$`);
const TOKEN = /(?:"[^"]*"|[^ "])+|"/g;
const STARTABLE = /\.(?:exe|com|cmd|bat|ps1|vb[se]|jse?|ws[fh])$/i;
const SEPARATORS = ['|', '&&', '||'];

export function checkWindowsSyntax(commandLine: string): void {
  const isWord = (token: string): boolean =>
    [PLAIN, DOUBLE_QUOTED, SINGLE_QUOTED].some((form) => form.test(token));
  const other = commandLine.match(TOKEN)?.find((token) => !SEPARATORS.includes(token) && !isWord(token));
  if (other === undefined) return;
  refuse(
    `${quote(other)} cannot be checked, since Windows' shells read it differently. Use plain words, \`/\` in paths, and double quotes around whole words with no \`$\`, \`%\` or \`!\` in them. Join commands only by \` | \` or \` && \`.`,
  );
}

const READ_GROUPS: [string, ReadCommand][] = [
  ['Get-Location pwd Select-Object Sort-Object Measure-Object', {}],
  // PowerShell expands a wildcard even in quotes.
  ['Get-Content cat type', { tool: 'read', reachesFurtherWith: /[*?[]/ }],
  ['Get-ChildItem ls dir Test-Path', { tool: 'list' }],
  ['Select-String rg', { tool: 'grep' }],
];

/** `sort`, `find` and their like are other programs on Windows, and some of those write. */
export const WINDOWS_READ_COMMANDS = commandsByName(READ_GROUPS);

const NETWORK_PATH = /(?:^|::|^-\w+:)[\\/]{2}[^\s\\/]+[\\/]/;

/** What the grammar alone does not rule out. `onlyReads` is for the commands above. */
export function checkWindowsCommand(
  [name, ...args]: readonly [Word, ...Word[]],
  onlyReads: boolean,
  cwd: string,
): void {
  if (name.text === 'cd') refuse('On Windows it may not change folder. Give paths from the working folder.');
  const isNamesake = (file: string): boolean =>
    STARTABLE.test(file) && file.replace(STARTABLE, '').toLowerCase() === name.text.toLowerCase();
  const namesake = readdirSync(cwd).find(isNamesake);
  if (namesake !== undefined)
    refuse(`cmd would run ${quote(namesake)} in the working folder in place of ${quote(name.text)}.`);
  for (const { text } of args) {
    if (onlyReads && NETWORK_PATH.test(text)) refuse(`${quote(text)} would open a network connection.`);
    // PowerShell drops the quotes when it starts a batch file such as npm.cmd.
    if (!onlyReads && name.text !== 'git' && /[&|<>^()]/.test(text))
      refuse(`A batch file would take part of ${quote(text)} for another command.`);
  }
}

/**
 * The hook starts a bare `node`, and cmd looks for that in the working folder first. `node.js` is a usual name in a
 * source tree, so it counts only in the `workingFolders`.
 */
export function couldReplaceNode(path: string, workingFolders: readonly string[]): boolean {
  if (!STARTABLE.test(path) || programName(path) !== 'node') return false;
  return !/\.js$/i.test(path) || workingFolders.some((folder) => relative(folder, dirname(path)) === '');
}

/** `C:/bin/Git.exe` starts `git`. */
export function programName(path: string): string {
  return basename(path)
    .replace(/[. ]+$/, '')
    .replace(STARTABLE, '')
    .toLowerCase();
}
