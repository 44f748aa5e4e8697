import type { Problem } from '../../model/rule.js';
import { entriesOf, valueAt } from '../../model/values.js';
import { findMangledPath } from '../../syntax/toml-fix.js';
import type { ReadContext } from '../provider.js';
import { replacesBuiltIn } from '../rules/replaces-built-in.js';
import { uncataloguedModel } from '../rules/uncatalogued-model.js';
import { unsupportedEffort, unsupportedInheritedEffort } from '../rules/unsupported-effort.js';
import type { Findings } from '../shared/findings.js';
import { reportForeignModel } from '../shared/models.js';
import { reportSecrets } from '../shared/secrets.js';
import { nearest, spellingVariant } from '../shared/spelling.js';
import { ALLOW_KEYS, DENY_KEYS } from '../shared/unknown-keys.js';
import { readOnlyKey } from './limits.js';
import {
  emptyModel,
  ignoredSandbox,
  inheritAsModel,
  mangledPath,
  misspeltShellSwitch,
  roleKeyInServer,
  sessionKeyInRole,
  toolListInRole,
  unknownCodexModel,
} from './messages.js';
import { CATALOG, DEFAULT_MODEL, OWN_MODEL } from './models.js';
import { isRoleKey, type RoleFields } from './schema.js';

export const BUILT_IN_ROLES = ['default', 'explorer', 'worker'];

export function explainKey(key: string): string | Problem | undefined {
  if (spellingVariant(key, [...ALLOW_KEYS, ...DENY_KEYS])) return toolListInRole({ key });
  if (spellingVariant(key, ['prompt', 'system_prompt'])) return 'developer_instructions';
  return spellingVariant(key, ['effort', 'reasoning_effort']) && 'model_reasoning_effort';
}

export function checkRole(fields: RoleFields, findings: Findings, context: ReadContext): void {
  checkModel(fields, findings, context);
  if (!context.knownModels.includes(fields.model ?? DEFAULT_MODEL)) checkEffort(fields, {}, findings);
  checkShellSwitch(fields, findings);
  checkIgnoredKeys(fields, findings);
  if (BUILT_IN_ROLES.includes(fields.name.trim()))
    findings.report(replacesBuiltIn({ name: fields.name }), { value: ['name'] });
  const mangled = findMangledPath(findings.text);
  if (mangled) findings.report(mangledPath({ path: mangled.path }), mangled.edit, [mangled.edit]);
}

function checkModel({ model }: RoleFields, findings: Findings, context: ReadContext): void {
  if (model === undefined || CATALOG.has(model) || context.knownModels.includes(model)) return;
  const place = { value: ['model'] };
  if (model === '') findings.report(emptyModel(), place);
  else if (model === 'inherit') findings.report(inheritAsModel(), place);
  else if (reportForeignModel(model, findings, context)) return;
  else if (OWN_MODEL.test(model)) findings.report(uncataloguedModel({ model }), place);
  else findings.report(unknownCodexModel({ model, guess: nearest(model, [...CATALOG.keys()]) }), place);
}

export interface ModelChoice {
  model?: string;
  model_reasoning_effort?: string;
}

/** A role inherits whichever of the two it does not set. */
export function checkEffort(role: ModelChoice, session: ModelChoice, findings: Findings): void {
  const model = role.model ?? session.model ?? DEFAULT_MODEL;
  const effort = role.model_reasoning_effort ?? session.model_reasoning_effort;
  const efforts = CATALOG.get(model)?.efforts;
  if (effort === undefined || !efforts || efforts.includes(effort)) return;
  if (role.model_reasoning_effort === undefined) {
    findings.report(unsupportedInheritedEffort({ model, effort, efforts }), { value: ['model'] });
    return;
  }
  const modelFrom = role.model ? 'own' : session.model ? 'session' : 'default';
  findings.report(
    unsupportedEffort({ model, modelFrom, effort, efforts }),
    { value: ['model_reasoning_effort'] },
    { replaceWith: spellingVariant(effort, efforts) },
  );
}

function checkShellSwitch({ features }: RoleFields, findings: Findings): void {
  if (!features || valueAt(features, 'shell_tool') !== undefined) return;
  const [key] =
    entriesOf(features).find(([name, on]) => on === false && nearest(name, ['shell_tool', 'shell'])) ?? [];
  if (key !== undefined)
    findings.report(misspeltShellSwitch({ key }), { key: ['features', key] }, { replaceWith: 'shell_tool' });
}

function checkIgnoredKeys(fields: RoleFields, findings: Findings): void {
  const limit = readOnlyKey(fields);
  if (limit !== undefined) findings.report(ignoredSandbox({ key: limit }), { key: [limit] });
  for (const key of Object.keys(fields)) {
    if (key === limit || (isRoleKey(key) && key !== 'sandbox_mode' && key !== 'mcp_servers')) continue;
    findings.report(sessionKeyInRole({ key }), { key: [key] });
  }
  if (!fields.mcp_servers) return;
  reportSecrets(fields.mcp_servers, ['mcp_servers'], findings);
  for (const [name, server] of entriesOf(fields.mcp_servers)) {
    for (const [key] of entriesOf(server).filter(([inner]) => isRoleKey(inner) && inner !== 'name')) {
      findings.report(roleKeyInServer({ key }), { key: ['mcp_servers', name, key] });
    }
  }
}
