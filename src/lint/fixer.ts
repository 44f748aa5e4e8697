import { dirname } from 'node:path';
import { generatedFiles } from '../install/state/generated-files.js';
import type { Edit } from '../model/finding.js';
import { progressCounter } from '../model/progress.js';
import type { LintFile } from '../model/reports.js';
import type { Problem } from '../model/rule.js';
import { UsageError } from '../model/usage-error.js';
import { groupBy, memoised, once } from '../model/values.js';
import { packedFiles } from '../pack/inventory.js';
import type { Provider, Source } from '../providers/provider.js';
import { type ReaderOptions, readSource } from '../providers/read.js';
import { PROVIDERS } from '../providers/registry.js';
import { mayBeGenerated } from '../providers/rules/fix-not-saved.js';
import { generatedFile, linkOutOfProject, packedFile } from '../providers/rules/fix-skipped.js';
import { unifiedDiff } from '../syntax/diff.js';
import type { AgentFile, ScanContext } from '../workspace/agent-file.js';
import { isInUse } from '../workspace/borrowed.js';
import { knownTo, rootOf } from '../workspace/config.js';
import { hardLinkId } from '../workspace/disk.js';
import { type FileSystem, fsOf } from '../workspace/file-system.js';
import type { Judged } from '../workspace/judge/judge.js';
import { ancestry, displayPath, isInside, posixRelative, resolveGiven } from '../workspace/paths.js';
import { type ReaderFinder, readerFinder } from '../workspace/readers.js';
import { gitRootOf } from '../workspace/repository.js';
import { scan } from '../workspace/scan.js';
import { applySafeFixes, editChecker, type Fixed, type FixReader } from './safe-fix.js';
import { saveFix } from './save-fix.js';

/** A report shows only the first few findings of a rule, but a fix must see them all. */
const MAX_FIXED_PER_RULE = 20_000;

export interface FixOutcome extends Pick<LintFile, 'fixed' | 'diff'> {
  /** Why a safe fix was not saved. */
  obstacle?: Problem;
}

/** Works out and saves the fixes of one run. */
export class Fixer {
  private readonly fs: FileSystem;
  private readonly readersOf: ReaderFinder;
  private readonly generated = once(() => {
    const { host } = this.context;
    return [generatedFiles(host, 'project'), generatedFiles(host, 'user')];
  });
  private readonly packedIn = memoised(String, (folder: string) => packedFiles(this.context.host, folder));
  private readonly inUse = once(() =>
    PROVIDERS.filter((provider) => isInUse(provider, this.context, 'project')),
  );
  private readonly project = once(
    () => gitRootOf(this.fs, this.context.host.cwd) ?? rootOf(this.context.config),
  );
  /** Links and hard links give one file several names. */
  private readonly byIdentity = once(() => groupBy(this.files, ({ path }) => this.identityOf(path)));
  /** Nothing leads from one hard link to the others, so we look for them in every provider's folder. */
  private readonly hardLinks = once(() =>
    groupBy(scan({ paths: [], scope: 'all' }, this.context), ({ path }) => this.identityOf(path)),
  );

  constructor(
    private readonly files: readonly Judged<unknown>[],
    private readonly context: ScanContext,
    /** The paths that the user named. */
    private readonly named: readonly string[],
  ) {
    this.fs = fsOf(context.host);
    this.readersOf = readerFinder(context);
  }

  /** The text that `--fix` would save, and the rules whose findings that removes. */
  savableFix(file: AgentFile): Fixed | undefined {
    const fixed = this.fix(file);
    return fixed && !this.obstacleTo(file) ? fixed : undefined;
  }

  /** A fix may not make a file load under a name that another one has. */
  dependsOnNeighbours(file: AgentFile): boolean {
    return this.namesOf(file).some(({ isTaken }) => isTaken);
  }

  /** Tells whether some edits are safe by themselves, without the file's other fixes. */
  editChecker(file: AgentFile): (edits: readonly Edit[]) => boolean {
    return editChecker(file.source.text, this.obstacleTo(file) ? [] : this.fixReaders(file));
  }

