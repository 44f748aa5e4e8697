import { basename, dirname } from 'node:path';
import type { Agent } from '../../model/agent.js';
import type { Problem } from '../../model/rule.js';
import { groupBy, once } from '../../model/values.js';
import type { Definition } from '../../providers/provider.js';
import { loadedBy } from '../../providers/read.js';
import { notInManifest } from '../../providers/rules/ignored-file.js';
import { missingAgentFile } from '../../providers/rules/unreadable-file.js';
import { misnamedFolder } from '../../providers/rules/wrong-folder.js';
import type { Origin, SettingsFile } from '../../providers/settings.js';
import { takeStatedLimits } from '../../providers/shared/stated-limits.js';
import { type AgentFile, listedBy, type ScanContext } from '../agent-file.js';
import { type AgentSet, type Candidate, isAgentFile } from '../candidate.js';
import { hasOtherKindName, hasProseName } from '../collections/other-files.js';
import { fsOf } from '../file-system.js';
import { type Folder, hasExtension, isInFolder, similarlyNamedFolders } from '../folders.js';
import { posixRelative, resolveWritten } from '../paths.js';
import { gitRootOf } from '../repository.js';
import { entryAt, type WalkEntry, walk } from '../walk.js';
import { asAgentFile } from './data-file.js';
import { type EntryRequest, entriesIn, readEntry, readOpened, reportUnopened } from './folder-files.js';
import type { SearchPath } from './search-path.js';
import { openSettings } from './settings.js';

type Outranked = EntryRequest['outranked'];

/** Lists the files of a search path without reading its agents. With `parts`, folders are listed only in part. */
export function agentSetOf(
  searchPath: SearchPath,
  context: ScanContext,
  parts?: readonly WalkEntry[],
): AgentSet {
  const { provider, folders, settings, manifest, brokenPluginFiles = [] } = searchPath;
  const byParent = groupBy(
    folders.filter(({ borrowed, plugin }) => !borrowed && !plugin),
    ({ path }) => dirname(path),
  );
  const besideOf = (file: SettingsFile): Folder | undefined => byParent.get(dirname(file.path))?.[0];
  const outranksFolder = (file: SettingsFile): boolean =>
    !provider.layout.merges && besideOf(file) !== undefined;
  const outranking = groupBy(settings.filter(outranksFolder), besideOf);
  const candidates = new Map<string, Candidate>();
  const add = (found: readonly Candidate[]): void => {
    for (const candidate of found)
      if (!candidates.has(candidate.path)) candidates.set(candidate.path, candidate);
  };
  const below = (rank: number): Outranked =>
    agentFinder(() => [...candidates.values()].filter((one) => one.rank > rank));

  if (manifest && manifest.findings.list.length > 0)
    add([wholeFileCandidate(manifest.path, 0, () => manifest)]);
  add(brokenPluginFiles.map((file) => wholeFileCandidate(file.path, 0, () => file)));
  for (const [index, folder] of folders.entries()) {
    const rank = 2 * index + 1;
    const outranked = below(rank);
    for (const file of outranking.get(folder) ?? [])
      add(inSettings(searchPath, file, { folder, rank: rank - 1, outranked }, context));
    add(
      entriesIn(provider, folder, context, parts).map((entry) => ({
        path: entry.path,
        rank,
        relative: entry.relative,
        isSelfContained: !entry.problem && provider.layout.haltsOn !== 'invalid-file',
        read: () => readEntry({ provider, entry, folder, outranked }, context),
      })),
    );
  }
  for (const [index, file] of settings.filter((one) => !outranksFolder(one)).entries()) {
    const { scope, project } = file;
    const rank = 2 * folders.length + index;
    const folder = besideOf(file) ?? { path: dirname(file.path), scope, project };
    add(inSettings(searchPath, file, { folder, rank, outranked: below(rank) }, context));
  }
  add(unopenedIn(searchPath, context));
  return {
    provider,
    candidates: [...candidates.values()],
    applySettings: settingsApplier(searchPath, context),
  };
}

function wholeFileCandidate(path: string, rank: number, read: Candidate['read']): Candidate {
  return { path, rank, relative: basename(path), isSelfContained: false, read };
}

/** Finds an agent by name. It reads the files on first use, and keeps only which file has each name. */
function agentFinder(candidates: () => Candidate[]): (name: string) => Agent | undefined {
  const definitionsOf = (candidate: Candidate | undefined): Definition[] => {
    const file = candidate?.read();
    return isAgentFile(file) ? loadedBy(file) : [];
  };
  const byName = once(() => {
    const lowestFirst = candidates().sort((a, b) => b.rank - a.rank);
    return new Map(
      lowestFirst.flatMap((one) => definitionsOf(one).map(({ listedAs }) => [listedAs, one] as const)),
    );
  });
  return (name) => definitionsOf(byName().get(name)).find(({ listedAs }) => listedAs === name)?.agent;
}

