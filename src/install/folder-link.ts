import { groupBy } from '../model/values.js';
import type { Provider } from '../providers/provider.js';
import { verdictOf } from '../providers/read.js';
import { isProse, type ScanContext } from '../workspace/agent-file.js';
import { TEMPORARY_ENDING } from '../workspace/atomic-write.js';
import { namesIn, realPath } from '../workspace/disk.js';
import { readFolder } from '../workspace/folder-files.js';
import type { LockEntry } from './lock-schema.js';
import type { OpenSource } from './sources.js';
import { FOLDER } from './state.js';
import type { Survey } from './survey.js';
import type { Wish } from './wishes.js';

export interface Circumstances {
  survey: Survey;
  context: ScanContext;
  force: boolean;
  linksRefused: boolean;
  /** Whether an entry must stay although nothing wants it, because its source is broken or held back. */
  isKept(entry: LockEntry): boolean;
}

/** For a program that follows a linked folder but not a linked file: where that folder link leads, if anywhere. */
export type FolderLink =
  { to: 'store' } | { to: 'source'; source: OpenSource } | { to: 'nowhere'; reason?: string };

export function needsFolderLink({ layout: { linkedFile } }: Provider): boolean {
  return linkedFile === 'skipped' || linkedFile === 'fails';
}

export function chooseFolderLink(
  provider: Provider,
  wishes: readonly Wish[],
  circumstances: Circumstances,
): FolderLink {
  if (!needsFolderLink(provider)) return { to: 'nowhere' };
  const { survey } = circumstances;
  const ready = wishes.filter(({ outcome }) => outcome.status === 'ready');
  const linked = ready.filter(({ source }) => source.config.link);
  const isOurs = survey.hasFolderLink(provider);
  if (isOurs && holdsOthers(provider, 'store', circumstances)) return { to: 'store' };
  if (linked.length === 0 || circumstances.linksRefused) return { to: 'nowhere' };

  const shown = survey.installation.show(survey.installation.folderLink(provider));
  const refuse = (obstacle: string): FolderLink => ({
    to: 'nowhere',
    reason: `${provider.title} cannot use a linked file, and ${obstacle}.`,
  });
  const actual = survey.actual({ provider: provider.id, place: 'folder-link', name: '' });
  const takesOverFolder = !provider.layout.subfolders;
  if (takesOverFolder && linked.length < ready.length) {
    return refuse(`${shown} must also hold agents that are not linked`);
  }
  const isFree =
    actual === undefined ||
    isOurs ||
    leadsToStore(provider, survey) ||
    (takesOverFolder && actual === FOLDER && !holdsOthers(provider, 'agents', circumstances));
  if (!isFree) return refuse(`${shown} holds other files, so it cannot become a link`);

  const [only, ...others] = groupBy(
    wishes.filter(({ source }) => source.config.link),
    ({ source }) => source,
  );
  const isWhole =
    only &&
    others.length === 0 &&
    !holdsOthers(provider, 'store', circumstances) &&
    servesAsIs(provider, ...only, circumstances);
  return isWhole ? { to: 'source', source: only[0] } : { to: 'store' };
}

/** As after a fresh clone whose lock was not committed. */
function leadsToStore(provider: Provider, { installation }: Survey): boolean {
  return realPath(installation.folderLink(provider)) === realPath(installation.storeFolder(provider));
}

/** Whether the folder holds anything that will outlast this run: a person's file, an edit, or an entry that is kept. */
function holdsOthers(
  provider: Provider,
  place: 'agents' | 'store',
  { survey, force, isKept }: Circumstances,
): boolean {
  const { installation } = survey;
  const folder = place === 'store' ? installation.storeFolder(provider) : installation.agentsFolder(provider);
  return namesIn(folder).some((name) => {
    const slot = { provider: provider.id, place, name };
    const entry = survey.entry(slot);
    if (!entry) return !name.endsWith(TEMPORARY_ENDING);
    const isPersonal = !survey.isUntouched(slot) || (entry.adopted && place === 'agents');
    return isKept(entry) || (isPersonal && !force);
  });
}

/** Whether the program would find in the source's folder exactly the agents that are wanted, as they are. */
function servesAsIs(
  provider: Provider,
  source: OpenSource,
  wishes: readonly Wish[],
  { context }: Circumstances,
): boolean {
  const { git, only, exclude } = source.config;
  if (git !== undefined || only || exclude || source.isFile) return false;
  if (
    !wishes.every(
      ({ file, outcome }) =>
        file.provider === provider &&
        (outcome.status === 'ready' ? outcome.verbatim : outcome.status === 'failed'),
    )
  )
    return false;
  const all = readFolder(provider, { path: source.base, scope: 'project' }, context);
  // The program would complain about a README at every start.
  if (all.some(isProse)) return false;
  const found = all.filter((file) => verdictOf(file) === 'loads');
  const wanted = new Set(
    wishes.filter(({ outcome }) => outcome.status === 'ready').map(({ file }) => file.path),
  );
  return found.length === wanted.size && found.every(({ path }) => wanted.has(path));
}
