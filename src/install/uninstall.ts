import type { UninstallOptions } from '../model/options.js';
import type { InstallReport } from '../model/reports.js';
import { UsageError } from '../model/usage-error.js';
import { unique } from '../model/values.js';
import { code, listOf } from '../model/words.js';
import { literally, matcher } from '../syntax/glob.js';
import { requireSources, sourcesNamed } from './install.js';
import { frozen, type Step } from './plan.js';
import type { Preparation } from './prepare.js';
import { sourceId } from './source-spec.js';
import { Sync } from './sync.js';

/** An agent that is installed, or that the config wants. */
interface Holding {
  agent: string;
  /** Its name in some provider, which may be adapted. */
  alias: string;
  source: string | undefined;
}

export function uninstallAgents(options: UninstallOptions): Promise<InstallReport> {
  return Sync.run(options, (sync) => {
    requireSources(sync);
    const current = sync.prepare();
    const holdings = holdingsIn(current);
    const wholeSources: string[] = [];
    const leaving = options.names.flatMap((name) => {
      const matches = matcher([name]);
      const byName = holdings.filter(({ agent, alias }) => matches(agent) || matches(alias));
      if (byName.length > 0) return byName;
      const ids = [
        ...sourcesNamed(name, sync).map(sourceId),
        ...holdings.flatMap(({ source }) => (source === name ? source : [])),
      ];
      if (ids.length === 0)
        throw new UsageError(
          `subport has installed nothing named ${code(name)} here. It has ${listOf(unique(holdings.map(({ agent }) => agent))) || 'nothing'}. ${sync.installation.scopeHint()}`.trimEnd(),
        );
      wholeSources.push(...ids);
      return holdings.filter(({ source }) => ids.includes(source ?? ''));
    });
    const agents = new Set(leaving.map(({ agent }) => agent));

    const before = sync.draft.sources.map(sourceId);
    for (const [index, source] of [...sync.draft.sources.entries()].reverse()) {
      const own = unique(
        holdings.filter((holding) => holding.source === sourceId(source)).map(({ agent }) => agent),
      );
      const gone = unique(
        leaving.filter((holding) => holding.source === sourceId(source)).map(({ agent }) => agent),
      );
      if (wholeSources.includes(sourceId(source)) || (gone.length > 0 && gone.length === own.length))
        sync.draft.removeSource(index);
      else if (gone.length > 0)
        sync.draft.changeSource(index, {
          exclude: unique([...(source.exclude ?? []), ...gone.map(literally)]),
        });
    }
    const preparation = sync.prepare();
    const report = sync.finish({ ...preparation, steps: confine(preparation.steps, agents) }, ({ agent }) =>
      agents.has(agent),
    );
    const dropped = unique(before).filter((id) => !preparation.sources.some((source) => source.id === id));
    const notes = dropped.map(
      (id) => `Nothing from ${id} is left, so it goes from the sources in subport.yaml.`,
    );
    return { ...report, notes: [...notes, ...leftBehind(current, agents), ...report.notes] };
  });
}

function holdingsIn({ wishes, survey }: Preparation): Holding[] {
  return [
    ...wishes.map(({ agent, name, source }) => ({ agent, alias: name, source: source.id })),
    ...survey.lock.entries.flatMap(({ agents, source }) =>
      agents.map((agent) => ({ agent, alias: agent, source })),
    ),
  ];
}

/** Files of these agents that are not ours to remove, and that no result would mention. */
function leftBehind(
  { wishes, steps, survey: { installation } }: Preparation,
  agents: ReadonlySet<string>,
): string[] {
  const inPlace = wishes.filter(({ agent, outcome }) => agents.has(agent) && outcome.status === 'in-place');
  const unrecorded = steps.filter(
    ({ before, actual, item }) =>
      !before && actual !== undefined && item?.entry.agents.some((agent) => agents.has(agent)),
  );
  return [
    ...inPlace.map(
      ({ label, target }) =>
        `${target.title} still reads ${label}, since a source's own file is never removed. Delete it yourself.`,
    ),
    ...unrecorded.map(
      ({ slot }) =>
        `${installation.show(installation.pathOf(slot))} stays, since the lock does not record it. Delete it yourself.`,
    ),
  ];
}

/** Other agents stay as they are, unless the folder link that they are reached through has to change. */
function confine(steps: readonly Step[], agents: ReadonlySet<string>): Step[] {
  const relinked = new Set(
    steps
      .filter(({ slot, action }) => slot.place === 'folder-link' && action !== 'leave')
      .map(({ slot }) => slot.provider),
  );
  return steps.map((step) =>
    relinked.has(step.slot.provider) || step.before?.agents.some((agent) => agents.has(agent))
      ? step
      : frozen(step),
  );
}
