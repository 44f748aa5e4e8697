import { nameMatcher, qualifiedName } from '../convert/naming.js';
import type { InstallOptions, UpdateOptions } from '../model/options.js';
import type { InstallReport } from '../model/reports.js';
import { UsageError } from '../model/usage-error.js';
import { unique } from '../model/values.js';
import { code, listOf } from '../model/words.js';
import { providerFor } from '../providers/registry.js';
import type { InstallPlan } from './plan.js';
import { unusedConfig } from './report/unused-config.js';
import { recordChoices } from './sources/record-choices.js';
import { parseSourceAmong, sourceId } from './sources/source-spec.js';
import { Sync } from './sync.js';

export function installAgents(options: InstallOptions): Promise<InstallReport> {
  return Sync.run(options, (sync) => {
    const { draft, destination } = sync;
    // This throws for an unknown id, before it can get into the config.
    for (const id of [options.to ?? [], options.from ?? []].flat()) providerFor(id);
    const locations = (options.sources ?? []).map((typed) =>
      parseSourceAmong(draft.sources, typed, destination),
    );
    if (locations.length === 0) sync.requireConfig();
    const configured = draft.sources.map(({ path, git, ref, subfolder }) => ({ path, git, ref, subfolder }));
    for (const location of locations.length > 0 ? locations : configured)
      recordChoices(location, options, draft);
    const plan = sync.plan();
    const ids = locations.map(sourceId);
    checkNewSources(plan, ids, options);
    const report = sync.finish(plan);
    const excluded = draft.sources
      .filter((source) => ids.includes(sourceId(source)))
      .flatMap(({ exclude = [] }) => exclude);
    if (excluded.length > 0)
      report.notes.push(
        `subport.yaml leaves out ${listOf(excluded.map(code))}. \`--only NAME\` brings one back.`,
      );
    report.notes.push(...unusedConfig(plan, draft.config));
    return report;
  });
}

export function updateAgents(options: UpdateOptions): Promise<InstallReport> {
  return Sync.run(options, (sync) => {
    sync.requireConfig();
    const ids = (options.sources ?? []).flatMap((typed) => {
      const known = sync.sourcesNamed(typed);
      if (known.length > 0) return known.map(sourceId);
      throw new UsageError(
        `${typed} is not a source. The sources are ${listOf(sync.draft.sources.map(sourceId))}.`,
      );
    });
    const plan = sync.plan({ refreshes: (id) => ids.length === 0 || ids.includes(id) });
    const report = sync.finish(plan);
    report.notes.push(...unusedConfig(plan, sync.draft.config));
    return report;
  });
}

/** A mistyped source or name must not end up in the config. */
function checkNewSources(
  { sources }: InstallPlan,
  ids: readonly string[],
  { only = [] }: InstallOptions,
): void {
  const named = sources.filter(({ id }) => ids.includes(id));
  for (const { id, problem, files } of named) {
    if (problem !== undefined || files.length === 0)
      throw new UsageError(
        problem ?? `Found no agent file in ${id}. \`subport lint --verbose\` on its folder says why.`,
      );
  }
  const names = (ids.length > 0 ? named : sources).flatMap(({ files }) =>
    files.flatMap((file) => [file.name, ...file.agents.map(qualifiedName)]),
  );
  const unmatched = only.filter((pattern) => !names.some(nameMatcher([pattern])));
  if (unmatched.length > 0)
    throw new UsageError(
      `No agent matches ${listOf(unmatched.map(code))}. The agents are ${listOf(unique(names))}.`,
    );
}
