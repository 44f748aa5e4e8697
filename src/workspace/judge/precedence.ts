import { areDistinct, detachedCopy, groupBy } from '../../model/values.js';
import type { Provider } from '../../providers/provider.js';
import { loadedBy } from '../../providers/read.js';
import { duplicateName } from '../../providers/rules/duplicate-name.js';
import { shadowedName } from '../../providers/rules/shadowed-name.js';
import type { AgentFile } from '../agent-file.js';
import type { Candidate } from '../candidate.js';
import type { Folder } from '../folders.js';
import { displayPath } from '../paths.js';

/** All that precedence needs to know of a file, so that its text can be freed. */
export interface FileSummary {
  candidate: Candidate;
  provider: Provider;
  folder: Folder | undefined;
  /** The names that the program would list, if no other file competed for them. */
  names: string[];
  isSettings: boolean;
  /** The line at which it stops the whole program, if it does. */
  haltsAt: number | undefined;
}

/** Two files define one name. `other` is the file that the clash is not reported on. */
export interface Clash {
  name: string;
  other: FileSummary;
  outcome: 'loses' | 'wins';
  /** The winner gets a finding only if the loser is not part of the report, as in a commit hook. */
  isShown: boolean;
}

export function summaryOf(candidate: Candidate, file: AgentFile): FileSummary {
  return {
    candidate,
    provider: file.provider,
    folder: file.folder,
    names: loadedBy(file).map(({ listedAs }) => detachedCopy(listedAs)),
    isSettings: file.isSettings ?? false,
    haltsAt: file.findings.withEffect('halts')?.line,
  };
}

/** Highest precedence first, for files of one provider. */
export function byPrecedence({ candidate: a, provider }: FileSummary, { candidate: b }: FileSummary): number {
  return a.rank - b.rank || provider.layout.precedence(a.relative, b.relative);
}

/** For each file, the clashes that change its findings or its agents. */
export function findClashes(
  summaries: readonly FileSummary[],
  isRequested: (file: FileSummary) => boolean,
): Map<FileSummary, Clash[]> {
  const clashes = new Map<FileSummary, Clash[]>();
  if (!mayClash(summaries)) return clashes;
  const record = (file: FileSummary, clash: Clash): void => {
    if (!clashes.get(file)?.push(clash)) clashes.set(file, [clash]);
  };
  for (const [{ layout }, files] of groupBy(summaries, ({ provider }) => provider)) {
    const byName = new Map<string, FileSummary>();
    const byIdentity = new Map<string | undefined, FileSummary>();
    for (const file of files.sort(byPrecedence)) {
      const identity =
        file.isSettings || file.folder?.plugin ? undefined : layout.identity?.(file.candidate.relative);
      for (const name of file.names) {
        const key = layout.anyCaseNames ? name.toLowerCase() : name;
        const winner = byName.get(key) ?? byIdentity.get(identity);
        if (winner) {
          record(file, { name, other: winner, outcome: 'loses', isShown: true });
          const isShown = !isRequested(file) && !file.folder?.borrowed && !isMergedIn(file);
          if (isShown || (layout.merges && !file.isSettings))
            record(winner, { name, other: file, outcome: 'wins', isShown });
        } else {
          byName.set(key, file);
          if (identity !== undefined) byIdentity.set(identity, file);
        }
      }
    }
  }
  return clashes;
}

/** Most sets have no two names alike, which is quicker to see than who wins. */
function mayClash(summaries: readonly FileSummary[]): boolean {
  return (
    summaries.some(({ provider: { layout } }) => layout.identity || layout.anyCaseNames) ||
    !areDistinct(summaries.flatMap(({ names }) => names))
  );
}

/** Whether it is a settings entry that is merged into the agent of that name, and so does not compete with it. */
function isMergedIn({
  isSettings,
  provider,
}: Pick<AgentFile, 'isSettings' | 'provider'> | FileSummary): boolean {
  return Boolean(isSettings && provider.layout.merges);
}

export function reportClash(file: AgentFile, { name, other, outcome, isShown }: Clash, cwd: string): void {
  if (!isShown) return;
  const definition = file.definitions.findLast(({ listedAs }) => listedAs === name);
  if (outcome === 'loses' && isMergedIn(file)) {
    file.definitions = file.definitions.filter((kept) => kept !== definition);
    return;
  }
  if (outcome === 'loses' && definition) file.shadowed.push(definition);
  const clash = other.folder === file.folder ? duplicateName : shadowedName;
  const path = displayPath(cwd, other.candidate.path);
  file.findings.report(
    clash({ name, path, outcome: outcome === 'loses' && file.provider.layout.merges ? 'merged' : outcome }),
    definition?.keyPath ? { key: definition.keyPath } : { value: ['name'] },
  );
}
