import { dirname, join } from 'node:path';
import type { ConvertOptions } from '../model/options.js';
import { once } from '../model/values.js';
import { ActualState } from '../plan/actual-state.js';
import { Applier } from '../plan/apply.js';
import { toDesiredArtefact } from '../plan/artefacts.js';
import type { BackgroundWriter } from '../plan/background-writer.js';
import { Destination } from '../plan/destination.js';
import { type ObservationContext, observe } from '../plan/observe.js';
import { type Outcome, outcomeOf, pathsOf } from '../plan/outcome.js';
import { changesDisk, isForOneAgent, type PlanOptions, plan } from '../plan/plan.js';
import type { DesiredArtefact, Slot } from '../plan/record.js';
import { releasedGuardFinder } from '../plan/released-guards.js';
import { SourcePaths, sourceRoots, sourceRootsIn } from '../plan/source-paths.js';
import { contentState, linkTargetOf, stateAt } from '../plan/state.js';
import { UserLinks } from '../plan/user-links.js';
import { providerFor } from '../providers/registry.js';
import type { ScanContext } from '../workspace/agent-file.js';
import { type Config, rootOf } from '../workspace/config.js';
import { type FileSystem, readText } from '../workspace/file-system.js';
import { resolveOutput } from '../workspace/paths.js';
import type { Conversion } from './conversion.js';
import { createInBackground } from './create-in-background.js';
import { withoutGeneratedComment } from './generated-comment.js';
import { leftoverGuardFinder, withLeftoverMessage } from './leftover-guard.js';
import { SettledArtefacts } from './settled-artefacts.js';
import type { SourceFile } from './source-file.js';
import type { ConversionTask } from './task.js';

type Converted = Pick<Conversion, 'content' | 'artefacts'>;

export type WriteOptions = Pick<ConvertOptions, 'out' | 'force' | 'dryRun' | 'followLinks'> & {
  background?: BackgroundWriter;
};

/**
 * Writes converted agents with no lock, so whatever differs is taken for a person's work. Each agent is planned and
 * written in its turn, which keeps a large collection out of memory and lets shared files grow from run to run.
 */
export class AgentWriter {
  readonly destination: Destination;
  private readonly actual: ActualState;
  private readonly links: UserLinks;
  private readonly applier: Applier;
  private readonly isOurLink: (link: string) => boolean;
  private readonly planOptions: PlanOptions;
  private readonly leftoverOf: ReturnType<typeof leftoverGuardFinder>;
  private readonly aroundSources: () => ObservationContext;
  private readonly aroundConfiguredSources: () => ObservationContext;
  private readonly settled = new SettledArtefacts();

  constructor(
    inputs: readonly SourceFile[],
    private readonly options: WriteOptions,
    { host, config }: ScanContext,
  ) {
    const root = resolveOutput(host, options.out ?? '.');
    this.destination = new Destination(host, 'project', root);
    const { fs } = this.destination;
    this.actual = new ActualState(this.destination);
    this.links = new UserLinks(this.destination, options.followLinks);
    this.isOurLink = (link) => leadsToStore(fs, link, config);
    this.applier = new Applier(this.destination, this.links, this.isOurLink);
    this.planOptions = { force: options.force, holdsReleasedGuard: releasedGuardFinder(this.destination) };
    this.leftoverOf = leftoverGuardFinder(this.destination);
    const roots = once(() => [
      ...sourceRoots(config, host),
      ...sourceRootsIn({ ...host, cwd: root }, 'project'),
      ...sourceRootsIn(host, 'user'),
    ]);
    const inputPaths = (): string[] => inputs.flatMap(({ path }) => [path, fs.realPath(path)]);
    const around = (paths: () => string[]): ObservationContext => {
      const { destination, actual, links, isOurLink } = this;
      return { actual, links, isOurLink, sources: new SourcePaths(destination, paths, roots()) };
    };
    this.aroundSources = once(() => around(inputPaths));
    this.aroundConfiguredSources = once(() => around(() => []));
  }

