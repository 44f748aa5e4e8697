import { basename } from 'node:path';
import type { Problem } from '../../model/rule.js';
import type { Provider } from '../../providers/provider.js';
import { isBeyondOurLimits, uncheckedSettings } from '../../providers/rules/limit-exceeded.js';
import type { DataFormat } from '../../providers/settings.js';
import { parseDataDocument } from '../../providers/shared/data-document.js';
import { type Fault, Findings, type Place } from '../../providers/shared/findings.js';
import type { AgentFile } from '../agent-file.js';
import { type FileSystem, readContent } from '../file-system.js';
import type { Folder } from '../folders.js';

/** A settings file or manifest. What its program does about a fault is for the caller to report. */
export interface DataFile {
  data: unknown;
  findings: Findings;
  fault?: Fault;
}

export function readDataFile(
  fs: FileSystem,
  provider: Provider,
  path: string,
  format: DataFormat,
  confineTo?: string,
): DataFile {
  const content = readContent(fs, path, confineTo);
  const findings = new Findings('text' in content ? content.text : '', provider.title);
  if ('problem' in content) return { data: undefined, findings, fault: { ...content, place: 'file' } };
  const { data, fault } = parseDataDocument(findings, format, !content.bytes);
  return { data, findings, fault };
}

/** `outcome` says what the program does about the fault. That is not known if the limit is only subport's. */
export function reportDataFault(findings: Findings, { problem, place }: Fault, outcome: Problem): void {
  findings.report(isBeyondOurLimits(problem) ? uncheckedSettings({ problem }) : outcome, place);
}

/** A settings file or manifest in the form in which commands report on files. */
export function asAgentFile(
  provider: Provider,
  path: string,
  findings: Findings,
  folder?: Folder,
): AgentFile {
  const source = { text: findings.text, relative: basename(path) };
  return { path, provider, source, folder, findings, definitions: [], isSettings: true, shadowed: [] };
}

export function asManifest(provider: Provider, path: string, findings: Findings, folder?: Folder): AgentFile {
  return { ...asAgentFile(provider, path, findings, folder), pluginFile: 'manifest' };
}

/** Where a quoted path stands, for callers that do not know which of a provider's keys holds it. */
export function placeOfText({ text }: Findings, path: string): Place {
  const start = text.indexOf(`"${path}"`) + 1;
  return start === 0 ? 'file' : { start, end: start + path.length };
}
