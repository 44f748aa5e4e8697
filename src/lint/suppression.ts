import type { Edit, Finding } from '../model/finding.js';
import type { Severity } from '../model/rule.js';
import { indexByRare } from '../model/text.js';
import { RULE_IDS } from '../providers/rule-registry.js';
import { unknownSuppression } from '../providers/rules/ignored-value.js';
import { hiddenTextRule, unenforcedLimitRule } from '../providers/rules/index.js';
import { literalSecret } from '../providers/rules/literal-secret.js';
import { policyViolation } from '../providers/rules/policy-violation.js';
import { nearest } from '../providers/shared/spelling.js';
import { hasStatedLimits } from '../providers/shared/stated-limits.js';
import { replaceRange } from '../syntax/edits.js';
import { betweenFenceLines } from '../syntax/frontmatter.js';
import { matcher } from '../syntax/glob.js';
import { firstLine } from '../syntax/positions.js';
import type { AgentFile } from '../workspace/agent-file.js';
import { type Config, rootOf } from '../workspace/config.js';
import { posixRelative } from '../workspace/paths.js';

const SUPPRESSION = /# ?subport-disable +([a-z][a-z, -]*)/g;
/** A file must not be able to exempt itself from the team's policy, or to suppress the finding on its hidden text. */
const NEVER_SUPPRESSED = [policyViolation.rule.id, hiddenTextRule.id];

/** A backslash that escapes nothing, as in `vendor\old` or `vendor\*.md`: no portable name holds a star. */
const WINDOWS_SEPARATOR = /\\(?=[\p{L}\d_.*]|$)/gu;

export function ignoreMatcher(config: Config): (path: string) => boolean {
  const patterns = config.lint?.ignore?.map((pattern) =>
    pattern.replace(WINDOWS_SEPARATOR, '/').replace(/\/$/, ''),
  );
  if (!patterns) return () => false;
  const anchored = patterns.map((pattern) =>
    // As in .gitignore, a name without a slash matches at any depth.
    /\/./.test(pattern) ? pattern.replace(/^\.?\//, '') : `**/${pattern}`,
  );
  const matches = matcher(anchored.flatMap((pattern) => [pattern, `${pattern}/**`]));
  return (path) => matches(posixRelative(rootOf(config), path));
}

function suppressionsIn(text: string): { ids: string[]; offset: number }[] {
  const header = text.slice(0, betweenFenceLines(text)?.end);
  if (indexByRare(header, 'subport-disable', 'bp') === -1) return [];
  return Array.from(header.matchAll(SUPPRESSION), ({ 0: comment, 1: ids = '', index }) => ({
    ids: ids.split(/[ ,]+/),
    offset: index + comment.length - ids.length,
  }));
}

/** Words after the ids may be a reason, so only the first must name a rule. */
export function checkSuppressions({ findings }: AgentFile): void {
  for (const {
    ids: [id = ''],
    offset,
  } of suppressionsIn(findings.text)) {
    if (RULE_IDS.includes(id) || findings.isFull(unknownSuppression.rule)) continue;
    findings.report(unknownSuppression({ id, guess: nearest(id, RULE_IDS) }), {
      start: offset,
      end: offset + id.length,
    });
  }
}

/** The findings to report, with the config's severities and without those that the file or config turns off. */
export function reportedFindings({ findings }: Pick<AgentFile, 'findings'>, config: Config): Finding[] {
  if (findings.list.length === 0) return [];
  const suppressed = suppressionsIn(findings.text)
    .flatMap(({ ids }) => ids)
    .filter((id) => !NEVER_SUPPRESSED.includes(id));
  const secretLines = new Set(
    findings.list.filter(({ rule }) => rule === literalSecret.rule.id).map(({ line }) => line),
  );
  // subport writes the limits paragraph only once the user has accepted that the program does not enforce them.
  const isAccepted = findings.has(unenforcedLimitRule) && hasStatedLimits(findings.text);
  const defaultSeverity = ({ rule, severity }: Finding): Severity =>
    isAccepted && rule === unenforcedLimitRule.id ? 'info' : severity;
  return findings.list
    .flatMap((finding) => {
      const severity = config.lint?.rules?.[finding.rule] ?? defaultSeverity(finding);
      if (severity === 'off' || suppressed.includes(finding.rule)) return [];
      // Reports end up in CI logs, where a secret must not.
      return [{ ...finding, severity, excerpt: secretLines.has(finding.line) ? undefined : finding.excerpt }];
    })
    .sort((a, b) => a.line - b.line || a.column - b.column);
}

/** Adds the comment that turns a rule off for one file. Undefined where the file has no place for a comment. */
export function suppressionEdit(
  { findings: { text, syntax } }: Pick<AgentFile, 'findings'>,
  rule: string,
): Edit | undefined {
  if (NEVER_SUPPRESSED.includes(rule)) return undefined;
  const start = syntax?.language === 'toml' ? firstLine(text).start : betweenFenceLines(text)?.start;
  return start === undefined ? undefined : replaceRange(text, start, start, `# subport-disable ${rule}\n`);
}
