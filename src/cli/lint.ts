import { type Command, Option } from 'commander';
import type { LintRun } from '../lint/linter.js';
import type { LintOptions } from '../model/options.js';
import { UsageError } from '../model/usage-error.js';
import { listOf } from '../model/words.js';
import { printable } from '../report/terminal.js';
import type { FileSystem } from '../workspace/file-system.js';
import { examples, providersHelp } from './help.js';
import { EXIT, type Io } from './io.js';
import type { LintFormat } from './lint-output.js';
import { formatOption, scopeOption, sharedOption } from './options.js';

interface Flags extends LintOptions {
  format: LintFormat;
  staged?: boolean;
  watch?: boolean;
  stdinFilename?: string;
  strict?: boolean;
  verbose?: boolean;
  allowEmpty?: boolean;
}

/** The host answers `onFilesFound` with `keepHeapSmall`. Lint holds no text, so on fewer files that only costs time. */
const MIN_FILES_FOR_HEAP_SETTINGS = 2500;

export function addLint(program: Command, io: Io): void {
  program
    .command('lint')
    .description('say which agents will load, and what is wrong with the rest')
    .argument('[path...]', "files or folders (default: every provider's folder)")
    .option('--provider <id>', 'read the files as this provider would')
    .addOption(sharedOption('--for <ids>'))
    .addOption(scopeOption('all'))
    .option('--fix', 'fix what has one right answer')
    .addOption(sharedOption('--dry-run', 'with --fix'))
    .option('--strict', 'exit 1 on warnings too')
    .addOption(sharedOption('--staged'))
    .addOption(
      new Option('--watch', 'lint again whenever a file or a setting changes').conflicts(['fix', 'staged']),
    )
    .addOption(
      new Option('--stdin-filename <path>', 'lint standard input as if it were this file').conflicts([
        'watch',
        'staged',
      ]),
    )
    .option('--allow-empty', 'exit 0 when no path is an agent file, for commit hooks')
    .addOption(sharedOption('--verbose'))
    .addOption(formatOption('github', 'sarif'))
    .addHelpText('after', providersHelp)
    .addHelpText(
      'after',
      examples({
        'subport lint': "Every provider's folder in this project",
        'subport lint agents --for gemini,codex': 'A collection, and what converting it would lose',
        'subport lint --fix --dry-run': 'The diff that --fix would apply',
        'subport lint --staged': 'In a commit hook',
        'subport lint --stdin-filename .claude/agents/reviewer.md < draft.md': 'Text that is not saved yet',
      }),
    )
    .action((paths: string[], flags: Flags) => startLint(paths, flags, io));
}

async function startLint(paths: string[], flags: Flags, io: Io): Promise<void> {
  if (flags.dryRun && !flags.fix) throw new UsageError('--dry-run goes with --fix.');
  if (flags.stdinFilename !== undefined) return lintInput(flags.stdinFilename, paths, flags, io);
  if (!flags.watch) return runLint(paths, flags, io);
  const { watch } = await import('./watch.js');
  const show = (run: LintRun, output: Io): Promise<void> => showRun(run, paths, flags, output);
  return io.interruptible((signal) => watch({ ...flags, ...io.host, paths }, show, io, signal));
}

async function lintInput(name: string, paths: string[], flags: Flags, io: Io): Promise<void> {
  if (name === '' || paths.length > 0)
    throw new UsageError('--stdin-filename takes one path, and goes with no other.');
  if (flags.fix && !flags.dryRun)
    throw new UsageError('--fix cannot save standard input. Add --dry-run to print the diff.');
  const { diskWithInput } = await import('./stdin-file.js');
  // An editor pipes every file that it opens, and most are not agents.
  return runLint([name], { ...flags, allowEmpty: true }, io, await diskWithInput(name, io));
}

async function runLint(named: string[], flags: Flags, io: Io, fs?: FileSystem): Promise<void> {
  const { lintAgents } = await import('../lint/lint.js');
  const { printLint } = await import('./lint-output.js');
  const paths = flags.staged ? (await import('./staged.js')).stagedPaths(named, io.host) : named;
  // With no path, lint would cover the whole project.
  if (flags.staged && paths.length === 0) return printLint([], flags.format, flags, io);

  const onFilesFound = (count: number): void => {
    if (count >= MIN_FILES_FOR_HEAP_SETTINGS) io.host.onFilesFound?.(count);
  };
  const host = { ...io.host, onFilesFound };
  return showRun(lintAgents({ ...flags, ...host, paths }, fs), paths, flags, io);
}

async function showRun(run: LintRun, paths: string[], flags: Flags, io: Io): Promise<void> {
  const { printLint } = await import('./lint-output.js');
  const { files, ignored } = run;
  const { lintNotes, passedOverLines } = await import('../report/lint-notes.js');
  const notes = lintNotes(run);
  await printLint(files, flags.format, { ...flags, notes }, io);
  // Other formats, and a report with no file in it, have no place for the notes.
  const stderrLines = [
    ...(flags.verbose ? passedOverLines(run) : []),
    ...(flags.format === 'text' && files.length > 0 ? [] : notes),
  ];
  for (const line of stderrLines) io.err(`${printable(line)}\n`);
  if (files.length + ignored === 0 && !flags.allowEmpty && !flags.staged) throw nothingFound(paths, flags);
  const failing = flags.strict ? ['error', 'warning'] : ['error'];
  const hasFailed = files.some(({ findings }) => findings.some(({ severity }) => failing.includes(severity)));
  io.exitWith(hasFailed ? EXIT.problems : EXIT.ok);
}

function nothingFound(paths: readonly string[], { scope, verbose }: Flags): UsageError {
  if (paths.length > 0)
    return new UsageError(
      `Found no agent file in ${listOf(paths)}.${verbose ? '' : ' `--verbose` says why.'}`,
    );
  const where = scope === 'user' ? 'your home folder' : "this project's provider folders";
  return new UsageError(
    `Found no agent file in ${where}. For a collection, name its folder: \`subport lint .\``,
  );
}
