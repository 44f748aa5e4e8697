import { join } from 'node:path';
import { once } from '../../model/values.js';
import { type ArtefactRecord, ownerKey } from '../../plan/record.js';
import { agentSelector, type OpenSource } from '../sources/open-source.js';
import type { Ownership } from '../state/ownership.js';
import type { DesiredAgent } from './agents.js';

/**
 * Tells which of our files must stay although this run does not want them. An installed file is removed when its source
 * file is deleted, but not while that file is only unreadable, broken or held back.
 */
export function retentionCheck(
  sources: readonly OpenSource[],
  agents: readonly DesiredAgent[],
  { records, actual }: Ownership,
  uninstalled: ReadonlySet<string> = new Set(),
): (record: ArtefactRecord) => boolean {
  const statuses = once(
    () => new Map(agents.map(({ target, agent, outcome }) => [ownerKey(target.id, agent), outcome.status])),
  );
  const { fs } = actual.destination;
  const configured = new Set(sources.map(({ id }) => id));
  const views = sources.map((source) => ({
    source,
    isPicked: agentSelector(source),
    isNew: !records.some((record) => record.source === source.id),
    // By real path, since where the disk ignores case a file that was renamed is still found under its old name.
    understood: once(
      () => new Set(source.files.filter((file) => !file.refusal).map(({ path }) => fs.realPath(path))),
    ),
  }));
  return ({ provider, source: id = '', agents: names, file }) =>
    !names.some((name) => uninstalled.has(name)) &&
    views.some(({ source, isPicked, isNew, understood }) => {
      // The record's source may have left the config only because it was moved, and be this one under its new path.
      const mayBeItsSource = source.id === id || (!configured.has(id) && names.length > 0);
      if (!mayBeItsSource || !source.config.to.includes(provider) || !names.every((name) => isPicked(name)))
        return false;
      if (source.problem !== undefined) return source.id === id || isNew;
      if (file === undefined) return false;
      const status = statuses().get(ownerKey(provider, names[0] ?? ''));
      if (status !== undefined) return status !== 'ready' && status !== 'in-place';
      const path = join(source.base, file);
      return !understood().has(fs.realPath(path)) && !actual.isGone(path);
    });
}