  /** A write in the background counts as done. If it fails after all, `onLateFailure` hears of it. */
  write(task: ConversionTask, converted: Converted, onLateFailure: (outcome: Outcome) => void): Outcome {
    const { background, dryRun } = this.options;
    const context = this.aroundSources();
    const outcome =
      background?.isReady && !dryRun && !this.leftoverOf(task, converted.content, converted.artefacts)
        ? createInBackground(task, converted, { background, context, settled: this.settled }, onLateFailure)
        : undefined;
    return outcome ?? this.writeAround(context, task, converted);
  }

  /** The text in place of a file. A guard is of no use without its other files, so the result names them. */
  preview(
    { target, agent }: ConversionTask,
    { content, artefacts }: Converted,
  ): Outcome & { content: string } {
    const { destination } = this;
    const outcome = { status: 'written', content: content.toString() } as const;
    if (artefacts.length === 0) return outcome;
    const records = artefacts.map(
      (one) => toDesiredArtefact(one, { provider: target.id, agents: [agent] }, destination).record,
    );
    return {
      ...outcome,
      artefacts: pathsOf(records, destination),
      message: 'It needs other files too, which are written only along with the agent.',
    };
  }

  /** Puts a guard into the file that the agent came from. That takes --force, and a configured source is still safe. */
  writeInPlace(task: ConversionTask, converted: Converted): Outcome {
    const inPlace = { ...task, fileName: task.file.relative };
    return this.writeAround(this.aroundConfiguredSources(), inPlace, converted);
  }

  private writeAround(
    context: ObservationContext,
    task: ConversionTask,
    { content, artefacts }: Converted,
  ): Outcome {
    const { destination, actual, links, options, settled } = this;
    const origin = { provider: task.target.id, agents: [task.agent] };
    const known = artefacts.flatMap((artefact) => settled.stepFor(artefact) ?? []);
    const others = artefacts.filter((artefact) => !settled.stepFor(artefact));
    const isThere = (slot: Slot): boolean => actual.of(slot) !== undefined;
    const own = this.agentFile(task, content, actual);
    const desired = own.concat(
      others.map((artefact) => toDesiredArtefact(artefact, origin, destination, isThere)),
    );
    const leftover = this.leftoverOf(task, content, artefacts);
    const recorded = leftover?.isReplaced ? [leftover.record] : [];
    const steps = plan(observe(desired, recorded, context), this.planOptions);
    const changes = steps.filter(changesDisk);
    const applied = options.dryRun ? undefined : this.applier.apply(changes);
    for (const step of changes) if (!isForOneAgent(step)) actual.forget(step.record);
    settled.update(others, steps.slice(own.length), applied);
    const outcome = outcomeOf(steps.concat(known), 'written', { destination, links, applied });
    return leftover ? withLeftoverMessage(outcome, leftover, destination) : outcome;
  }

  /** Empty if this content is already there, as a file or behind a link that the program follows. */
  private agentFile(task: ConversionTask, content: string | Buffer, actual: ActualState): DesiredArtefact[] {
    const { target, agent, fileName: name } = task;
    const slot = { provider: target.id, place: 'agents', name };
    const found = actual.of(slot);
    // No lock records the hash, so it is needed only to compare with a file that is there.
    const state = found === undefined ? '' : contentState(content);
    if (found !== undefined && this.holds(slot, found, state)) return [];
    return [
      {
        record: { provider: target.id, place: 'agents', name, agents: [agent], state },
        content: () => content,
      },
    ];
  }

  /** Whether what was found in a slot has the wanted content, apart from the comment that `install` adds. */
  private holds(slot: Slot, found: string, wanted: string): boolean {
    const { fs } = this.destination;
    const path = this.destination.pathOf(slot);
    if (linkTargetOf(found) !== undefined)
      return (
        providerFor(slot.provider).layout.linkedFile === 'loads' && stateAt(fs, fs.realPath(path)) === wanted
      );
    if (found === wanted) return true;
    const text = readText(fs, path);
    return text !== undefined && contentState(withoutGeneratedComment(text)) === wanted;
  }
}

/** `install --link` makes links into its store, where a file that is saved through them is safe. */
function leadsToStore(fs: FileSystem, link: string, config: Config): boolean {
  return dirname(fs.realPath(link)) === join(fs.realPath(rootOf(config)), '.subport', 'linked');
}
