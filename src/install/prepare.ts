import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../model/values.js';
import { providerFor } from '../providers/registry.js';
import { matcher } from '../syntax/glob.js';
import type { ScanContext } from '../workspace/agent-file.js';
import type { Config } from '../workspace/config.js';
import { errorCode } from '../workspace/disk.js';
import { arrange, type Placement } from './arrange.js';
import type { Installation } from './installation.js';
import { readLock } from './lock.js';
import type { Lock, LockEntry } from './lock-schema.js';
import { ownerKey, plan, type Step } from './plan.js';
import { type Fetching, type OpenSource, openSource } from './sources.js';
import { Survey } from './survey.js';
import { type Consent, type Wish, wishesOf } from './wishes.js';

export interface Request extends Consent, Omit<Fetching, 'pins'> {
  force?: boolean;
  /** Tries to make a link. Omitted in a run that must write nothing, which goes by what the lock recorded. */
  refusesLinks?(): boolean;
}

/** Everything that a run has worked out before it changes anything. */
export interface Preparation {
  survey: Survey;
  sources: OpenSource[];
  wishes: Wish[];
  placements: Map<Wish, Placement>;
  steps: Step[];
  lock: Omit<Lock, 'entries'>;
}

export function prepare(installation: Installation, config: Config, request: Request): Preparation {
  const lock = readLock(installation.lockPath, installation.show(installation.lockPath));
  const survey = new Survey(installation, lock);
  const context: ScanContext = { host: installation.host, config };
  const configured = config.sources ?? [];
  // A source that is the whole project would otherwise hold what we made from it.
  const reading = { ...context, skips: (path: string) => survey.provides(path) };
  const sources = configured.map((source) =>
    openSource(source, installation, { ...request, pins: lock.pins }, reading),
  );
  const wishes = wishesOf(sources, request, survey, context);

  const force = request.force ?? false;
  const linksRefused =
    configured.some(({ link }) => link) && (request.refusesLinks?.() ?? lock.linksRefused ?? false);
  const isKept = keeper(sources, wishes);
  const arrangements = unique([
    ...wishes.map(({ target }) => target),
    ...lock.entries.map(({ provider }) => providerFor(provider)),
  ]).map((provider) =>
    arrange(
      provider,
      wishes.filter(({ target }) => target === provider),
      { survey, context, force, linksRefused, isKept },
    ),
  );
  const placements = new Map(arrangements.flatMap((arrangement) => [...arrangement.placements]));
  const sourceFiles = new Set(
    sources.flatMap(({ files }) => files.map(({ path }) => survey.realLocation(path))),
  );
  const steps = plan({
    wanted: [
      ...[...placements.values()].flatMap(({ items }) => items),
      ...arrangements.flatMap(({ folderLink }) => folderLink ?? []),
    ],
    written: lock.entries,
    actual: (slot) => survey.actual(slot),
    isSource: (slot) => sourceFiles.has(survey.realLocation(installation.pathOf(slot))),
    isKept,
    force,
  });
  const pins = [
    ...new Map(
      sources.flatMap(({ pin }) => (pin ? [[`${pin.source}#${pin.ref}`, pin] as const] : [])),
    ).values(),
  ];
  return {
    survey,
    sources,
    wishes,
    placements,
    steps,
    lock: { version: lock.version, linksRefused: linksRefused || undefined, pins },
  };
}

/** Our file goes when its source does, but not while that source is merely unreadable, broken or held back. */
function keeper(sources: readonly OpenSource[], wishes: readonly Wish[]): (entry: LockEntry) => boolean {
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
