import type { Command } from 'commander';
import type { DetailedFile } from '../lint/lint.js';
import type { LintOptions } from '../model/options.js';
import { UsageError } from '../model/usage-error.js';
import { listOf } from '../model/words.js';
import { painter, toJson } from '../report/terminal.js';
import { type Console, EXIT } from './console.js';
import { commaList, examples, formatOption, scopeOption } from './options.js';

interface Flags extends LintOptions {
  format: 'text' | 'json' | 'github' | 'sarif';
  strict?: boolean;
  verbose?: boolean;
  allowEmpty?: boolean;
}

export function addLint(program: Command, console: Console): void {
  program
    .command('lint')
    .description('say which agents will load, and what is wrong with the rest')
    .argument('[path...]', "files or folders (default: every provider's folder)")
    .option('--provider <id>', 'read the files as this provider would')
    .option('--for <ids>', 'also report what these targets would lose or hold back', commaList)
    .addOption(scopeOption('all'))
    .option('--fix', 'mend what has one right answer')
    .option('--dry-run', 'with --fix, print the diff and save nothing')
    .option('--strict', 'exit 1 on warnings too')
    .option('--allow-empty', 'exit 0 when no path is an agent file, for commit hooks')
    .option('--verbose', 'show each repeated warning')
    .addOption(formatOption('github', 'sarif'))
    .addHelpText(
      'after',
      examples(
        'subport lint',
        'subport lint path/to/collection --for gemini,codex',
        'subport lint --fix --dry-run',
      ),
    )
    .action(async (paths: string[], flags: Flags) => {
      if (flags.dryRun && !flags.fix) throw new UsageError('--dry-run goes with --fix.');
      const { lintAgents } = await import('../lint/lint.js');
      const { files, ignored } = lintAgents({ ...flags, ...console.host, paths });
      if (files.length > 0 || flags.format !== 'text') console.out(await render(files, flags, console));
      if (files.length + ignored === 0 && !flags.allowEmpty) {
        const where = listOf(paths) || (flags.scope === 'user' ? 'your home folder' : 'this project');
        throw new UsageError(
          `Found no agent file in ${where}.${paths.length === 0 ? ' To lint a collection, name its folder.' : ''}`,
        );
      }
      const failing = flags.strict ? ['error', 'warning'] : ['error'];
      console.exitWith(
        files.some(({ findings }) => findings.some(({ severity }) => failing.includes(severity)))
          ? EXIT.problems
          : EXIT.ok,
      );
    });
}

async function render(
  files: readonly DetailedFile[],
  { format, verbose }: Flags,
  console: Console,
): Promise<string> {
  if (format === 'text')
    return (await import('../report/lint-text.js')).lintText(files, painter(console.colour), verbose);
  const report = (await import('../lint/lint.js')).toLintReport(files);
  if (format === 'github') return (await import('../report/github.js')).githubAnnotations(report);
  return toJson(format === 'sarif' ? (await import('../report/sarif.js')).sarifLog(report) : report);
}
