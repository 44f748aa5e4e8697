import { join } from 'node:path';
import { entriesOf, stringsIn, valueAt } from '../../model/values.js';
import type { Definition } from '../provider.js';
import type { LayerFormat, Session, Settings } from '../settings.js';
import type { Findings } from '../shared/findings.js';
import { copilotHome } from './home.js';
import { turnedOff } from './messages.js';
import { offeredTools } from './offered.js';
import { toolList } from './write.js';

export const WITH_COMMENTS: LayerFormat = {
  syntax: 'jsonc-trailing-commas',
  allowsEmpty: true,
  whenBroken: 'ignores-file',
};
const IN_REPOSITORY = {
  syntax: 'json',
  rejectsBom: true,
  whenBroken: 'ignores-file',
  scope: 'project',
  search: { in: 'git-root' },
} as const;

const EDITOR = 'vscode';

export const settings: Settings = {
  layers: [
    { ...IN_REPOSITORY, paths: ['.github/copilot/settings.local.json'], personal: true },
    { ...IN_REPOSITORY, paths: ['.github/copilot/settings.json'] },
    { ...WITH_COMMENTS, scope: 'user', path: (host) => join(copilotHome(host), 'settings.json') },
    {
      ...WITH_COMMENTS,
      whenBroken: 'unreported',
      kind: EDITOR,
      scope: 'project',
      paths: ['.vscode/settings.json'],
    },
  ],
  read: ({ layer, data }) => (layer.kind === EDITOR ? { editorFolders: foldersAddedInEditor(data) } : {}),
  apply,
};

/** A map from each folder to whether it is on. */
function foldersAddedInEditor(data: unknown): string[] {
  return entriesOf(valueAt(data, 'chat.agentFilesLocations')).flatMap(([path, isOn]) =>
    isOn === true ? [path] : [],
  );
}

function apply(definition: Definition, findings: Findings, session: Session): void {
  // Copilot takes `subagents` from the user's settings alone.
  const file = session.settings.find(({ scope }) => scope === 'user');
  if (!file) return;
  const { listedAs: name, agent } = definition;
  if (stringsIn(valueAt(file.data, 'subagents', 'disabledSubagents')).includes(name))
    findings.report(turnedOff({ name, file: file.label }), { value: ['name'] });

  const model = valueAt(file.data, 'subagents', 'agents', name, 'model');
  if (typeof model !== 'string') return;
  definition.model = model === 'inherit' ? undefined : model;
  const written = agent.native.copilot?.tools;
  const names = Array.isArray(written) ? stringsIn(written) : toolList(agent);
  definition.offered = names && offeredTools(names, model);
}
