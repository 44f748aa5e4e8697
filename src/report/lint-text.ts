import type { DetailedFile } from '../lint/lint.js';
import type { Finding, Verdict } from '../model/finding.js';
import { SEVERITIES, type Severity } from '../model/rules.js';
import { groupBy } from '../model/values.js';
import { count, listOf } from '../model/words.js';
import { type Paint, paintDiff, paragraphs, printable, type Style } from './terminal.js';

interface Located {
  path: string;
  finding: Finding;
}

const SEVERITY_STYLES: Record<Severity, Style> = { error: 'red', warning: 'yellow', info: 'blue' };
/** A warning or note that comes more often than this is shown once. */
const MOST_UNGROUPED = 3;
const MOST_VARIANTS = 6;

export function lintText(files: readonly DetailedFile[], paint: Paint, verbose = false): string {
  const all = files.flatMap(({ path, findings }) => findings.map((finding) => ({ path, finding })));
  const byRule = groupBy(
    all.filter(({ finding }) => finding.severity !== 'error'),
    ({ finding }) => finding.rule,
  );
  const groups = verbose ? [] : [...byRule.values()].filter((group) => group.length > MOST_UNGROUPED);
  const grouped = new Set(groups.flat());
  return paragraphs([
    ...groups.map((group) => describeGroup(group, paint)),
    ...all.filter((located) => !grouped.has(located)).map((located) => describe(located, paint)),
    ...files.map(({ diff }) => (diff === undefined ? [] : paintDiff(diff, paint))),
    files.filter(({ fixed }) => fixed).map(({ path }) => `${paint('fixed', 'green')} ${paint(path)}`),
    summary(files, all, groups.length > 0, paint),
  ]);
}

function describe({ path, finding }: Located, paint: Paint): string[] {
  const { line, column, severity, rule, excerpt } = finding;
  const style = SEVERITY_STYLES[severity];
  const lines = [
    `${paint(`${path}:${line}:${column}`, 'bold')}  ${paint(severity, style)}  ${paint(rule, 'dim')}`,
    `  ${paint(finding.message)}`,
  ];
  if (excerpt) {
    const text = excerpt.text.replaceAll('\t', ' ');
    const lead = ' '.repeat(printable(text.slice(0, excerpt.caret)).length);
    lines.push(
      `  ${paint(`${line} |`, 'dim')} ${paint(text)}`,
      `  ${paint(`${' '.repeat(String(line).length)} |`, 'dim')} ${lead}${paint('^', style)}`,
    );
  }
  return [...lines, `  ${paint(finding.remedy, 'green')}`];
}

function describeGroup([first, ...others]: [Located, ...Located[]], paint: Paint): string[] {
  const variants = [...groupBy(others, ({ finding }) => finding.message)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const lines = variants.slice(0, MOST_VARIANTS).map(([message, places]) => {
    const where = listOf(
      places.map(({ path, finding }) => `${path}:${finding.line}`),
      1,
    );
    return paint(`    ${where}${message === first.finding.message ? '' : `: ${message}`}`, 'dim');
  });
  const rest = variants.slice(MOST_VARIANTS).reduce((sum, [, places]) => sum + places.length, 0);
  const heading = paint(`  ${count(others.length, 'more place')}:`, 'dim');
  return [
    ...describe(first, paint),
    heading,
    ...lines,
    ...(rest > 0 ? [paint(`    and ${count(rest, 'other')}`, 'dim')] : []),
  ];
}

function summary(
  files: readonly DetailedFile[],
  all: readonly Located[],
  hasGroups: boolean,
  paint: Paint,
): string[] {
  const agents = files.filter(({ findings }) => findings[0]?.rule !== 'not-an-agent');
  const tally = (verdict: Verdict): number =>
    agents.reduce((sum, file) => sum + (file.verdict === verdict ? Math.max(1, file.agents.length) : 0), 0);
  const labelled = (pairs: [number, string][]): string[] =>
    pairs.filter(([amount]) => amount > 0).map(([amount, label]) => `${amount} ${label}`);
  const troubles = labelled([
    [tally('fails'), 'cannot start'],
    [tally('shadowed'), 'shadowed'],
    [tally('skipped'), 'skipped'],
  ]);
  const total = tally('loads') + tally('fails') + tally('shadowed') + tally('skipped');
  const loading = `${tally('loads')} of ${count(total, 'agent')} ${total === 1 ? 'loads' : 'load'}`;
  const amounts = SEVERITIES.map((severity) => ({
    severity,
    amount: all.filter(({ finding }) => finding.severity === severity).length,
  }));
  const found = amounts
    .filter(({ amount }) => amount > 0)
    .map(({ severity, amount }) => count(amount, severity === 'info' ? 'note' : severity));
  const fixable = all.filter(({ finding }) => finding.fix).length;
  const hints = [
    ...(fixable > 0 ? [`\`subport lint --fix\` mends ${fixable}.`] : []),
    ...(hasGroups ? ['`--verbose` lists each.'] : []),
  ];
  const headline = `${loading}${troubles.length > 0 ? `; ${troubles.join(', ')}` : ''}.`;
  return [
    `${paint(headline, troubles.length > 0 ? 'red' : 'green')} ${[`${found.join(', ') || 'No findings'}.`, ...hints].join(' ')}`,
  ];
}
