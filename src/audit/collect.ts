import { fileWithin, openSource, sourceLabel } from '../install/sources/open-source.js';
import type { SourceLocation } from '../install/sources/source-spec.js';
import { messageWithLine } from '../model/finding.js';
import type { ScopeChoice } from '../model/options.js';
import type { AuditSkip } from '../model/reports.js';
import { UsageError } from '../model/usage-error.js';
import { Destination } from '../plan/destination.js';
import { loadedBy } from '../providers/read.js';
import { PROVIDERS } from '../providers/registry.js';
import { isBeyondOurLimits } from '../providers/rules/limit-exceeded.js';
import { type AgentFile, isProse, listedBy, type ScanContext } from '../workspace/agent-file.js';
import { borrowsFolders, isInUse } from '../workspace/borrowed.js';
import { type DependencyFinder, dependencyFinder } from '../workspace/dependencies/finder.js';
import { fsOf } from '../workspace/file-system.js';
import { type GuardFinder, guardFinder } from '../workspace/guard-state.js';
import { Judge, type Judged } from '../workspace/judge/judge.js';
import { displayPath, isInside } from '../workspace/paths.js';
import { scanEach } from '../workspace/scan.js';
import { agentSetOf } from '../workspace/search/agent-set.js';
import { nestedFolders } from '../workspace/search/nested-folders.js';
import { searchPathOf } from '../workspace/search/search-path.js';
import { type InspectedAgent, inspect } from './inspect.js';
import { sharedServersOf } from './shared-servers.js';

export interface Inventory {
  agents: InspectedAgent[];
  skipped: AuditSkip[];
}

interface CollectedFile {
  agents: Omit<InspectedAgent, 'open'>[];
  skipped: AuditSkip[];
}

/** The agents under these absolute paths, or with none, those that the programs load in the scope. */
export function collectLocal(paths: readonly string[], scope: ScopeChoice, context: ScanContext): Inventory {
  const asSources = paths.length > 0;
  const guardOf = guardFinder(context.host);
  const availableTo = dependencyFinder(context.host);
  const keep = (file: AgentFile): CollectedFile =>
    collectFile(file, displayPath(context.host.cwd, file.path), {
      guardOf,
      availableTo,
      isSource: asSources && !file.folder?.borrowed,
    });
  const { files } = scanEach({ paths, scope }, { ...context, asSources }, keep);
  return inventoryOf([...files, ...borrowedFiles(paths, scope, context, keep)]);
}

/** The agents of the projects and plugins below the working folder, which a change can add to as well. */
export function collectNested(context: ScanContext): Inventory[] {
  const folders = nestedFolders(fsOf(context.host), context.host.cwd);
  return folders.length > 0 ? [collectLocal(folders, 'project', context)] : [];
}

/** Fetches into subport's cache. Nothing in the repository is run, and no link may lead out of it. */
export function collectFromGit(location: SourceLocation, context: ScanContext): Inventory {
  const destination = new Destination(context.host, 'project');
  const source = openSource(
    { ...location, to: [] },
    destination,
    { pins: [], refreshes: () => true },
    context,
  );
  if (source.problem !== undefined) throw new UsageError(source.problem);
  const guardOf = guardFinder(context.host);
  return inventoryOf(
    source.files.flatMap((sourceFile) => {
      const file = sourceFile.open();
      const label = sourceLabel(source, fileWithin(source, sourceFile), destination);
      return file
        ? { value: collectFile(file, label, { guardOf, isSource: true }), reopen: sourceFile.open }
        : [];
    }),
  );
}

/** The files that a program in use reads from the folder of another, where their limits may mean nothing to it. */
function borrowedFiles(
  paths: readonly string[],
  scope: ScopeChoice,
  context: ScanContext,
  keep: (file: AgentFile) => CollectedFile,
): Judged<CollectedFile>[] {
  const readers = PROVIDERS.filter(
    (provider) => borrowsFolders(provider) && isInUse(provider, context, scope),
  );
  return readers.flatMap((provider) => {
    const searchPath = searchPathOf(provider, context, scope, { borrowed: true });
    const isRequested = (path: string): boolean =>
      searchPath.folders.some((folder) => folder.borrowed && isInside(folder.path, path)) &&
      (paths.length === 0 || paths.some((asked) => isInside(asked, path)));
    // Why a file does not load is reported only for the program that owns the folder.
    const keepAgents = (file: AgentFile): CollectedFile => ({ agents: keep(file).agents, skipped: [] });
    return new Judge(agentSetOf(searchPath, context), context).judge({ isRequested, keep: keepAgents });
  });
}

interface CollectOptions {
  guardOf: GuardFinder;
  availableTo?: DependencyFinder;
  /** In a source, a shadowed agent can still be installed, so it counts. */
  isSource: boolean;
}

function collectFile(
  file: AgentFile,
  path: string,
  { guardOf, availableTo, isSource }: CollectOptions,
): CollectedFile {
  const { provider, folder, findings } = file;
  const scope = folder?.scope ?? 'project';
  const agents = (isSource ? loadedBy(file) : listedBy(file)).map((definition) => {
    const inspection = inspect(file, definition, guardOf(file, definition));
    if (availableTo)
      inspection.abilities.sharedServers = sharedServersOf(definition, () => availableTo(file));
    return Object.assign(inspection, { provider, scope, path });
  });
  const fault = agents.length === 0 && !isProse(file) ? findings.withEffect('halts', 'skips') : undefined;
  if (!fault) return { agents, skipped: [] };
  const skip = { path, provider: provider.id, message: messageWithLine(fault) };
  return { agents, skipped: [isBeyondOurLimits(fault.problem) ? { ...skip, unchecked: true } : skip] };
}

function inventoryOf(files: readonly Pick<Judged<CollectedFile>, 'value' | 'reopen'>[]): Inventory {
  return {
    agents: files.flatMap(({ value, reopen }) =>
      value.agents.map((agent) => Object.assign(agent, { open: reopen })),
    ),
    skipped: files.flatMap(({ value }) => value.skipped),
  };
}
