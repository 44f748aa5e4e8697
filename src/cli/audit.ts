import { appendFileSync } from 'node:fs';
import type { Command } from 'commander';
import type { AuditOptions } from '../model/options.js';
import type { AuditReport } from '../model/reports.js';
import { UsageError } from '../model/usage-error.js';
import { count } from '../model/words.js';
import { writeJson } from '../report/json-pieces.js';
import { painter } from '../report/terminal.js';
import { hostFrom } from '../workspace/host.js';
import { columnsOf } from './columns.js';
import { examples, providersHelp } from './help.js';
import { EXIT, type Io } from './io.js';
import { formatOption, scopeOption, sharedOption } from './options.js';
import { locateInRepository } from './repository.js';

type AuditFormat = 'text' | 'json' | 'github' | 'markdown';

export function addAudit(program: Command, io: Io): void {
  program
    .command('audit')
    .description('show what agents can do, or what a change lets them do')
    .argument('[source...]', "files, folders or git URLs (default: every provider's folder)")
    .addOption(sharedOption('--only <names>'))
    .addOption(sharedOption('--for <ids>'))
    .addOption(scopeOption('all'))
    .option('--base <ref>', 'show only what changed since this git commit, and exit 1 on a gain')
    .addOption(formatOption('github', 'markdown'))
    .addHelpText('after', providersHelp)
    .addHelpText(
      'after',
      examples({
        'subport audit': 'Which agents here can write or run commands?',
        'subport audit --base origin/main': 'What does this branch let agents do?',
        'subport audit github:owner/repo --for codex': 'Look at a collection before you install it',
      }),
    )
    .action(async (sources: string[], flags: AuditOptions & { format: AuditFormat }) => {
      const { auditAgents, needsReview } = await import('../audit/audit.js');
      const report = auditAgents({ ...flags, sources, ...io.host });
      const isEmpty = report.agents.length + (report.base?.agents ?? 0) === 0 && !needsReview(report);
      if (!isEmpty || flags.format === 'json') await print(report, flags.format, io);
      if (isEmpty) throw new UsageError(whyEmpty(report, sources));
      io.exitWith(needsReview(report) ? EXIT.problems : EXIT.ok);
    });
}

function whyEmpty({ skipped }: AuditReport, sources: readonly string[]): string {
  if (skipped.length > 0)
    return `Found no agent that loads, and ${count(skipped.length, 'file')} that a program skips. \`subport lint\` says why.`;
  return sources.length > 0
    ? 'Found no agent.'
    : "Found no agent in a provider's folder. To audit a collection, name its folder: `subport audit .`";
}

async function print(report: AuditReport, format: AuditFormat, io: Io): Promise<void> {
  if (format === 'json') return writeJson(report, io.out);
  const host = hostFrom(io.host);
  if (format === 'text') {
    const { auditText } = await import('../report/audit-text.js');
    return io.out(auditText(report, painter(io.colour), columnsOf(io)));
  }
  const { auditAnnotations, auditMarkdown } = await import('../report/audit-github.js');
  if (format === 'markdown') return io.out(auditMarkdown(report));
  io.out(auditAnnotations(report, locateInRepository(host)));
  if (host.env.GITHUB_STEP_SUMMARY)
    appendFileSync(host.env.GITHUB_STEP_SUMMARY, `${auditMarkdown(report)}\n`);
}
