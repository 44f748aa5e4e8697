import { entriesOf, type Fields } from '../../model/values.js';
import { code, listOf } from '../../model/words.js';
import { findMangledPath } from '../../syntax/toml-mend.js';
import type { ReadContext } from '../provider.js';
import type { Findings } from '../shared/findings.js';
import { reportForeignModel } from '../shared/models.js';
import { reportSecrets } from '../shared/secrets.js';
import { nearest, respelt } from '../shared/spelling.js';
import { CATALOG, DEFAULT_MODEL, OWN_MODEL } from './models.js';
import { isRoleKey, type RoleFields } from './schema.js';

const BUILT_IN_ROLES = ['default', 'explorer', 'worker'];

export function readOnlyKey(data: Fields): string | undefined {
  if (data.sandbox_mode === 'read-only') return 'sandbox_mode';
  return data.default_permissions === ':read-only' ? 'default_permissions' : undefined;
}

export function checkRole(fields: RoleFields, findings: Findings, context: ReadContext): void {
  checkModel(fields, findings, context);
  checkEffort(fields, findings, context);
  checkIgnoredKeys(fields, findings);
  if (BUILT_IN_ROLES.includes(fields.name.trim())) {
    const message = `This file replaces Codex's own ${code(fields.name)} role.`;
    findings.add('replaces-built-in', ['name'], message, 'Rename it if you want to keep both.');
  }
  const mangled = findMangledPath(findings.text);
  if (mangled) {
    const message = `TOML reads the backslashes in ${code(mangled.path)} as escapes, so Codex gets control characters.`;
    findings.add(
      'lost-text',
      mangled.offset,
      message,
      "Double each backslash, or quote the text with `'''`.",
      () => [mangled.edit],
    );
  }
}

function checkModel({ model }: RoleFields, findings: Findings, context: ReadContext): void {
  if (model === undefined || CATALOG.has(model) || context.knownModels.includes(model)) return;
  const remedy = "Remove `model` to use the parent's.";
  if (model === '') findings.fail('unusable-value', ['model'], '`model` is empty', remedy);
  else if (model === 'inherit')
    findings.fail('foreign-model', ['model'], 'it sends `inherit` to the API as a model id', remedy);
  else if (!reportForeignModel(model, findings, context)) {
    const guess = OWN_MODEL.test(model) ? undefined : nearest(model, [...CATALOG.keys()]);
    const message = `${code(model)} is not in the catalog that Codex bundles, so the role runs without \`apply_patch\`.`;
    findings.add(
      OWN_MODEL.test(model) ? 'uncatalogued-model' : 'unknown-model',
      ['model'],
      message,
      guess ? `Did you mean ${code(guess)}?` : remedy,
    );
  }
}

function checkEffort(fields: RoleFields, findings: Findings, context: ReadContext): void {
  const { model = DEFAULT_MODEL, model_reasoning_effort: effort } = fields;
  const efforts = CATALOG.get(model)?.efforts;
  if (effort === undefined || !efforts || efforts.includes(effort) || context.knownModels.includes(model))
    return;
  const place = { path: ['model_reasoning_effort'], word: effort };
  const cause = `${fields.model === undefined ? 'the default model ' : ''}${code(model)} has no effort ${code(effort)}`;
  const fix = findings.swap(place, effort, respelt(effort, efforts));
  findings.fail('unsupported-effort', place, cause, `Use one of ${listOf(efforts)}.`, fix);
}

function checkIgnoredKeys(fields: RoleFields, findings: Findings): void {
  const limit = readOnlyKey(fields);
  if (limit !== undefined) {
    const message = `Codex ignores ${code(limit)} in a role, so this agent can write wherever its parent can.`;
    findings.add(
      'unenforced-limit',
      [limit],
      message,
      'Start the session with `--sandbox read-only`; no role file can enforce it.',
    );
  }
  for (const key of Object.keys(fields)) {
    if (key === limit || (isRoleKey(key) && key !== 'sandbox_mode' && key !== 'mcp_servers')) continue;
    const message = `Codex ignores ${code(key)} in a role: the agent has its parent's.`;
    findings.add('ignored-key', [key], message, 'Remove it, or set it for the whole session in config.toml.');
  }
  reportSecrets(fields.mcp_servers, ['mcp_servers'], findings);
  for (const [name, server] of entriesOf(fields.mcp_servers)) {
    for (const [key] of entriesOf(server).filter(([inner]) => isRoleKey(inner) && inner !== 'name')) {
      const message = `Codex ignores ${code(key)}: it stands below a table header, so it belongs to that server.`;
      findings.add(
        'ignored-key',
        ['mcp_servers', name, key],
        message,
        'Move it above the first `[table]` line.',
      );
    }
  }
}
