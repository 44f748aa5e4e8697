import { guardNotes } from '../convert/guard-notes.js';
import { nameMatcher } from '../convert/naming.js';
import type { InstallOptions, SyncOptions } from '../model/options.js';
import { type AgentResult, type InstallReport, isProblem } from '../model/reports.js';
import { UsageError } from '../model/usage-error.js';
import { groupBy, unique } from '../model/values.js';
import { Destination } from '../plan/destination.js';
import { UserLinks } from '../plan/user-links.js';
import { escapeGlob } from '../syntax/glob.js';
import { configPath, loadConfig } from '../workspace/config.js';
import type { SourceConfig } from '../workspace/config-schema.js';
import type { FileSystem } from '../workspace/file-system.js';
import type { GitIndex } from '../workspace/git-index.js';
import { hostFrom } from '../workspace/host.js';
import { applyInstall } from './apply.js';
import { refusesLinks } from './link-support.js';
import { type InstallPlan, type PlanRequest, planInstall } from './plan.js';
import { nextSteps } from './report/next-steps.js';
import { planNotes } from './report/notes.js';
import { resultsOf } from './report/results.js';
import { ConfigDraft } from './sources/config-draft.js';
import { parseSourceAmong, sourceId } from './sources/source-spec.js';
import { stagedIndex, withoutIgnored } from './staged.js';
import { exclusively } from './state/mutex.js';
import { isLockCurrent } from './state/records.js';

/** One run of install, update or uninstall: each changes the config, and then makes the files match it. */
export class Sync {
  readonly draft: ConfigDraft;
  private readonly formerSources: readonly SourceConfig[];

  private constructor(
    readonly destination: Destination,
    private readonly links: UserLinks,
    private readonly options: SyncOptions,
    private readonly writes: boolean,
    private readonly index: GitIndex | undefined,
  ) {
    this.draft = new ConfigDraft(loadConfig(destination.host, destination.scope), destination.host);
    this.formerSources = this.draft.sources;
  }

  static async run<Report>(
    options: SyncOptions & Pick<InstallOptions, 'check' | 'staged'>,
    job: (sync: Sync) => Report,
  ): Promise<Report> {
    const host = hostFrom(options);
    const index = options.staged ? stagedIndex(host, options) : undefined;
    const destination = new Destination(index ? { ...host, fs: index } : host, options.scope ?? 'project');
    const links = new UserLinks(destination, options.followLinks);
    const writes = !options.dryRun && !options.check;
    const start = (): Report => job(new Sync(destination, links, options, writes, index));
    if (!writes) return start();
    links.refuse(destination.stateFolder);
    return exclusively(destination.stateFolder, start, options.onWait);
  }

  /** With `fs`, it plans against that view of the files instead of the disk. */
  plan({ fs, ...request }: Partial<PlanRequest> & { fs?: FileSystem } = {}): InstallPlan {
    const { host, scope, root } = this.destination;
    const destination = fs ? new Destination({ ...host, fs }, scope, root) : this.destination;
    const plan = planInstall(destination, this.draft.config, {
      ...this.options,
      refreshes: () => false,
      ...request,
      links: this.links,
      formerSources: this.formerSources,
      refusesLinks: this.writes ? () => refusesLinks(this.destination) : undefined,
    });
    return this.index ? withoutIgnored(plan, this.index) : plan;
  }

  /** Carries out the plan, unless this is a check or a dry run, and reports it. */
  finish(plan: InstallPlan, isReported: (result: AgentResult) => boolean = () => true): InstallReport {
    this.recordConsent(plan);
    const hasNoChange = plan.steps.every(({ action }) => action === 'none' || action === 'keep');
    const isUpToDate = hasNoChange && isLockCurrent(plan) && !this.draft.isChanged;
    const applied = this.writes ? applyInstall(plan, this.draft) : undefined;
    const results = resultsOf(plan, applied, this.options.dryRun ?? false).filter(isReported);
    const inStep = isUpToDate && results.every(({ status }) => status === 'unchanged');
    const notes = [
      ...planNotes(plan),
      ...(this.writes ? nextSteps(results, this.destination, this.draft.config) : []),
      ...(this.writes || (inStep && !this.index) ? guardNotes(results, this.destination) : []),
      ...(this.writes || inStep ? [] : [this.outOfDateNote(results)]),
    ];
    return { version: 1, results, inStep, notes };
  }

  requireConfig(): void {
    const { path, text } = this.draft.config;
    if (text !== undefined) return;
    const advice = this.scopeHint() || 'Start with `subport install SOURCE --to PROVIDER`.';
    throw new UsageError(`There is no ${this.destination.show(path)} yet. ${advice}`);
  }

  /** The config's sources that an argument names. A URL without a subfolder names every source from that repository. */
  sourcesNamed(typed: string): SourceConfig[] {
    const id = sourceId(parseSourceAmong(this.draft.sources, typed, this.destination));
    return this.draft.sources.filter((source) => [id, typed].includes(sourceId(source)) || source.git === id);
  }

  /** For someone who may have forgotten where they installed. Empty if there is nothing to hint at. */
  scopeHint(): string {
    const { scope, host, fs } = this.destination;
    const hasUserConfig = scope === 'project' && fs.kindAt(configPath(host, 'user'));
    return hasUserConfig ? 'For your own agents, pass `--scope user`.' : '';
  }

  private outOfDateNote(results: readonly AgentResult[]): string {
    const run = results.some(isProblem) ? 'Resolve the problems, then run' : 'Run';
    if (this.index)
      return `What is staged is out of date. ${run} \`subport install\`, and stage all that it changes.`;
    if (this.options.dryRun) return 'This was a dry run, so nothing was changed.';
    const scope = this.destination.scope === 'user' ? ' --scope user' : '';
    return `The installed files or subport.lock are out of date. ${run} \`subport install${scope}\`.`;
  }

  private recordConsent({ agents }: InstallPlan): void {
    const consented = agents.filter(({ outcome }) => outcome.status === 'ready' && outcome.consented);
    for (const [id, group] of groupBy(consented, ({ target }) => target.id)) {
      const isRecorded = nameMatcher(this.draft.config.allowWider?.[id]);
      this.draft.recordConsent(
        id,
        unique(group.map(({ agent, declared }) => declared?.name ?? agent))
          .filter((name) => !isRecorded(name))
          .map(escapeGlob),
      );
    }
  }
}
