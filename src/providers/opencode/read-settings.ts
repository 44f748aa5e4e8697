import * as z from 'zod/mini';
import { entriesOf, type Fields, groupBy, isFields, once, valueAt } from '../../model/values.js';
import type { KeyPath } from '../../syntax/positions.js';
import type { Definition } from '../provider.js';
import type { SettingsContent, SettingsContext, SettingsFile } from '../settings.js';
import { checkFields } from '../shared/check-fields.js';
import { anyMap, optional } from '../shared/field.js';
import type { Findings } from '../shared/findings.js';
import { accessOf } from './access.js';
import { isBuiltInAgent } from './built-in-agents.js';
import { checkAgent } from './check-fields.js';
import { checkPermission } from './check-permission.js';
import { definitionOf } from './definition.js';
import { mergeAgent } from './merge.js';
import { missingReferencedFile, version2Permissions } from './messages.js';
import { rulesOf } from './permission.js';
import { schema } from './schema.js';
import { entriesIn, type SettingsEntry } from './settings-entries.js';

/** The keys that bear on agents. OpenCode checks more, and ignores those that it does not know. */
const settingsSchema = once(() => {
  const { permission, tools, model } = schema().shape;
  const agent = z.extend(schema(), { prompt: optional(z.string(), 'The instructions, or `{file:./path}`.') });
  const agents = optional(z.record(z.string(), agent), "A map from each agent's name to its fields.");
  const mcp = optional(z.record(z.string(), anyMap()), "A map from each server's name to its settings.");
  return z.looseObject({ permission, tools, model, mcp, agent: agents, mode: agents });
});

export function readSettings(
  file: SettingsFile,
  findings: Findings,
  context: SettingsContext,
): SettingsContent {
  const { data } = file;
  if (!isFields(data)) return {};
  reportVersion2Permissions(data, findings);
  if (!checkFields(settingsSchema(), data, findings, { isFatal: true })) {
    file.data = undefined;
    return {};
  }
  // A file can be read more than once.
  file.outsideFiles = undefined;
  for (const entry of entriesIn(data)) fillInFiles(entry, file, findings, context);
  checkPermission(data, accessOf(rulesOf(data)), { findings, context, within: [] });

  const entries = entriesIn(data).filter(({ fields }) => schema().safeParse(fields).success);
  for (const { section, name, fields } of entries)
    checkAgent(fields, accessOf(rulesOf(fields)), { findings, context, within: [section, name] });
  const custom = entries.filter(({ name }) => !isBuiltInAgent(name));
  return { definitions: [...groupBy(custom, ({ name }) => name).values()].flatMap(definitionIn) };
}

/** An entry that only turns an agent off defines none. */
function definitionIn(entries: [SettingsEntry, ...SettingsEntry[]]): Definition[] {
  const [{ section, name }] = entries;
  const fields = mergeAgent(entries.map((entry) => entry.fields));
  return fields.disable ? [] : [{ ...definitionOf(name, fields), keyPath: [section, name] }];
}

function reportVersion2Permissions(data: Fields, findings: Findings): void {
  const holders: KeyPath[] = ['agent', 'agents', 'mode'].flatMap((section) =>
    entriesOf(data[section]).map(([name]) => [section, name]),
  );
  for (const path of [[], ...holders].map((holder) => [...holder, 'permissions']))
    if (valueAt(data, ...path) !== undefined) findings.report(version2Permissions(), { key: path });
}

/** OpenCode fills in `{file:…}` before it parses, so the data changes in place and every later use sees the text. */
function fillInFiles(
  { section, name }: SettingsEntry,
  file: SettingsFile,
  findings: Findings,
  context: SettingsContext,
): void {
  const written = valueAt(file.data, section, name) as Fields;
  for (const key of ['prompt', 'system', 'description']) {
    const value = written[key];
    if (typeof value !== 'string') continue;
    written[key] = value.replace(/\{file:([^{}]+)\}/g, (reference, path: string) => {
      const text = context.readText(path);
      // Whether a file outside the project exists depends on the machine.
      if (text === undefined && !/^(?:[~/]|[a-z]:)/i.test(path))
        findings.report(missingReferencedFile({ path }), { value: [section, name, key] });
      if (text !== undefined && context.leadsOutside(path)) {
        file.outsideFiles ??= [];
        file.outsideFiles.push({ keyPath: [section, name, key], path });
      }
      return text?.trim() ?? reference;
    });
  }
}
