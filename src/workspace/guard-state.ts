import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Access, narrow } from '../model/access.js';
import type { Artefact } from '../model/artefact.js';
import { withLfLineEnds } from '../model/text.js';
import { memoised, valueAt } from '../model/values.js';
import type { ArtefactLocation } from '../providers/layout.js';
import type { Definition } from '../providers/provider.js';
import { readSource } from '../providers/read.js';
import { isGuardScript, isReleasedGuard, pluginGuardKey } from '../providers/shared/released-guards.js';
import { parseJson } from '../syntax/json-document.js';
import type { AgentFile } from './agent-file.js';
import { setupFinder } from './approvals.js';
import { expectedGuard, folderInPlugin } from './expected-guard.js';
import { type FileHost, fsOf, readText } from './file-system.js';
import { displayPath } from './paths.js';

export type GuardStatus =
  | { state: 'active'; granted: Access }
  /**
   * `granted` is set if only this user's approval is missing, and `turnedOffBy` if a project file disables the guard.
   */
  | { state: 'waiting'; step: string; granted?: Access; turnedOffBy?: string }
  | { state: 'broken'; path: string; isMissing: boolean };

export type GuardFinder = (file: AgentFile, definition: Definition) => GuardStatus | undefined;

/** Finds out whether an agent's guard runs, which no program says. Undefined for an agent that has none here. */
export function guardFinder(host: FileHost): GuardFinder {
  const setupFor = setupFinder(host);
  // git can change the line ends of a file that it checks out.
  const textAt = memoised(String, (path: string) => withLfLineEnds(readText(fsOf(host), path) ?? ''));
  const broken = (path: string, isMissing: boolean): GuardStatus => ({
    state: 'broken',
    path: displayPath(host.cwd, path),
    isMissing,
  });

  return (file, definition) => {
    const { provider, folder, source, path } = file;
    const { guard, layout } = provider;
    if (!definition.guarded || !guard || !folder || folder.borrowed) return undefined;
    // Settings have narrowed `definition`, and a guard is made from the file alone.
    const [{ agent } = definition] = readSource(provider, source, {
      withoutPositions: true,
      withoutExcerpts: true,
    }).definitions;
    const expected = expectedGuard(file, source.text, agent);
    if (!expected) return undefined;
    const { text, artefacts, granted } = expected;
    if (text !== source.text) return broken(path, false);
    for (const artefact of artefacts) {
      const location = layout.locations?.[artefact.location];
      const place = pathOf(artefact, location, file, host);
      const isEarlier = (): boolean =>
        artefact.kind === 'file' &&
        isGuardScript(artefact.location, artefact.name) &&
        isReleasedGuard(folder.plugin ? pluginGuardKey(provider.id) : provider.id, (name) =>
          textAt(join(dirname(place), name)),
        );
      if (!containsArtefact(textAt(place), artefact, location) && !isEarlier())
        return broken(place, textAt(place) === '');
    }
    // Like a user's own guard, a plugin's needs no trust in the folder.
    const question = {
      ...setupFor(folder.project ?? host.cwd),
      scope: folder.plugin ? 'user' : folder.scope,
    };
    const step = guard.pendingStep(question);
    const guarded = narrow(definition.granted, granted);
    if (step === undefined) return { state: 'active', granted: guarded };
    const switchFile = guard.turnedOffBy?.(question);
    return switchFile === undefined
      ? { state: 'waiting', step, granted: guarded }
      : { state: 'waiting', step, turnedOffBy: displayPath(host.cwd, switchFile) };
  };
}

function pathOf(
  artefact: Artefact,
  location: ArtefactLocation | undefined,
  file: AgentFile,
  host: FileHost,
): string {
  const { project, plugin } = file.folder ?? {};
  const own = project === undefined ? location?.user?.(host) : join(project, location?.project ?? '');
  const base = plugin ? folderInPlugin(file, artefact, plugin.root) : own;
  return join(base ?? '', artefact.kind === 'file' ? artefact.name : '');
}

function containsArtefact(text: string, artefact: Artefact, location: ArtefactLocation | undefined): boolean {
  if (artefact.kind === 'file') return text === artefact.content.toString();
  const value = valueAt(parseJson(text, { comments: location?.format !== 'json' }).data, ...artefact.keys);
  const candidates = artefact.kind === 'item' && Array.isArray(value) ? value : [value];
  return candidates.some((candidate) => isDeepStrictEqual(candidate, artefact.value));
}
