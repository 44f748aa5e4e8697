import { dirname } from 'node:path';
import { causeOf, type Problem } from '../model/rule.js';
import { isFields } from '../model/values.js';
import { notAnObject } from '../providers/rules/invalid-settings.js';
import { isBeyondOurLimits } from '../providers/rules/limit-exceeded.js';
import type { DataFormat } from '../providers/settings.js';
import { parseDataDocument } from '../providers/shared/data-document.js';
import { Findings } from '../providers/shared/findings.js';
import { type FileSystem, readContent, whyUnlistable } from './file-system.js';

/** What the user must do about a record of trust that cannot be read. Undefined if it can be, or there is none. */
export function repairStep(fs: FileSystem, path: string, syntax: DataFormat['syntax']): string | undefined {
  const fault = faultIn(fs, path, syntax);
  if (!fault) return undefined;
  const { cause } = causeOf(fault.problem, 'subport');
  const remedy = isBeyondOurLimits(fault.problem) ? 'Check that in the program itself.' : 'Repair that file.';
  const place = fault.line === undefined ? path : `${path}:${fault.line}`;
  return `subport cannot tell from ${place} what you have trusted: ${cause}. ${remedy}`;
}

function faultIn(
  fs: FileSystem,
  path: string,
  syntax: DataFormat['syntax'],
): { problem: Problem; line?: number } | undefined {
  if (!fs.kindAt(path)) {
    const problem = whyUnlistable(fs, dirname(path));
    return problem && { problem };
  }
  const content = readContent(fs, path);
  if ('problem' in content) return content;
  const findings = new Findings(content.text, 'subport');
  const { data, fault } = parseDataDocument(findings, { syntax });
  if (!fault) return isFields(data) ? undefined : { problem: notAnObject() };
  findings.reportFault(fault);
  return fault.place === 'file' ? fault : findings.list[0];
}
