import type { SourceFile } from '../convert/source-file.js';
import type { Finding } from '../model/finding.js';
import type { LintOptions } from '../model/options.js';
import { progressCounter } from '../model/progress.js';
import type { LintFile } from '../model/reports.js';
import { byCodeUnit, detachedCopy, groupBy, unique } from '../model/values.js';
import { type PolicyChecker, policyChecker } from '../policy/policy.js';
import type { Provider } from '../providers/provider.js';
import { providerFor } from '../providers/registry.js';
import type { Fault } from '../providers/shared/findings.js';
import { type AgentFile, fileVerdict, listedBy, type ScanContext } from '../workspace/agent-file.js';
import { type WeakerReader, weakerReaderFinder } from '../workspace/borrowed.js';
import type { PassedOver } from '../workspace/candidate.js';
import { type GuardFinder, guardFinder } from '../workspace/guard-state.js';
import type { Judged } from '../workspace/judge/judge.js';
import { displayPath } from '../workspace/paths.js';
import { type ScanResult, scanEach } from '../workspace/scan.js';
import type { ScanRequest } from '../workspace/search/discover.js';
import { checkClaims } from './claim-rules.js';
import { dependencyChecker } from './dependency-rules.js';
import { checkDescriptions } from './descriptions.js';
import { findingPool } from './finding-pool.js';
import { Fixer, type FixOutcome } from './fixer.js';
import { checkGuard, enforcedSourceChecker } from './guard-rules.js';
import { checkHiddenText } from './hidden-text.js';
import { findMixedFormats, type MixedFormats } from './mixed-formats.js';
import { checkPolicy } from './policy-rules.js';
import { checkSets, memberOf, type SetMember } from './set-rules.js';
import { checkSuppressions, ignoreMatcher, reportedFindings } from './suppression.js';
import { convertibleSource, targetChecker } from './target-rules.js';
import { uncheckedFolders } from './unchecked-folders.js';
/** With the excerpts and separate remedies that the text report shows. */
export type DetailedFile = Omit<LintFile, 'findings'> & {
  findings: Finding[];
  /** It is a settings file or a manifest. */
  isSettings?: true;
};

export interface LintRun {
  files: DetailedFile[];
  /** How many agent files the config's `ignore` left out. */
  ignored: number;
  passedOver: PassedOver[];
  mixedFormats: MixedFormats[];
  /** With no path given: the agents folders below the working folder, which the run did not cover. */
  uncheckedFolders: string[];
}

/** What is kept of a file once its text has been freed. */
export interface LintedFile {
  report: DetailedFile;
  member: SetMember;
  isLoose: boolean;
  /** Its report has fixes that are not yet known to be safe. */
  hasUncheckedFixes: boolean;
  /** Undefined unless it is to be checked for a target. */
  source: SourceFile | undefined;
}

/** Undefined stands for a file that the config ignores. */
export type LintScan = ScanResult<LintedFile | undefined>;

export interface LintRequest extends ScanRequest {
  /** The providers of `--for`. */
  targets: readonly Provider[];
}

export function lintRequestOf({
  paths = [],
  scope = 'project',
  provider,
  for: targets = [],
}: LintOptions): LintRequest {
  return {
    paths,
    scope,
    targets: unique(targets).map(providerFor),
    provider: provider === undefined ? undefined : providerFor(provider),
  };
}

export function withoutIgnored({ files }: LintScan): Judged<LintedFile>[] {
  return files.filter((file): file is Judged<LintedFile> => file.value !== undefined);
}

export function setFaultsOf(files: readonly Judged<LintedFile>[]): Map<SetMember, Fault[]> {
  return groupBy(checkSets(files.map(({ value }) => value.member)), ({ member }) => member);
}

export class Linter {
  private readonly isIgnored: (path: string) => boolean;
  private readonly pooled = findingPool();
  private readonly guardOf: GuardFinder;
  private readonly checkEnforcedSource: (file: AgentFile) => void;
  private readonly violationsOf: PolicyChecker | undefined;
  private readonly checkDependencies: (file: AgentFile) => void;
  private readonly weakerReadersOf: (file: AgentFile) => WeakerReader[];

  constructor(
    private readonly request: LintRequest,
    readonly context: ScanContext,
  ) {
    this.isIgnored = ignoreMatcher(context.config);
    this.checkDependencies = dependencyChecker(context, request.scope);
    this.guardOf = guardFinder(context.host);
    this.checkEnforcedSource = enforcedSourceChecker(context);
    this.violationsOf = policyChecker(context.config.policy);
    this.weakerReadersOf = weakerReaderFinder(context, request.scope);
  }

  /** Applies the rules that need only one file. */
  readonly keep = (file: AgentFile): LintedFile | undefined => {
    if (this.isIgnored(file.path)) return undefined;
    // A file is not converted for its own program, so it need not be kept and read again for that.
    const hasTarget = this.request.targets.some((target) => target !== file.provider);
    const source = hasTarget ? convertibleSource(file) : undefined;
    const report = this.toReport(this.withFileRulesApplied(file));
    const isLoose = !file.folder && !file.isSettings;
    return {
      // A file that is checked for a target is linted again then.
      report: source ? { ...report, findings: [] } : report,
      member: memberOf(file, report.path),
      isLoose,
      hasUncheckedFixes: hasFixes(report),
      source,
    };
  };

