import type { Finding } from '../model/finding.js';
import { betweenFenceLines } from '../syntax/frontmatter.js';
import { matcher } from '../syntax/glob.js';
import type { AgentFile } from '../workspace/agent-file.js';
import { type Config, rootOf } from '../workspace/config.js';
import { posixRelative } from '../workspace/paths.js';

const SUPPRESSION = /# ?subport-disable +([a-z][a-z, -]*)/g;

export function ignoreMatcher(config: Config): (path: string) => boolean {
  const patterns = config.lint?.ignore?.map((pattern) => pattern.replace(/^\.?\//, '').replace(/\/$/, ''));
  if (!patterns) return () => false;
  const matches = matcher(patterns.flatMap((pattern) => [pattern, `${pattern}/**`]));
  return (path) => matches(posixRelative(rootOf(config), path));
}

/** The findings to report, with the config's severities and without those that the file or config turns off. */
export function controlledFindings({ findings }: Pick<AgentFile, 'findings'>, config: Config): Finding[] {
  if (findings.list.length === 0) return [];
  const { text } = findings;
  const header = text.slice(0, betweenFenceLines(text)?.end);
  const suppressed = [...header.matchAll(SUPPRESSION)].flatMap(([, ids = '']) => ids.split(/[ ,]+/));
  const secretLines = findings.list.filter(({ rule }) => rule === 'literal-secret').map(({ line }) => line);
  return findings.list
    .flatMap((finding) => {
      const severity = config.lint?.rules?.[finding.rule] ?? finding.severity;
      if (severity === 'off' || suppressed.includes(finding.rule)) return [];
      // Reports end up in CI logs, where a secret must not.
      return [
        { ...finding, severity, excerpt: secretLines.includes(finding.line) ? undefined : finding.excerpt },
      ];
    })
    .sort((a, b) => a.line - b.line || a.column - b.column);
}