/** The settings file itself, and the agent files that it names. */
function inSettings(
  { provider }: SearchPath,
  file: SettingsFile,
  { folder, rank, outranked }: { folder: Folder; rank: number; outranked: Outranked },
  context: ScanContext,
): Candidate[] {
  const { host } = context;
  const declared = (openSettings(provider, file, context).declarations ?? []).map((declaration) => {
    const { file: written = '' } = declaration;
    const entry = entryAt(
      fsOf(host),
      resolveWritten(dirname(file.path), written, host.home),
      basename(written),
    );
    return { declaration, written, entry };
  });
  const readOwn = (): AgentFile | undefined => {
    const { findings, definitions = [] } = openSettings(provider, file, context);
    for (const definition of definitions) definition.agent = takeStatedLimits(definition.agent, findings);
    for (const { declaration, written } of declared.filter(({ entry }) => !entry)) {
      const { name, keyPath } = declaration;
      findings.report(missingAgentFile({ name, path: written }), keyPath ? { value: keyPath } : 'file');
    }
    if (definitions.length + findings.list.length === 0) return undefined;
    return { ...asAgentFile(provider, file.path, findings, folder), definitions };
  };
  return [
    { ...wholeFileCandidate(file.path, rank, readOwn), relative: '' },
    ...declared.flatMap(({ declaration, entry }) =>
      entry
        ? [
            wholeFileCandidate(entry.path, rank, () =>
              readOpened({ provider, entry, folder, declaration, outranked }, context),
            ),
          ]
        : [],
    ),
  ];
}

/** Files in folders that the program would seem to read, and does not. */
function unopenedIn({ provider, folders, unread, manifest }: SearchPath, context: ScanContext): Candidate[] {
  const fs = fsOf(context.host);
  const inFolder = (path: string, folder: Folder, problem: Problem, isDeep = true): Candidate[] =>
    walk(fs, path, { confineTo: context.confineTo, enters: () => isDeep })
      .filter((entry) => hasExtension(provider.layout, entry.relative))
      .map((entry) => ({
        ...wholeFileCandidate(entry.path, 0, () =>
          reportUnopened({ provider, entry, folder }, problem, context),
        ),
        isSelfContained: true,
      }));
  const mistaken = folders
    .filter((folder) => !folder.borrowed && !folder.plugin && !folder.editorOnly)
    .flatMap((folder) =>
      similarlyNamedFolders(fs, folder, folders).flatMap((path) =>
        inFolder(path, folder, misnamedFolder({ name: basename(path), expected: basename(folder.path) })),
      ),
    );
  const unlisted = unread ? inFolder(unread.folder.path, unread.folder, unread.problem) : [];
  // An agent that is added beside those which a manifest lists one by one is easily left out of the list.
  const forgotten = folders.flatMap(({ only, ...folder }) => {
    if (!only || !manifest || !folder.plugin || folder.path === unread?.folder.path) return [];
    const problem = notInManifest({ manifest: posixRelative(folder.plugin.root, manifest.path) });
    return inFolder(folder.path, folder, problem, false).filter(
      ({ path }) => !hasProseName(path) && !hasOtherKindName(path),
    );
  });
  return [
    ...mistaken,
    ...[...unlisted, ...forgotten].filter(
      ({ path }) => !unread?.except.some((folder) => isInFolder(folder, path)),
    ),
  ];
}

function settingsApplier(
  { provider, settings }: SearchPath,
  context: ScanContext,
): AgentSet['applySettings'] {
  const apply = provider.settings?.apply;
  if (!apply) return undefined;
  const readable = settings.filter(({ data }) => data !== undefined);
  const broken = settings.filter(({ data }) => data === undefined).map(({ label }) => label);
  const inGit = new Map<string | undefined, boolean | undefined>([[undefined, undefined]]);
  return (file, merged) => {
    if (broken.length > 0) file.brokenSettings = broken;
    const origin = originOf(file);
    const { project } = origin;
    if (project !== undefined && !inGit.has(project))
      inGit.set(project, gitRootOf(fsOf(context.host), project) !== undefined);
    const inGitRepository = inGit.get(project);
    // A conversion may take an agent that loses its name here, and must not lose its limits.
    for (const definition of context.asSources ? loadedBy(file) : listedBy(file)) {
      const before = file.findings.list.length;
      const namesakes = merged.length === 0 ? [] : namesakesOf(definition, merged);
      apply(definition, file.findings, { settings: readable, file: origin, inGitRepository, namesakes });
      if (file.isSettings) skipOnlyThisAgent(definition, file, before);
    }
  };
}

function namesakesOf(
  { listedAs }: Definition,
  files: readonly AgentFile[],
): { file: Origin; definition: Definition }[] {
  return files.flatMap((file) =>
    loadedBy(file)
      .filter((other) => other.listedAs === listedAs)
      .map((definition) => ({ file: originOf(file), definition })),
  );
}

function originOf({ path, folder }: AgentFile): Origin {
  return { path, scope: folder?.scope ?? 'project', project: folder?.project };
}

/** A finding that disables one agent in a settings file must not skip the file's other agents. */
function skipOnlyThisAgent(definition: Definition, file: AgentFile, firstFinding: number): void {
  for (const finding of file.findings.list.slice(firstFinding).filter(({ effect }) => effect === 'skips')) {
    finding.effect = undefined;
    file.definitions = file.definitions.filter((other) => other !== definition);
  }
}
