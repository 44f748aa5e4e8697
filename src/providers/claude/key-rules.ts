import { canWrite } from '../../model/access.js';
import { type Fields, omit } from '../../model/values.js';
import { code } from '../../model/words.js';
import { ALLOW_KEYS, reportUnknownKeys } from '../shared/check-fields.js';
import type { Findings } from '../shared/findings.js';
import { nearest, respelt } from '../shared/spelling.js';
import type { ToolLists } from './access.js';
import { schema } from './schema.js';

const DENY_KEYS = [
  'disallowed-tools',
  'disallowed-tool',
  'disallow-tools',
  'denied-tools',
  'deny-tools',
  'disabled-tools',
  'blocked-tools',
  'exclude-tools',
  'excluded-tools',
];
/** Other providers' ways to limit an agent. */
const FOREIGN_LIMITS = ['readonly', 'permission', 'permissions', 'sandbox-mode', 'deny'];

/** `lists` is undefined for a file that does not load. */
export function checkKeys(data: Fields, lists: ToolLists | undefined, findings: Findings): void {
  const known = Object.keys(schema().shape);
  const unknown = Object.keys(data).filter((key) => !known.includes(key));
  const voided =
    lists && canWrite(lists.granted)
      ? unknown.filter((key) => reportVoidedLimit(key, data, lists, findings))
      : [];
  if (unknown.length > 0) reportUnknownKeys(omit(data, voided), known, findings);
}

function reportVoidedLimit(key: string, data: Fields, lists: ToolLists, findings: Findings): boolean {
  const resembles = nearest(key, [...ALLOW_KEYS, ...DENY_KEYS]) ?? '';
  const meant = DENY_KEYS.includes(resembles)
    ? 'disallowedTools'
    : ALLOW_KEYS.includes(resembles)
      ? 'tools'
      : undefined;
  const outcome = `Claude Code ignores ${code(key)}, so the agent ${lists.allowed ? 'keeps the tools named there' : 'gets every tool, including Write and Bash'}.`;
  if (meant === 'disallowedTools' || (meant === 'tools' && !lists.allowed)) {
    const taken = Object.hasOwn(data, meant);
    const fix = taken ? undefined : findings.swap([key], key, meant);
    findings.add(
      'misspelt-tools-key',
      [key],
      outcome,
      `${taken ? 'Merge it into' : 'Rename it to'} ${code(meant)}.`,
      fix,
    );
    return true;
  }
  const foreign = respelt(key, FOREIGN_LIMITS);
  const limits =
    foreign === 'readonly' ? data[key] === true : /deny|read-only/.test(`${key}${JSON.stringify(data[key])}`);
  if (foreign === undefined || lists.allowed || !limits) return false;
  findings.add(
    'misspelt-tools-key',
    [key],
    outcome,
    'List what it may use, as in `tools: Read, Grep, Glob`.',
  );
  return true;
}
