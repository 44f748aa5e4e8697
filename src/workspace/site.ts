import type { Agent } from '../model/agent.js';
import type { Provider } from '../providers/provider.js';
import { loadedBy } from '../providers/read.js';
import { type AgentFile, listedBy, type ScanContext } from './agent-file.js';
import { readFolder, readLookalike } from './folder-files.js';
import { type Folder, gitRootOf, lookalikesOf } from './folders.js';
import { displayPath } from './paths.js';
import { markShadowed } from './precedence.js';
import { readSettings } from './settings-file.js';

/** The folders that one program reads together, highest precedence first. */
export interface Site {
  provider: Provider;
  folders: Folder[];
}

/** Reads a site the way its program does. The files come back highest precedence first. */
export function readSite(
  { provider, folders }: Site,
  context: ScanContext,
  isReported: (file: AgentFile) => boolean = () => true,
): AgentFile[] {
  const lower = new Map<string, Agent>();
  const outranked = (name: string): Agent | undefined => lower.get(name);
  const settings: unknown[] = [];
  let files: AgentFile[] = [];
  for (const folder of folders.toReversed()) {
    const { data, files: declared = [] } = readSettings(provider, folder, context, outranked) ?? {};
    const claimed = new Set(declared.map((file) => file.path));
    const found = readFolder(provider, folder, context, outranked)
      .filter((file) => !claimed.has(file.path))
      .sort((a, b) => provider.layout.precedence(a.source.relative, b.source.relative));
    const strays =
      folder.borrowed || folder.bundle !== undefined
        ? []
        : lookalikesOf(folder, folders).flatMap((path) => readLookalike(provider, path, folder, context));
    const layer = [...declared, ...found, ...strays.filter((file) => !claimed.has(file.path))];
    for (const { listedAs, agent } of layer.flatMap(loadedBy)) lower.set(listedAs, agent);
    if (data !== undefined) settings.unshift(data);
    files = [...layer, ...files];
  }
  // Two folders can share a lookalike neighbour.
  files = [...new Map(files.map((file) => [file.path, file])).values()];
  if (context.alone) return files;
  markShadowed(files, context.host.cwd, isReported);
  applySettings(provider, files, settings);
  spreadHalt(files, context.host.cwd);
  return files;
}

function applySettings(provider: Provider, files: readonly AgentFile[], settings: readonly unknown[]): void {
  const inGit = new Map<string, boolean>();
  for (const file of files) {
    const project = file.folder?.project;
    if (project !== undefined && !inGit.has(project)) inGit.set(project, gitRootOf(project) !== undefined);
    const session = { settings, inGitRepository: project === undefined ? undefined : inGit.get(project) };
    for (const definition of listedBy(file)) provider.settings?.review(definition, file.findings, session);
  }
}

function spreadHalt(files: readonly AgentFile[], cwd: string): void {
  const culprit = files.find((file) => file.findings.withEffect('halts'));
  if (!culprit) return;
  for (const file of files.filter((other) => loadedBy(other).length > 0)) {
    file.findings.skip(
      'stopped-by-neighbour',
      0,
      `${displayPath(cwd, culprit.path)} stops the whole program`,
      'Mend that file.',
    );
  }
}
