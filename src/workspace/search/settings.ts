import { dirname, join } from 'node:path';
import type { ScopeChoice } from '../../model/options.js';
import type { Problem } from '../../model/rule.js';
import { isFields, stringsIn } from '../../model/values.js';
import type { Provider } from '../../providers/provider.js';
import { contextFor } from '../../providers/read.js';
import { danglingLink } from '../../providers/rules/broken-link.js';
import {
  ignoredSettings,
  rule as invalidSettingsRule,
  notAnObject,
} from '../../providers/rules/invalid-settings.js';
import { skippedLink } from '../../providers/rules/link-not-followed.js';
import { fatalProblem } from '../../providers/rules/stops-program.js';
import type { LayerFormat, SettingsContent, SettingsFile } from '../../providers/settings.js';
import type { Fault, Findings } from '../../providers/shared/findings.js';
import type { ScanContext } from '../agent-file.js';
import { knownTo } from '../config.js';
import { fsOf, namesIn, readText, targetKind, whyUnlistable } from '../file-system.js';
import { displayPath, isInside, resolveGiven, resolveWritten } from '../paths.js';
import { searchedFolders } from '../repository.js';
import { readDataFile, reportDataFault } from './data-file.js';

export type SettingsPath = Pick<SettingsFile, 'path' | 'scope' | 'project' | 'layer' | 'isSkipped'>;

export interface OpenSettings extends SettingsContent {
  file: SettingsFile;
  findings: Findings;
}

const SKIPPED_LINK: Fault = { problem: skippedLink(), place: 'file' };
const NOT_AN_OBJECT: Fault = { problem: notAnObject(), place: 'file' };

/** The settings files that a program reads when it starts in `start`, highest precedence first. */
export function findSettings(
  provider: Provider,
  context: ScanContext,
  scope: ScopeChoice,
  start: string,
): SettingsFile[] {
  return readSettingsFiles(provider, settingsPaths(provider, context, scope, start), context);
}

/** Reads the settings files that exist in these places, and those that they name. The order is kept. */
export function readSettingsFiles(
  provider: Provider,
  places: readonly SettingsPath[],
  context: ScanContext,
): SettingsFile[] {
  const found = new Map<string, SettingsFile>();
  const add = (place: SettingsPath): void => {
    for (const { path, isSkipped } of filesAt(place, context)) {
      if (found.has(path) || (place.layer.personal && context.sharedSettingsOnly)) continue;
      const {
        file,
        includes = [],
        editorFolders,
      } = openSettings(provider, { ...place, path, isSkipped }, context);
      const absolute = (written: string): string =>
        resolveWritten(place.project ?? dirname(path), written, context.host.home);
      found.set(path, { ...file, editorFolders: editorFolders?.map(absolute) });
      for (const { path: written, layer } of includes) add({ ...place, layer, path: absolute(written) });
    }
  };
  for (const place of places) add(place);
  return [...found.values()];
}

/** Where a program that starts in `start` looks for settings, highest precedence first. */
export function settingsPaths(
  provider: Provider,
  { host }: ScanContext,
  scope: ScopeChoice,
  start: string,
): SettingsPath[] {
  const layers = provider.settings?.layers.filter((layer) => scope === 'all' || layer.scope === scope) ?? [];
  return layers.flatMap((layer): SettingsPath[] => {
    if (layer.scope === 'user')
      return stringsIn([layer.path(host)]).map((path) => ({
        path: resolveGiven(host.cwd, path),
        scope: 'user',
        layer,
      }));
    return searchedFolders({ ...host, cwd: start }, layer.search, layer.paths[0] ?? '').flatMap((project) =>
      layer.paths.map((path) => ({ path: join(project, path), scope: 'project', project, layer })),
    );
  });
}

/** Whatever lies in a file's place counts, so that a pipe, a folder or a broken link is reported. */
function filesAt(
  { path, layer: { folderOf } }: SettingsPath,
  { host }: ScanContext,
): Pick<SettingsPath, 'path' | 'isSkipped'>[] {
  const fs = fsOf(host);
  if (!fs.kindAt(path)) return [];
  if (folderOf === undefined || targetKind(fs, path) !== 'folder' || whyUnlistable(fs, path))
    return [{ path }];
  return namesIn(fs, path)
    .filter((name) => name.endsWith(folderOf))
    .map((name) => join(path, name))
    .map((file) => ({ path: file, isSkipped: fs.kindAt(file) === 'link' }));
}

export function openSettings(provider: Provider, place: SettingsPath, context: ScanContext): OpenSettings {
  const { host, config, confineTo } = context;
  const fs = fsOf(host);
  // A source may be the agents folder alone, and the settings that limit its agents lie above it.
  const boundary =
    confineTo === undefined || place.project === undefined ? undefined : fs.realPath(place.project);
  const parsed = readDataFile(fs, provider, place.path, place.layer, boundary);
  const { findings } = parsed;
  const fault =
    (place.isSkipped && SKIPPED_LINK) || parsed.fault || (isFields(parsed.data) ? undefined : NOT_AN_OBJECT);
  const file = {
    ...place,
    label: displayPath(host.cwd, place.path),
    data: fault ? undefined : parsed.data,
  };
  if (!fault) {
    const named = (path: string): string => resolveWritten(dirname(place.path), path, host.home);
    const content = provider.settings?.read?.(file, findings, {
      ...contextFor(provider, knownTo(provider, config)),
      readText: (path) => readText(fs, named(path), boundary),
      leadsOutside: (path) =>
        !isInside(fs.realPath(place.project ?? dirname(place.path)), fs.realPath(named(path))),
    });
    // Some programs ignore a file for one bad value, as they do for bad syntax.
    if (findings.has(invalidSettingsRule)) return { file: { ...file, data: undefined }, findings };
    return { ...content, file, findings };
  }
  if (place.layer.whenBroken === 'unreported') return { file, findings };
  reportDataFault(findings, fault, outcomeOf(fault.problem, place.layer));
  return { file, findings };
}

function outcomeOf(problem: Problem, { whenBroken }: LayerFormat): Problem {
  // To a program, a link that leads nowhere is a missing file.
  const isFatal = whenBroken === 'stops-program' && problem.kind !== danglingLink;
  return isFatal ? fatalProblem({ problem }) : ignoredSettings({ problem });
}
