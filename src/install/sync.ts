import type { SyncOptions } from '../model/options.js';
import type { AgentResult, InstallReport } from '../model/reports.js';
import { groupBy } from '../model/values.js';
import { literally, matcher } from '../syntax/glob.js';
import { loadConfig } from '../workspace/config.js';
import type { SourceConfig } from '../workspace/config-schema.js';
import { hostFrom } from '../workspace/host.js';
import { apply, refusesLinks } from './apply.js';
import { ConfigDraft } from './config-draft.js';
import { Installation } from './installation.js';
import { formatLock } from './lock.js';
import { exclusively } from './mutex.js';
import { nextSteps } from './next-steps.js';
import { resultsOf } from './outcomes.js';
import { type Preparation, prepare } from './prepare.js';

/** One run of install, update or uninstall: each changes the config, and then brings the files in step with it. */
export class Sync {
  readonly draft: ConfigDraft;
  private readonly formerSources: readonly SourceConfig[];

  private constructor(
    readonly installation: Installation,
    private readonly options: SyncOptions,
    private readonly writes: boolean,
  ) {
    this.draft = new ConfigDraft(loadConfig(installation.host, installation.scope), installation.host);
    this.formerSources = this.draft.sources;
  }

  static async run(
    options: SyncOptions & { check?: boolean },
    job: (sync: Sync) => InstallReport,
  ): Promise<InstallReport> {
    const installation = new Installation(hostFrom(options), options.scope ?? 'project');
    const writes = !options.dryRun && !options.check;
    const start = (): InstallReport => job(new Sync(installation, options, writes));
    return writes ? exclusively(installation.stateFolder, start) : start();
  }

  prepare(refreshes: (id: string) => boolean = () => false): Preparation {
    const tryLinks = this.writes ? () => refusesLinks(this.installation) : undefined;
    return prepare(this.installation, this.draft.config, {
      ...this.options,
      formerSources: this.formerSources,
      refreshes,
      refusesLinks: tryLinks,
    });
  }

  finish(preparation: Preparation, isReported: (result: AgentResult) => boolean = () => true): InstallReport {
    const { steps, lock, stored } = preparation;
    this.recordConsent(preparation);
    const isLockCurrent =
      formatLock({ ...lock, entries: [...lock.entries, ...steps.flatMap(({ after }) => after ?? [])] }) ===
      formatLock(stored);
    if (this.writes) this.draft.save();
    const applied = this.writes ? apply(steps, lock, this.installation) : undefined;
    const results = resultsOf(preparation, applied, this.options.dryRun ?? false).filter(isReported);
    const filesAgree =
      results.every(({ status }) => status === 'unchanged') &&
      steps.every(({ action }) => action === 'leave');
    const inStep = filesAgree && isLockCurrent && !this.draft.isChanged;
    const notes = [
      ...movedPins(preparation),
      ...(this.writes ? nextSteps(results, this.installation, this.draft.config) : []),
      ...(this.writes || inStep
        ? []
        : ['The config, the lock and the files are not in step. Nothing was changed.']),
    ];
    return { version: 1, results, inStep, notes };
  }

  private recordConsent({ wishes }: Preparation): void {
    const consented = wishes.filter(({ outcome }) => outcome.status === 'ready' && outcome.consented);
    for (const [id, group] of groupBy(consented, ({ target }) => target.id)) {
      const isRecorded = matcher(this.draft.config.allowWider?.[id]);
      this.draft.recordConsent(
        id,
        group.filter(({ agent }) => !isRecorded(agent)).map(({ agent }) => literally(agent)),
      );
    }
  }
}

function movedPins({ lock, survey }: Preparation): string[] {
  return lock.pins.flatMap(({ source, commit }) => {
    const old = survey.lock.pins.filter((pin) => pin.source === source);
    if (old.some((pin) => pin.commit === commit)) return [];
    return [
      `${source}: ${old[0] ? `${old[0].commit.slice(0, 12)} -> ` : 'pinned to '}${commit.slice(0, 12)}`,
    ];
  });
}
