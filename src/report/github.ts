import type { LintReport } from '../model/reports.js';
import { printable } from './terminal.js';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

function escapeData(text: string): string {
  return printable(text.replace(/[%\r\n]/g, encodeURIComponent));
}

function escapeProperty(text: string): string {
  return escapeData(text).replace(/[:,]/g, encodeURIComponent);
}

/** GitHub Actions workflow commands, one a finding. */
export function githubAnnotations({ files }: LintReport): string {
  const lines = files.flatMap(({ path, findings }) =>
    findings.map(
      ({ severity, line, column, rule, message }) =>
        `::${COMMANDS[severity]} file=${escapeProperty(path)},line=${line},col=${column},title=${rule}::${escapeData(message)}\n`,
    ),
  );
  return lines.join('');
}
