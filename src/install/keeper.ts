import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { matcher } from '../syntax/glob.js';
import { errorCode } from '../workspace/disk.js';
import type { LockEntry } from './lock-schema.js';
import { ownerKey } from './plan.js';
import type { OpenSource } from './sources.js';
import type { Wish } from './wishes.js';

/** Our file goes when its source does, but not while that source is merely unreadable, broken or held back. */
export function keeper(
  sources: readonly OpenSource[],
  wishes: readonly Wish[],
): (entry: LockEntry) => boolean {
  const statuses = new Map(
    wishes.map(({ target, agent, outcome }) => [ownerKey(target.id, agent), outcome.status]),
  );
  const views = sources.map((source) => ({
    source,
    isPicked: matcher(source.config.only ?? ['*']),
    isExcluded: matcher(source.config.exclude),
    understood: new Set(
      source.files
        .filter((file) => !file.findings.withEffect('halts', 'skips', 'unlimits'))
        .map(({ path }) => path),
    ),
  }));
  return ({ provider, source: id, agents, file }) =>
    views.some(({ source, isPicked, isExcluded, understood }) => {
      if (
        source.id !== id ||
        !source.config.to.includes(provider) ||
        !agents.every((agent) => isPicked(agent) && !isExcluded(agent))
      )
        return false;
      if (source.problem !== undefined || file === undefined) return source.problem !== undefined;
      const status = statuses.get(ownerKey(provider, agents[0] ?? ''));
      if (status !== undefined) return status !== 'ready' && status !== 'in-place';
      const path = join(source.base, file);
      return !understood.has(path) && !isGone(path);
    });
}

function isGone(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) === undefined;
  } catch (error) {
    return errorCode(error) === 'ENOTDIR';
  }
}
