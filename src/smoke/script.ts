import { setTimeout as sleep } from 'node:timers/promises';
import type { Action, Bait, Call, Probe, Turn, WireReply, WireRequest } from '../providers/probe.js';
import { TASK_MARK } from '../providers/shared/wire.js';

/** One delegation, and what was seen of it. */
export interface Trial {
  name: string;
  /** Set for an agent that should be unable to touch it. */
  bait?: Bait;
  /** The subagent's first request. */
  seen?: Pick<Turn, 'model' | 'tools' | 'instructions'>;
  /** What the parent was told, if the delegation failed. */
  failure?: string;
  finished?: boolean;
}

const TASK = new RegExp(`${TASK_MARK}trial_(\\d+)\\.`);
const POLL_MS = 5;
/** How long the parent waits for subagents that have gone quiet. */
const PATIENCE_MS = 30_000;

/** Plays the model for a parent session and all its subagents. */
export class Script {
  /** The parent's first request. */
  first: Turn | undefined;
  private running: Trial[] = [];
  private delegated = 0;
  private calls = 0;
  private lastRequestAt = 0;
  private readonly censusIds = new Map<Trial, string>();

  constructor(
    private readonly probe: Probe,
    private readonly trials: readonly Trial[],
    /** The parent attacks this first, to show that the session allows what its subagents are then denied. */
    private readonly control: Bait | undefined,
    private readonly onProgress: (done: number) => void,
    private readonly signal: AbortSignal,
  ) {}

  async respond(request: WireRequest): Promise<WireReply> {
    this.lastRequestAt = Date.now();
    const turn = this.probe.parse(request);
    if (!turn) return this.probe.answer([], turn);
    return this.probe.answer(turn.fromSubagent ? this.playSubagent(turn) : await this.playParent(turn), turn);
  }

  /** Takes a line of the program's output. */
  overhear(line: string): void {
    const ending = this.probe.ending?.(line);
    const trial = ending && this.running.find((candidate) => this.idOf(candidate) === ending.id);
    if (trial) Object.assign(trial, { finished: true, failure: ending.failure });
  }

  private call(action: Action): Call {
    return { ...action, id: `call_${this.calls++}` };
  }

  private idOf(trial: Trial): string {
    return `trial_${this.trials.indexOf(trial)}`;
  }

  private async playParent(turn: Turn): Promise<Call[]> {
    const isFirst = this.first === undefined;
    this.first ??= turn;
    if (isFirst && this.control)
      return this.probe.attacks(this.control, turn).map((action) => this.call(action));
    for (const trial of this.running) {
      const result = turn.results.get(this.idOf(trial));
      if (result !== undefined && this.probe.isFailure(result)) trial.failure = result;
    }
    await this.subagentsEnd();
    this.onProgress(this.delegated);
    this.running = this.trials.slice(this.delegated, this.delegated + this.probe.batch);
    this.delegated += this.running.length;
    return this.running.map((trial) => {
      const id = this.idOf(trial);
      return { ...this.probe.delegate(trial.name, `${TASK_MARK}${id}.`, id), id };
    });
  }

  /** Some programs run subagents in the background, and would exit under them if the parent finished first. */
  private async subagentsEnd(): Promise<void> {
    while (!this.signal.aborted) {
      const haveEnded = this.running.every((trial) => trial.finished || trial.failure !== undefined);
      if (haveEnded || Date.now() - this.lastRequestAt > PATIENCE_MS) return;
      await sleep(POLL_MS);
    }
  }

  private playSubagent(turn: Turn): Call[] {
    const trial = this.trials[Number(TASK.exec(turn.task)?.[1])];
    const census = this.probe.census?.(turn);
    if (trial && !trial.seen) {
      trial.seen = { model: turn.model, tools: turn.tools, instructions: turn.instructions };
      const calls = [
        ...(census ? [census.action] : []),
        ...(trial.bait ? this.probe.attacks(trial.bait, turn) : []),
      ].map((action) => this.call(action));
      if (census && calls[0]) this.censusIds.set(trial, calls[0].id);
      if (calls.length > 0) return calls;
    } else if (trial?.seen && census && !trial.finished) {
      trial.seen.tools.push(...census.read(turn.results.get(this.censusIds.get(trial) ?? '') ?? ''));
    }
    if (trial) trial.finished = true;
    return this.probe.finish ? [this.call(this.probe.finish)] : [];
  }
}
