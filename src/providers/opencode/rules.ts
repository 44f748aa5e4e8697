import { type Access, canWrite, heldTools, holds } from '../../model/access.js';
import { powerOf } from '../../model/tool.js';
import { entriesOf, omit, valueAt } from '../../model/values.js';
import { code, listOf } from '../../model/words.js';
import type { ReadContext } from '../provider.js';
import type { Findings } from '../shared/findings.js';
import { checkKeys } from '../shared/limit-keys.js';
import { adviseOnTool, reportUnknownTool } from '../shared/vocabulary.js';
import type { Rule } from './permission.js';
import { type OpenCodeFields, schema } from './schema.js';
import { PERMISSION_KEYS, tools } from './tools.js';

const LIMITS = { example: 'permission: {"*": deny, read: allow}' };
const DENY_ALL_FIRST = 'Put `"*": deny` first, and what it may use after it.';

export function checkAgent(
  fields: OpenCodeFields,
  rules: readonly Rule[],
  access: Access,
  findings: Findings,
  context: ReadContext,
): void {
  const misplaced = ['bash', 'edit', 'write'].filter((key) =>
    reportMisplacedDenial(key, fields, access, findings),
  );
  checkKeys(
    omit(fields, misplaced),
    Object.keys(schema().shape),
    { isListed: access.allow !== 'all', canWrite: canWrite(access) },
    LIMITS,
    findings,
  );
  for (const finding of findings.list.filter(({ rule }) => rule === 'unknown-key')) {
    finding.message = finding.message.replace(
      /ignores the key (.*)\.$/s,
      'does not know the key $1, and sends it to the model API.',
    );
  }
  const { model } = fields;
  if (model && !model.includes('/') && !context.knownModels.includes(model)) {
    findings.fail(
      'foreign-model',
      ['model'],
      `it finds no model ${code(model)}`,
      "Write `provider/model`, or remove `model` to use the session's.",
    );
  }
  if (fields.disable)
    findings.skip('disabled', ['disable'], 'it is switched off', 'Remove `disable` to switch it on.');
  for (const rule of rules) checkRuleKey(rule, fields, access, findings, context);
  checkRuleOrder(fields, rules, access, findings);
  for (const [key, patterns] of entriesOf(fields.permission))
    checkPatternOrder(key, entriesOf(patterns), findings);
  checkAllowOnly(fields, findings);
}

function reportMisplacedDenial(
  key: string,
  fields: OpenCodeFields,
  access: Access,
  findings: Findings,
): boolean {
  const [tool] = tools.meaningOf(key === 'write' ? 'edit' : key);
  if (!/deny|false/.test(JSON.stringify(fields[key] ?? '')) || !tool || !holds(access, tool)) return false;
  const message = `This denies nothing: OpenCode takes a top-level ${code(key)} for a model option.`;
  findings.add(
    'void-limit',
    [key],
    message,
    `Put ${code(`${tools.nameOf(tool)}: deny`)} under \`permission\`, indented.`,
  );
  return true;
}

function checkPatternOrder(key: string, patterns: readonly [string, unknown][], findings: Findings): void {
  const at = patterns.findIndex(([pattern]) => pattern === '*');
  const action = patterns[at]?.[1];
  const overruled = patterns.slice(0, Math.max(at, 0)).filter(([, earlier]) => earlier !== action);
  if (overruled.length === 0) return;
  const isVoid = (key === 'bash' || key === 'edit') && action === 'allow';
  const message = `OpenCode ignores ${listOf(
    overruled.map(([pattern]) => code(pattern)),
    3,
  )}: the last match wins, and \`"*"\` comes later.`;
  findings.add(
    isVoid ? 'void-limit' : 'ignored-value',
    ['permission', key],
    message,
    'Move `"*"` to the top.',
  );
}

/** Nobody allows `read`, which is on anyway, except as part of a list. */
function checkAllowOnly({ permission, tools: switches }: OpenCodeFields, findings: Findings): void {
  const isPlainAllowance = ([key, action]: [string, unknown]): boolean =>
    action === 'allow' && key !== 'bash' && key !== '*';
  if (switches || valueAt(permission, 'read') !== 'allow' || !entriesOf(permission).every(isPlainAllowance))
    return;
  const message =
    'The agent gets every tool: OpenCode allows all that is not denied, so these entries limit nothing.';
  findings.add('unenforced-limit', ['permission'], message, DENY_ALL_FIRST);
}

function checkRuleKey(
  { key, allows }: Rule,
  fields: OpenCodeFields,
  access: Access,
  findings: Findings,
  context: ReadContext,
): void {
  if (PERMISSION_KEYS.includes(key) || /[*_]/.test(key) || findings.isFull('unknown-tool')) return;
  const place = { path: [valueAt(fields.permission, key) === undefined ? 'tools' : 'permission'], word: key };
  const { guess = '', remedy, replacement } = adviseOnTool(key, tools, PERMISSION_KEYS, context);
  const isStillHeld = heldTools(access).some(
    (tool) => tools.nameOf(tool) === guess && /write|shell/.test(powerOf(tool) ?? ''),
  );
  if (allows || !isStillHeld) reportUnknownTool(place, tools, PERMISSION_KEYS, findings, context);
  else {
    const message = `The agent keeps ${code(guess)}: OpenCode has no tool ${code(key)}, so this entry denies nothing.`;
    findings.add('void-limit', place, message, remedy, findings.swap(place, key, replacement));
  }
}

function checkRuleOrder(
  fields: OpenCodeFields,
  rules: readonly Rule[],
  access: Access,
  findings: Findings,
): void {
  const path = [fields.permission === undefined ? 'tools' : 'permission'];
  const last = rules.at(-1);
  if (last?.key === '*' && !last.allows && rules.some(({ allows }) => allows)) {
    findings.add(
      'no-tools',
      path,
      'OpenCode gives this agent no tools: the last match wins, and `"*": deny` comes last.',
      DENY_ALL_FIRST,
    );
  } else if (
    last?.key === '*' &&
    canWrite(access) &&
    rules.some(({ key, allows }) => !allows && (key === 'edit' || key === 'bash'))
  ) {
    findings.add(
      'void-limit',
      path,
      'OpenCode lifts these denials: the last match wins, and `"*"` comes last.',
      'Move `"*"` to the top.',
    );
  } else if (
    fields.tools &&
    rules.length > 0 &&
    rules.every(({ key, allows }) => allows && !['bash', '*'].includes(key))
  ) {
    findings.add(
      'void-limit',
      ['tools'],
      'The agent gets every tool: OpenCode allows all that is not denied, so `true` entries limit nothing.',
      DENY_ALL_FIRST,
    );
  }
}
