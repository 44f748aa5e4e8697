import { join } from 'node:path';
import type { AgentResult } from '../model/reports.js';
import { groupBy } from '../model/values.js';
import { providerFor } from '../providers/registry.js';
import { unifiedDiff } from '../syntax/diff.js';
import { readText } from '../workspace/disk.js';
import type { Applied } from './apply.js';
import type { Installation } from './installation.js';
import { ownerKey, ownerOf, type Step } from './plan.js';
import type { Preparation } from './prepare.js';
import { fileWithin, sourceLabel } from './sources.js';
import { FOLDER, linkTargetOf } from './state.js';
import type { Wish } from './wishes.js';

type Outcome = Pick<AgentResult, 'status' | 'message' | 'diff'>;

const OBSTACLES: Record<NonNullable<Step['obstacle']>, string> = {
  'hand-written': 'was not written by subport. Pass --force to replace it; a backup is kept.',
  edited: 'has been edited. Move the edit into the source, or pass --force to discard it; a backup is kept.',
  adopted: 'was there before subport took it over. Pass --force to remove it; a backup is kept.',
  'not a file': 'is a folder, or cannot be read. Move it away.',
  source:
    'is a file of a source, and a source is never rewritten. Move it out of this folder, or rename the agent.',
  related: 'depends on a file that is in conflict.',
};

const EDITED_AND_UNWANTED =
  'has been edited, so it stays. Move it away, or pass --force to remove it; a backup is kept.';

/** One result for each agent and provider. Without `applied` they describe a plan, with diffs if asked for. */
export function resultsOf(
  preparation: Preparation,
  applied: Applied | undefined,
  withDiffs: boolean,
): AgentResult[] {
  const { wishes, placements, survey, steps } = preparation;
  const { installation } = survey;
  const byOwner = groupBy(steps, ownerOf);
  const diffed = new Set<Step>();
  const outcomeOf = (own: readonly Step[], done: 'written' | 'removed'): Outcome => {
    const outcome = summarise(own, done, applied, installation);
    const fresh = withDiffs ? own.filter((step) => step.action !== 'leave' && !diffed.has(step)) : [];
    for (const step of fresh) diffed.add(step);
    return fresh.length > 0
      ? { ...outcome, diff: fresh.map((step) => diffOf(step, installation)).join('') }
      : outcome;
  };

  const wished = wishes.map((wish): AgentResult => {
    const { agent, target, outcome, label: source } = wish;
    const placement = placements.get(wish);
    const identity = {
      agent,
      source,
      provider: target.id,
      path: installation.show(placement?.path ?? unplacedPath(wish, byOwner, installation)),
    };
    if (outcome.status === 'in-place') return { ...identity, status: 'unchanged', changes: [] };
    if (outcome.status !== 'ready') return { ...identity, ...outcome };
    const own = [
      ...(byOwner.get(ownerKey(target.id, agent)) ?? []),
      ...(placement?.viaFolderLink ? (byOwner.get(target.id) ?? []) : []),
    ];
    const { message, ...rest } = outcomeOf(own, 'written');
    const remarks = [placement?.remark, message].filter(Boolean).join(' ');
    return { ...identity, ...rest, changes: outcome.changes, ...(remarks !== '' && { message: remarks }) };
  });

  // A refusal does not tell that the agent's files go, as they do when their own source has left the config.
  const reported = new Set(
    wishes.flatMap(({ target, agent, outcome }) => {
      const key = ownerKey(target.id, agent);
      const goes = outcome.status !== 'ready' && byOwner.get(key)?.some(({ action }) => action === 'remove');
      return goes ? [] : key;
    }),
  );
  const reportedSources = new Set(wishes.map(({ target, label }) => ownerKey(target.id, label)));
  const departed = steps.flatMap((step) =>
    (step.before?.agents ?? []).flatMap((agent): AgentResult[] => {
      const { provider } = step.slot;
      const key = ownerKey(provider, agent);
      const source = preparation.sources.find(({ id }) => id === step.before?.source);
      const isKept = step.action === 'leave' && step.after?.agents.includes(agent) && !step.obstacle;
      const label =
        source && !source.problem && step.before?.file
          ? sourceLabel(source, step.before.file, installation)
          : (step.before?.source ?? '');
      const isRenamed = step.item !== undefined && step.slot.place !== 'folder-link';
      if (
        reported.has(key) ||
        isRenamed ||
        (isKept && (!source || source.problem || reportedSources.has(ownerKey(provider, label))))
      )
        return [];
      reported.add(key);
      const identity = {
        agent,
        source: label,
        provider,
        path: installation.show(visiblePath(step, byOwner.get(key) ?? [], installation)),
        changes: [],
      };
      if (isKept)
        return [
          {
            ...identity,
            status: 'failed',
            message: 'Its source file no longer reads as an agent, so the installed one stays.',
          },
        ];
      const outcome = outcomeOf(byOwner.get(key) ?? [], 'removed');
      const linkStays = step.item && { message: 'The link stays, but no longer leads to this agent.' };
      return [
        {
          ...identity,
          ...linkStays,
          ...outcome,
          status: outcome.status === 'unchanged' ? 'removed' : outcome.status,
        },
      ];
    }),
  );
  return [...wished, ...departed, ...unreadSources(preparation)];
}

