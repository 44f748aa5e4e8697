import { gains, isDangerous } from '../model/access.js';
import { declaredAccess } from '../model/agent.js';
import { VERDICTS } from '../model/finding.js';
import type { Definition } from '../providers/provider.js';
import { loadedBy, type Reading, readSource, verdictOf } from '../providers/read.js';
import { applyEdits } from '../syntax/edits.js';
import type { AgentFile } from '../workspace/agent-file.js';
import { type Config, knownTo } from '../workspace/config.js';
import { controlledFindings } from './control.js';

/** One fix can uncover the next fault, as a file that now opens shows its keys. */
const MOST_PASSES = 10;

/** The file's text with every safe fix applied, or undefined if there is none. */
export function mendedText(file: AgentFile, config: Config): string | undefined {
  // Saving text that was not decoded faithfully would destroy the bytes that were lost.
  if (file.bytes || !file.findings.list.some((finding) => finding.fix)) return undefined;
  const reread = (text: string): Reading =>
    readSource(file.provider, { ...file.source, text }, knownTo(file.provider, config));
  let baseline = reread(file.source.text);
  let current = baseline;
  let accepted: string | undefined;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const edits = controlledFindings(current, config).flatMap((finding) => finding.fix?.() ?? []);
    const text = applyEdits(current.findings.text, edits);
    if (text === current.findings.text) break;
    current = reread(text);
    // A revived file could take the place of the agent that has its name today.
    const displaces = loadedBy(current).some(({ listedAs }) => file.isTaken?.(listedAs));
    if (displaces || !isImprovement(baseline, current)) continue;
    accepted = text;
    if (loadedBy(baseline).length === 0) baseline = current;
  }
  return accepted;
}

function isImprovement(before: Reading, after: Reading): boolean {
  if (VERDICTS.indexOf(verdictOf(after)) > VERDICTS.indexOf(verdictOf(before))) return false;
  // Bringing a skipped file to life with a voided limit would hand out tools that its author withheld.
  if (after.findings.withEffect('unlimits') && !before.findings.withEffect('unlimits')) return false;
  const [old] = loadedBy(before);
  const [mended] = loadedBy(after);
  if (!old || !mended) return true;
  if (grantsUnasked(old, mended)) return false;
  const wasListed = old.agent.access.allow !== 'all';
  return wasListed
    ? mended.agent.access.allow !== 'all'
    : gains(declaredAccess(old.agent), declaredAccess(mended.agent)).length === 0;
}

/** As when `bash(git status)`, which names nothing, becomes `Bash(git status)`, which is the whole shell. */
function grantsUnasked(old: Definition, mended: Definition): boolean {
  const unasked = gains(declaredAccess(mended.agent), mended.granted);
  return gains(old.granted, mended.granted).some((power) => isDangerous(power) && unasked.includes(power));
}
