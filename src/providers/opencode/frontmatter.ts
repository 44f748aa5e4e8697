import { betweenFenceLines } from '../../syntax/frontmatter.js';
import { parseWithGrayMatter } from '../../syntax/gray-matter.js';
import {
  boundaryFault,
  type Fault,
  type MarkdownDocument,
  openDocument,
  yamlFault,
} from '../shared/document.js';
import type { Findings } from '../shared/findings.js';

export function parseFrontmatter(findings: Findings): MarkdownDocument | Fault {
  const { text } = findings;
  const first = parseWithGrayMatter(text);
  if (!first) return boundaryFault(text);
  const { frontmatter, data, fault } = first;
  if (!fault) return openDocument(data, frontmatter, findings);
  if (!betweenFenceLines(text)) return boundaryFault(text);
  const problem = yamlFault(text, frontmatter, fault);
  const second = fault.overLimit
    ? undefined
    : parseWithGrayMatter(`---\n${repair(text.slice(frontmatter.start, frontmatter.end))}---\n`);
  if (!second || second.fault) return problem;
  const message = 'This is not valid YAML. OpenCode repairs it, but other tools skip the file.';
  findings.add('nonstandard-yaml', problem.offset, message, problem.remedy, problem.fix);
  return openDocument(second.data, frontmatter, findings);
}

/** OpenCode's second chance: each unquoted top-level value with a colon in it becomes a block of text. */
function repair(yaml: string): string {
  return yaml.replace(
    /^([A-Za-z_]\w*) ?:[ \t]+(?=[^\s"'])(?=.*:)(.*)/gm,
    (_, key, value) => `${key}: |-\n  ${value.trim()}`,
  );
}