/** Where the program saw the agent, which for a stored file is through a link. */
function visiblePath({ slot }: Step, related: readonly Step[], installation: Installation): string {
  const placed = related.find((step) => step.slot.place === 'agents' && step.before);
  if (placed || slot.place !== 'store') return installation.pathOf(placed?.slot ?? slot);
  return join(installation.folderLink(providerFor(slot.provider)), slot.name);
}

/** Where an earlier run put the agent, or else where a copy would go. */
function unplacedPath(
  { agent, outcome, source, file, target, fileName: name }: Wish,
  byOwner: ReadonlyMap<string, Step[]>,
  installation: Installation,
): string {
  if (outcome.status === 'in-place') return file.path;
  const earlier = byOwner.get(ownerKey(target.id, agent)) ?? [];
  if (earlier[0]) return visiblePath(earlier[0], earlier, installation);
  return byOwner.get(target.id)?.some(({ after }) => after?.source === source.id)
    ? join(installation.folderLink(target), fileWithin(source, file))
    : installation.pathOf({ provider: target.id, place: 'agents', name });
}

function unreadSources({ sources }: Preparation): AgentResult[] {
  return sources.flatMap(({ id, problem, config }) =>
    (problem === undefined ? [] : config.to).map((provider): AgentResult => {
      const message = `${problem} What was installed from it stays; \`subport uninstall ${id}\` removes that.`;
      return { agent: '*', source: id, provider, path: '', status: 'failed', changes: [], message };
    }),
  );
}

function summarise(
  steps: readonly Step[],
  done: 'written' | 'removed',
  applied: Applied | undefined,
  installation: Installation,
): Outcome {
  const show = (step: Step): string => installation.show(installation.pathOf(step.slot));
  const blocked = steps.find(({ action }) => action === 'conflict');
  if (blocked?.obstacle === 'edited' && !blocked.item)
    return { status: 'conflict', message: `${show(blocked)} ${EDITED_AND_UNWANTED}` };
  if (blocked)
    return { status: 'conflict', message: `${show(blocked)} ${OBSTACLES[blocked.obstacle ?? 'related']}` };
  const failed = steps.find((step) => applied?.failures.has(step));
  if (failed)
    return {
      status: 'failed',
      message: `${show(failed)} could not be changed: ${applied?.failures.get(failed)}. Run it again to finish.`,
    };
  if (steps.every(({ action }) => action === 'leave')) return { status: 'unchanged' };
  const backups = steps
    .flatMap((step) => applied?.backups.get(step) ?? [])
    .map((path) => installation.show(path));
  return backups.length > 0
    ? { status: done, message: `What was there is now in ${backups.join(' and ')}.` }
    : { status: done };
}

function diffOf({ slot, actual, item }: Step, installation: Installation): string {
  const path = installation.pathOf(slot);
  const asLink = (state: string | undefined): string | undefined =>
    linkTargetOf(state) === undefined ? undefined : `link to ${linkTargetOf(state)}\n`;
  const before = actual === undefined || actual === FOLDER ? undefined : (asLink(actual) ?? readText(path));
  return unifiedDiff(
    installation.show(path),
    before,
    item?.content?.().toString() ?? asLink(item?.entry.state),
  );
}
