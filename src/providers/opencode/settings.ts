import { basename } from 'node:path';
import { type Fields, uniqueBy } from '../../model/values.js';
import type { Definition } from '../provider.js';
import { agentDisabled } from '../rules/disabled.js';
import type { Origin, Session, Settings, SettingsFile } from '../settings.js';
import { Findings } from '../shared/findings.js';
import { takeStatedLimits } from '../shared/stated-limits.js';
import { checkOverrides } from './check-overrides.js';
import { definitionOf, isFromFile } from './definition.js';
import { byLayer, LAYERS, type LayerPosition } from './layers.js';
import { mergeAgent, sharedSettings } from './merge.js';
import { switchedOff } from './messages.js';
import { readSettings } from './read-settings.js';
import { schema } from './schema.js';
import { entriesNamed, type SettingsEntry } from './settings-entries.js';

/** What one file or one settings entry says about an agent. */
interface Part extends LayerPosition {
  path: string;
  label: string;
  fields: Fields;
  outsideFiles?: Definition['outsideFiles'];
}

export const settings: Settings = { layers: LAYERS, read: readSettings, apply };

function apply(definition: Definition, findings: Findings, session: Session): void {
  const { listedAs, keyPath } = definition;
  const parts = partsOf(definition, session);
  // The fields of an agent whose frontmatter is code are unknown.
  if (!isFromFile(definition) && !keyPath) return;
  const switching = parts.findLast(({ fields }) => fields.disable !== undefined);
  if (switching?.fields.disable) {
    if (switching.path === session.file.path) findings.report(switchedOff(), { key: ['disable'] });
    else
      findings.report(agentDisabled({ file: switching.label, setting: 'disable' }), {
        key: keyPath ?? ['name'],
      });
  }
  if (parts.length === 1 && session.settings.length === 0) return;

  const [first, ...others] = parts.map(({ fields }) => fields);
  const fields = first && others.length === 0 ? first : mergeAgent(parts.map((part) => part.fields));
  const shared = sharedSettings(session.settings);
  const merged = definitionOf(listedAs, fields, shared);
  // Any damage to the limits paragraph was reported when its own file was read.
  const agent = takeStatedLimits(merged.agent, new Findings(merged.prompt, findings.program));
  Object.assign(definition, merged, { agent });
  if (parts.some(({ outsideFiles }) => outsideFiles)) definition.outsideFiles = outsideFilesIn(parts);
  checkOverrides(fields, shared.rules, findings, keyPath ?? []);
}

/** A field that a later part replaces is not used, and neither is its file. */
function outsideFilesIn(parts: readonly Part[]): Definition['outsideFiles'] {
  const used = parts.flatMap((part) =>
    (part.outsideFiles ?? []).filter(
      ({ field }) => parts.findLast(({ fields }) => fields[field] !== undefined) === part,
    ),
  );
  return uniqueBy(used, ({ field, path }) => `${field} ${path}`);
}

/** Lowest precedence first. */
function partsOf(definition: Definition, { settings: files, file, namesakes }: Session): Part[] {
  const entries = files.toReversed().flatMap(({ path, label, layer, project, data, outsideFiles }) =>
    entriesNamed(definition.listedAs, data)
      .filter(({ fields }) => schema().safeParse(fields).success)
      .map(({ section, fields }) => ({
        section,
        part: {
          path,
          label,
          kind: layer.kind,
          project,
          fields,
          outsideFiles: outsideFiles && usedIn(section, definition.listedAs, outsideFiles),
        },
      })),
  );
  const inFiles = [...namesakes.toReversed(), { file, definition }].flatMap(partInFile);
  const inSection = (isMode: boolean): Part[] =>
    entries.filter(({ section }) => (section === 'mode') === isMode).map(({ part }) => part);
  // The old `mode` section is merged after everything else.
  return [...[...inSection(false), ...inFiles].sort(byLayer), ...inSection(true)];
}

function usedIn(
  section: SettingsEntry['section'],
  name: string,
  files: NonNullable<SettingsFile['outsideFiles']>,
): Definition['outsideFiles'] {
  const promptKey = section === 'agents' ? 'system' : 'prompt';
  return files.flatMap(({ keyPath: [inSection, ofAgent, key], path }) => {
    if (inSection !== section || ofAgent !== name) return [];
    if (key === promptKey) return { field: 'prompt', path };
    return key === 'description' ? { field: key, path } : [];
  });
}

function partInFile({ file, definition }: { file: Origin; definition: Definition }): Part[] {
  if (!isFromFile(definition)) return [];
  const { part } = definition;
  const label = file.scope === 'user' ? `your own ${basename(file.path)}` : `another ${basename(file.path)}`;
  return [{ path: file.path, label, kind: part.folderKind, project: file.project, fields: part.fields }];
}
