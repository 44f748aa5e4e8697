import { groupBy, unique } from '../model/values.js';
import { providerFor } from '../providers/registry.js';
import type { ScanContext } from '../workspace/agent-file.js';
import type { Config } from '../workspace/config.js';
import type { SourceConfig } from '../workspace/config-schema.js';
import { isInside } from '../workspace/paths.js';
import { arrange, type Placement } from './arrange.js';
import type { Installation } from './installation.js';
import { keeper } from './keeper.js';
import { readLock } from './lock.js';
import type { Lock, LockEntry, Pin } from './lock-schema.js';
import { recogniseFolderLinks } from './lost-lock.js';
import { plan, type Step } from './plan.js';
import { reconcile } from './receipt.js';
import { localPath, sourceId } from './source-spec.js';
import { type Fetching, type OpenSource, openSource } from './sources.js';
import { linkTargetOf } from './state.js';
import { Survey } from './survey.js';
import { type Consent, type Wish, wishesOf } from './wishes.js';

export interface Request extends Consent, Omit<Fetching, 'pins'> {
  force?: boolean;
  /** The config's sources before this run changed it. */
  formerSources?: readonly SourceConfig[];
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
  /** The lock as it is on the disk. */
  stored: Lock;
  /** The lock to write, less the entries that the steps will add. */
  lock: Lock;
}

export function prepare(installation: Installation, config: Config, request: Request): Preparation {
  const stored = readLock(installation.lockPath, installation.show(installation.lockPath));
  const isHere = (entry: LockEntry): boolean =>
    entry.folder === undefined || entry.folder === installation.folderTag(entry);
  const { entries, unlisted } = reconcile(stored.entries.filter(isHere), installation);
  const configured = config.sources ?? [];
  const recognised = recogniseFolderLinks(request.formerSources ?? configured, installation);
  const lock = { ...stored, entries: [...entries, ...recognised] };
  const survey = new Survey(installation, lock);
  const context: ScanContext = { host: installation.host, config };
  const knownIds = [...configured, ...(request.formerSources ?? [])].map(sourceId);
  const sources = configured.map((source) => {
    const inherited = inheritedBy(source, knownIds, survey);
    // A source that is the whole project would otherwise hold what we made from it.
    const skips = (path: string): boolean => survey.provides(path) && !inherited.has(path);
    return openSource(source, installation, { ...request, pins: lock.pins }, { ...context, skips });
  });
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
    unlisted: new Set(unlisted),
    actual: (slot) => survey.actual(slot),
    isSource: (slot) => sourceFiles.has(survey.realLocation(installation.pathOf(slot))),
    isKept,
    force,
  });
  return {
    survey,
    sources,
    wishes,
    placements,
    steps,
    stored,
    lock: {
      version: lock.version,
      linksRefused: linksRefused || undefined,
      pins: pinsOf(sources),
      entries: stored.entries.filter((entry) => !isHere(entry)),
    },
  };
}

/** When a provider's folder becomes the source, the copies that a former source left there are now its files. */
function inheritedBy(
  { path }: SourceConfig,
  knownIds: readonly string[],
  { lock, installation }: Survey,
): Set<string> {
  const root = path === undefined ? undefined : localPath(path, installation);
  const inherited = lock.entries.filter(
    ({ provider, place, source = '', state }) =>
      root !== undefined &&
      place === 'agents' &&
      !knownIds.includes(source) &&
      linkTargetOf(state) === undefined &&
      isInside(installation.agentsFolder(providerFor(provider)), root),
  );
  return new Set(inherited.map((entry) => installation.pathOf(entry)));
}

function pinsOf(sources: readonly OpenSource[]): Pin[] {
  const pins = groupBy(
    sources.flatMap(({ pin }) => pin ?? []),
    ({ source, ref }) => `${source}#${ref}`,
  );
  return [...pins.values()].map((same) => {
    const approved = unique(same.flatMap((pin) => pin.approved ?? [])).sort();
    return { ...same[0], approved: approved.length > 0 ? approved : undefined };
  });
}