  /** By path. One file that cannot be saved does not stop the others. */
  fixAll(fixable: readonly Judged<unknown>[], dryRun: boolean): Map<string, FixOutcome> {
    const outcomes = new Map<string, FixOutcome>();
    const advance = progressCounter(this.context.host.progress, 'Fixing files', fixable.length);
    for (const { path, reopen } of fixable) {
      advance();
      const file = outcomes.has(path) ? undefined : reopen();
      const fixed = file && this.fix(file);
      if (!file || !fixed) continue;
      // A link out of the project blocks a fix, unless the user also named the file that it leads to.
      const names = this.namesOf(file);
      const savable = names.find((name) => !this.obstacleTo(name)) ?? file;
      const outcome = this.save(savable, fixed.text, dryRun);
      for (const name of names) outcomes.set(name.path, outcome.fixed ? outcome : {});
      outcomes.set(file.path, outcome);
    }
    return outcomes;
  }

  private fix(file: AgentFile): Fixed | undefined {
    return applySafeFixes(file.source.text, this.fixReaders(file), this.context.config);
  }

  /** Every program that reads the file. Empty if there is nothing to fix. */
  private fixReaders(file: AgentFile): FixReader[] {
    // Saving text that was not decoded faithfully would destroy the bytes that were lost.
    if (file.bytes || file.isSettings || !file.findings.list.some(({ edits }) => edits.length > 0)) return [];
    const reported = this.namesOf(file);
    // A program that only borrows the folder counts only in a project that uses it.
    const linked = hardLinkId(file.path) ? this.hardLinks().get(this.identityOf(file.path)) : undefined;
    const others = [...reported, ...(linked ?? [])]
      .flatMap(({ path }) => this.readersOf(path))
      .filter(({ provider }) => !reported.some((name) => name.provider === provider))
      .filter(({ provider, folder }) => !folder.borrowed || this.inUse().includes(provider));
    return [
      ...reported.map(({ provider, source, isTaken }) => ({
        ...this.reader(provider, source),
        isReported: true,
        isTaken,
      })),
      ...others.map(({ provider, path, folder }) =>
        this.reader(provider, {
          relative: posixRelative(folder.path, path),
          plugin: folder.plugin?.name,
          folderKind: folder.kind,
        }),
      ),
    ];
  }

  private identityOf(path: string): string {
    return hardLinkId(path) ?? this.fs.realPath(path);
  }

  private namesOf(file: AgentFile): AgentFile[] {
    const names = this.byIdentity().get(this.identityOf(file.path)) ?? [];
    return names.length > 1 ? names.flatMap(({ reopen }) => reopen() ?? []) : [file];
  }

  private reader(provider: Provider, source: Omit<Source, 'text'>): FixReader {
    const options: ReaderOptions = {
      ...knownTo(provider, this.context.config),
      maxPerRule: MAX_FIXED_PER_RULE,
      withoutExcerpts: true,
    };
    return { read: (text) => readSource(provider, { ...source, text }, options), isReported: false };
  }

  private save(file: AgentFile, text: string, dryRun: boolean): FixOutcome {
    const obstacle = this.obstacleTo(file);
    if (obstacle) return { obstacle };
    if (dryRun)
      return { diff: unifiedDiff(displayPath(this.context.host.cwd, file.path), file.source.text, text) };
    const failure = saveFix(this.fs.realPath(file.path), file.source.text, text);
    return failure ? { obstacle: failure } : { fixed: true };
  }

  private obstacleTo(file: AgentFile): Problem | undefined {
    const real = this.fs.realPath(file.path);
    for (const { scope, sources, damaged } of this.generated()) {
      if (sources.has(real)) return generatedFile({ source: sources.get(real) });
      // The user's agents lie outside the folder of their lock.
      const isUsers = scope === 'user' && file.folder?.scope === 'user';
      if (damaged && (isUsers || isInside(damaged.root, real)))
        return mayBeGenerated({ reason: damaged.reason });
    }
    for (const packed of ancestry(dirname(real)).map((folder) => this.packedIn(folder))) {
      if (packed instanceof UsageError) return mayBeGenerated({ reason: packed.message });
      if (packed.has(real)) return packedFile();
    }
    return isInside(this.fs.realPath(this.boundaryOf(file)), real)
      ? undefined
      : linkOutOfProject({ target: real });
  }

  /** The folder that a link may not lead out of. A cloned repository could otherwise have us edit any file. */
  private boundaryOf({ path, folder }: AgentFile): string {
    const { cwd, home } = this.context.host;
    if (folder?.scope === 'user')
      return isInside(this.fs.realPath(home), this.fs.realPath(path)) ? home : folder.path;
    const named = this.named.map((given) => resolveGiven(cwd, given));
    const around = [this.project(), folder?.project, ...named.filter((given) => given !== path)];
    return around.find((root) => root !== undefined && isInside(root, path)) ?? dirname(path);
  }
}
