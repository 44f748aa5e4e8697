import { loadedBy } from '../../providers/read.js';
import { stoppedByNeighbour } from '../../providers/rules/stopped-by-neighbour.js';
import type { AgentFile, ScanContext } from '../agent-file.js';
import { type AgentSet, type Candidate, isAgentFile, type PassedOver } from '../candidate.js';
import type { Folder } from '../folders.js';
import { displayPath } from '../paths.js';
import { neighboursThatMatter } from './neighbours.js';
import {
  byPrecedence,
  type Clash,
  type FileSummary,
  findClashes,
  reportClash,
  summaryOf,
} from './precedence.js';

/** What a caller kept of one file. */
export interface Judged<T> {
  path: string;
  value: T;
  /** Reads the file again, with all that its neighbours and settings add to it. */
  reopen(): AgentFile | undefined;
}

export interface JudgeRequest<T> {
  isRequested(path: string): boolean;
  /** Picks what to keep of a file. It is called again for a file whose neighbours turn out to affect it. */
  keep(file: AgentFile): T;
  onPassOver?(file: PassedOver): void;
  /** Called before each candidate, to count progress. */
  onCandidate?(): void;
  /** The files that need not be read again. Those that are read are added. */
  remembered?: Map<Candidate, Examined<T>>;
}

/** What a file is by itself, whatever its neighbours are. */
export type Examined<T> =
  { summary: FileSummary; value: T } | { summary?: undefined; passedOver?: PassedOver };

/** What the other files of its set do to a file. */
interface SetEffects {
  clashes?: readonly Clash[];
  /** The file that stops the whole program. */
  haltedBy?: { path: string; line: number };
}

const NO_EFFECTS: SetEffects = {};

/**
 * Reads the files of a set one at a time, and judges them together by their summaries. Few files are affected by
 * others, so those are read a second time, and none is held in memory.
 */
export class Judge {
  /** Undefined for a candidate that is no agent file. */
  private readonly summaries = new Map<Candidate, FileSummary | undefined>();
  private readonly names = new Map<Folder | undefined, ReadonlySet<string>>();

  constructor(
    private readonly set: AgentSet,
    private readonly context: ScanContext,
  ) {}

  judge<T>({ isRequested, keep, onPassOver, onCandidate, remembered }: JudgeRequest<T>): Judged<T>[] {
    const asked: { summary: FileSummary; value: T }[] = [];
    const others: Candidate[] = [];
    for (const candidate of this.set.candidates) {
      onCandidate?.();
      if (!isRequested(candidate.path)) {
        others.push(candidate);
        continue;
      }
      const examined = remembered?.get(candidate) ?? this.examine(candidate, keep);
      remembered?.set(candidate, examined);
      this.summaries.set(candidate, examined.summary);
      if (examined.summary) asked.push(examined);
      else if (examined.passedOver) onPassOver?.(examined.passedOver);
    }
    const unread = others.filter((candidate) => !this.summaries.has(candidate));
    const summaries = asked.map(({ summary }) => summary);
    for (const candidate of neighboursThatMatter(unread, summaries, this.context)) this.read(candidate);

    const known = this.known();
    const clashes = findClashes(known, ({ candidate }) => isRequested(candidate.path));
    const haltedBy = this.context.asSources ? undefined : haltingPlace(known);
    if (this.set.provider) asked.sort((a, b) => byPrecedence(a.summary, b.summary));
    const judged: Judged<T>[] = [];
    for (const { summary, value } of asked) {
      const effects = {
        clashes: clashes.get(summary),
        haltedBy: summary.names.length > 0 ? haltedBy : undefined,
      };
      const isAffected = effects.clashes || effects.haltedBy;
      const reopen = this.reopener(summary.candidate, isAffected ? effects : NO_EFFECTS);
      const again = isAffected ? reopen() : undefined;
      // A settings file is left out if all its entries were merged into agents in other files.
      if (again?.isSettings && again.definitions.length + again.findings.list.length === 0) continue;
      judged.push({ path: summary.candidate.path, value: again ? keep(again) : value, reopen });
    }
    return judged;
  }

  /** Made out here, so that it does not keep all that `judge` worked with in memory. */
  private reopener(candidate: Candidate, effects: SetEffects): Judged<unknown>['reopen'] {
    return () => {
      const file = candidate.read();
      return isAgentFile(file) ? this.finish(file, effects) : undefined;
    };
  }

  private examine<T>(candidate: Candidate, keep: (file: AgentFile) => T): Examined<T> {
    const file = candidate.read();
    if (!isAgentFile(file)) return { passedOver: file };
    return { summary: summaryOf(candidate, file), value: keep(this.finish(file, NO_EFFECTS)) };
  }

  private read(candidate: Candidate): void {
    const file = candidate.read();
    this.summaries.set(candidate, isAgentFile(file) ? summaryOf(candidate, file) : undefined);
  }

  private known(): FileSummary[] {
    return [...this.summaries.values()].filter((summary) => summary !== undefined);
  }

  private finish(file: AgentFile, { clashes, haltedBy }: SetEffects): AgentFile {
    const { cwd } = this.context.host;
    if (loadedBy(file).length === 0) file.isTaken = (name) => this.namesIn(file.folder).has(name);
    if (clashes) for (const clash of clashes) reportClash(file, clash, cwd);
    this.set.applySettings?.(file, clashes && file.provider.layout.merges ? mergedFiles(clashes) : []);
    if (haltedBy !== undefined && loadedBy(file).length > 0)
      file.findings.report(
        stoppedByNeighbour({ ...haltedBy, path: displayPath(cwd, haltedBy.path) }),
        'file',
      );
    return file;
  }

  private namesIn(folder: Folder | undefined): ReadonlySet<string> {
    const cached = this.names.get(folder);
    if (cached) return cached;
    for (const candidate of this.set.candidates) if (!this.summaries.has(candidate)) this.read(candidate);
    const names = new Set(
      this.known().flatMap((summary) => (summary.folder === folder ? summary.names : [])),
    );
    this.names.set(folder, names);
    return names;
  }
}

function haltingPlace(summaries: readonly FileSummary[]): SetEffects['haltedBy'] {
  for (const { candidate, haltsAt } of summaries)
    if (haltsAt !== undefined) return { path: candidate.path, line: haltsAt };
  return undefined;
}

function mergedFiles(clashes: readonly Clash[]): AgentFile[] {
  return clashes
    .filter(({ outcome }) => outcome === 'wins')
    .map(({ other }) => other.candidate.read())
    .filter(isAgentFile);
}