  scan(): LintScan {
    return scanEach(this.request, this.context, this.keep);
  }

  fix(scan: LintScan, dryRun: boolean): Map<string, FixOutcome> {
    const files = withoutIgnored(scan);
    return this.fixerFor(files).fixAll(
      files.filter(({ value }) => value.hasUncheckedFixes),
      dryRun,
    );
  }

  fixerFor(files: readonly Judged<LintedFile>[]): Fixer {
    return new Fixer(files, this.context, this.request.paths);
  }

  /** Applies the rules that span files. `fixes` is by path. */
  finish(scan: LintScan, fixes: ReadonlyMap<string, FixOutcome> = new Map()): LintRun {
    const { host, config } = this.context;
    const { paths, scope } = this.request;
    const files = withoutIgnored(scan);
    const loose = files.filter(({ value }) => value.isLoose);
    return {
      files: this.finalReports(files, fixes).sort((a, b) => byCodeUnit(a.path, b.path)),
      ignored: scan.files.length - files.length,
      passedOver: scan.passedOver.map(({ path, reason }) => ({ path: displayPath(host.cwd, path), reason })),
      mixedFormats: findMixedFormats(
        loose.map(({ value, reopen }) => ({ provider: value.member.provider, reopen })),
        config,
      ),
      uncheckedFolders:
        paths.length === 0 && scope !== 'user'
          ? uncheckedFolders(
              host,
              files.map(({ path }) => path),
              this.isIgnored,
            )
          : [],
    };
  }

  /** Lints a file that has just been read. `faults` come from the rules that span files. */
  lintWithSetFaults(file: AgentFile, faults: readonly Fault[]): DetailedFile {
    for (const fault of faults) file.findings.reportFault(fault);
    return this.toReport(this.withFileRulesApplied(file));
  }

  /** Reads a file again where there is more to say: a rule that spans files, a target, or whether its fix is safe. */
  private finalReports(
    files: readonly Judged<LintedFile>[],
    fixes: ReadonlyMap<string, FixOutcome>,
  ): DetailedFile[] {
    const { context, request } = this;
    const fixer = this.fixerFor(files);
    const setFaults = setFaultsOf(files);
    const checkTargets = targetChecker(
      files.flatMap(({ value }) => value.source ?? []),
      request.targets,
      context,
    );
    const advance = progressCounter(context.host.progress, 'Checking files', files.length);
    return files.map(({ path, value: kept, reopen }) => {
      advance();
      const faults = setFaults.get(kept.member) ?? [];
      if (faults.length === 0 && !kept.source && !kept.hasUncheckedFixes && !fixes.has(path))
        return kept.report;
      const { fixed, diff, obstacle } = fixes.get(path) ?? {};
      const hasMoreFindings = faults.length > 0 || obstacle !== undefined || kept.source !== undefined;
      const file = hasMoreFindings || kept.hasUncheckedFixes ? reopen() : undefined;
      let { report } = kept;
      if (file) {
        if (kept.source) checkTargets(kept.source, file);
        if (obstacle) file.findings.report(obstacle, 'file');
        const offersFix = kept.hasUncheckedFixes || hasFixes(report);
        const fixable = offersFix && !obstacle ? fixer.savableFix(file)?.rules : undefined;
        report = withOnlyFixesOf(fixable, hasMoreFindings ? this.lintWithSetFaults(file, faults) : report);
        if (!hasMoreFindings && !fixer.dependsOnNeighbours(file))
          Object.assign(kept, { report, hasUncheckedFixes: false });
      }
      return fixed ? { ...report, fixed } : diff === undefined ? report : { ...report, diff };
    });
  }

  private withFileRulesApplied(file: AgentFile): AgentFile {
    checkClaims(file);
    checkDescriptions(file);
    checkHiddenText(file.findings);
    this.checkDependencies(file);
    if (this.violationsOf) checkPolicy(file, this.violationsOf, this.guardOf);
    checkSuppressions(file);
    for (const { problem } of this.weakerReadersOf(file)) file.findings.report(problem, { value: ['name'] });
    return file;
  }

  private toReport(file: AgentFile): DetailedFile {
    this.checkEnforcedSource(file);
    const guard = checkGuard(file, this.guardOf);
    return {
      path: displayPath(this.context.host.cwd, file.path),
      provider: file.provider.id,
      verdict: fileVerdict(file),
      agents: listedBy(file).map(({ listedAs }) => detachedCopy(listedAs)),
      findings: reportedFindings(file, this.context.config).map(this.pooled),
      guard,
      isSettings: file.isSettings,
    };
  }
}

function hasFixes({ findings }: DetailedFile): boolean {
  return findings.some(({ edits }) => edits.length > 0);
}

function withOnlyFixesOf(rules: ReadonlySet<string> | undefined, report: DetailedFile): DetailedFile {
  const findings = report.findings.map((finding) =>
    finding.edits.length === 0 || rules?.has(finding.rule) ? finding : { ...finding, edits: [] },
  );
  return { ...report, findings };
}
