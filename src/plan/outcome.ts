import type { AgentResult } from '../model/reports.js';
import { unique } from '../model/values.js';
import { code } from '../model/words.js';
import { unifiedDiff } from '../syntax/diff.js';
import { readText } from '../workspace/file-system.js';
import { type Applied, NOT_TRIED } from './apply.js';
import type { Destination } from './destination.js';
import { changesDisk, type Obstacle, type Step } from './plan.js';
import { isShared, type Slot } from './record.js';
import { SettingsEditor } from './settings-file.js';
import { FOLDER, linkTargetOf, type State } from './state.js';
import type { UserLinks } from './user-links.js';

export type Outcome = Pick<AgentResult, 'status' | 'message' | 'writeError' | 'artefacts'>;

export interface OutcomeContext {
  destination: Destination;
  links: UserLinks;
  /** Undefined for a plan that was not carried out. */
  applied: Applied | undefined;
  /** Whether `subport adopt` can move an edit into the source, as it can for an installed agent that is not from git. */
  canAdopt?: boolean;
}

/** What one agent's steps amount to. `done` is its status if they change anything. */
export function outcomeOf(
  steps: readonly Step[],
  done: 'written' | 'removed',
  context: OutcomeContext,
): Outcome {
  const records = steps
    .filter((step) => isShared(step.record) && (done === 'written' ? step.desired : changesDisk(step)))
    .map(({ record }) => record);
  const outcome = statusOf(steps, done, context);
  return records.length > 0 ? { ...outcome, artefacts: pathsOf(records, context.destination) } : outcome;
}

export function pathsOf(slots: readonly Slot[], destination: Destination): string[] {
  return asListed(slots.map((slot) => destination.showSlot(slot)));
}

/** As a report lists them: sorted, and each once. */
export function asListed(paths: readonly string[]): string[] {
  return unique(paths).sort();
}

function statusOf(steps: readonly Step[], done: 'written' | 'removed', context: OutcomeContext): Outcome {
  const { destination, applied } = context;
  const blocked = steps.find(({ action }) => action === 'conflict');
  if (blocked?.obstacle) return { status: 'conflict', message: explain(blocked, blocked.obstacle, context) };
  const failures = applied ? steps.filter((step) => applied.failures.has(step)) : [];
  const failed = failures.find((step) => applied?.failures.get(step) !== NOT_TRIED) ?? failures[0];
  if (failed) return failureToChange(nameOf(failed, destination), applied?.failures.get(failed) ?? '');
  const status = steps.some(changesDisk) ? done : 'unchanged';
  const backups = applied ? unique(steps.flatMap((step) => applied.backups.get(step) ?? [])) : [];
  if (backups.length > 0) {
    const shown = backups.map((path) => destination.show(path));
    return { status, message: `What was there is now in ${shown.join(' and ')}.` };
  }
  const spared = steps.find(({ obstacle }) => obstacle);
  return spared?.obstacle ? { status, message: explain(spared, spared.obstacle, context) } : { status };
}

export function failureToChange(name: string, reason: string): Outcome {
  const message = `${name} could not be changed: ${reason.replace(/\.$/, '')}. Run it again to finish.`;
  return { status: 'failed', message, writeError: reason };
}

function nameOf({ record }: Step, destination: Destination): string {
  const path = destination.show(destination.pathOf(record));
  if (!record.keys) return path;
  return `${record.item === undefined ? 'The key' : "subport's item in"} ${code(record.keys.join('.'))} in ${path}`;
}

function explain(step: Step, obstacle: Obstacle, { destination, links, canAdopt }: OutcomeContext): string {
  const name = nameOf(step, destination);
  const path = destination.pathOf(step.record);
  switch (obstacle.kind) {
    case 'hand-written':
      return `${name} is already there, and differs. Pass --force to replace it; a backup is kept.`;
    case 'name taken':
      return `${name} is already there, and differs. subport never replaces a skill or a server that it has no record of: rename or remove one of the two.`;
    case 'edited':
      return step.desired
        ? `${name} has been edited. ${wayToKeepEdit(step, name, canAdopt)}, or pass --force to discard it; a backup is kept.`
        : `${name} has been edited, so it stays. Move it away, or pass --force to remove it; a backup is kept.`;
    case 'adopted':
      return `${name} was there before subport took it over. Pass --force to remove it; a backup is kept.`;
    case 'not a file':
      return `${name} is a folder, or cannot be read. Move it away.`;
    case 'contested':
      return `${name} is needed by another agent too, with different content. Make their sources agree.`;
    case 'placeholder':
      return `${name} is a link in git, and this system refuses to create links. Allow them and check it out again, or run \`subport install --copy\` to switch the project to copies. --force puts a copy here alone, which git will show as a change.`;
    case 'unparsed':
      return `${destination.show(path)} is left untouched, because ${obstacle.fault}. Fix it, and run this again.`;
    case 'link':
      return links.explain(obstacle.path);
    case 'source': {
      const what = obstacle.path === path ? 'a file' : `really ${destination.show(obstacle.path)}, a file`;
      return step.desired
        ? `${name} is ${what} of a source, and a source is never written to. Edit that file, or give the agent another name or folder.`
        : `${name} is ${what} of a source, so it stays. subport no longer manages it.`;
    }
  }
}

function wayToKeepEdit({ record }: Step, name: string, canAdopt = false): string {
  if (isShared(record)) return 'Undo that';
  return canAdopt
    ? `Run \`subport adopt ${name}\` to move the edit into the source`
    : 'Make the edit in the source and undo it here';
}

/** What a step would change. Each entry's change is shown against the file as it is now. */
export function diffOf({ record, actual, desired }: Step, destination: Destination): string {
  const path = destination.pathOf(record);
  if (record.keys) {
    const settings = SettingsEditor.read(record, destination);
    return unifiedDiff(destination.show(path), settings.text, textAfter(settings, record, desired));
  }
  const asLink = (state: State): string | undefined =>
    linkTargetOf(state) === undefined ? undefined : `link to ${linkTargetOf(state)}\n`;
  const before =
    actual === undefined || actual === FOLDER
      ? undefined
      : (asLink(actual) ?? readText(destination.fs, path));
  const after = desired?.content?.().toString() ?? asLink(desired?.record.state);
  return unifiedDiff(destination.show(path), before, after);
}

function textAfter(
  settings: SettingsEditor,
  record: Step['record'],
  desired: Step['desired'],
): string | undefined {
  try {
    return desired ? settings.with(record, desired.value) : settings.without(record);
  } catch {
    // The run itself reports an entry that cannot be edited.
    return settings.text;
  }
}
