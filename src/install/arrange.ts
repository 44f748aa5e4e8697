import { dirname, relative } from 'node:path';
import type { Provider } from '../providers/provider.js';
import { toPosix } from '../workspace/paths.js';
import { type Circumstances, chooseFolderLink, type FolderLink } from './folder-link.js';
import type { Slot } from './lock.js';
import type { LockEntry } from './lock-schema.js';
import { fileWithin } from './sources.js';
import { linkState } from './state.js';
import type { Survey } from './survey.js';
import type { Deliverable, Wish } from './wishes.js';

/** A file or link that should exist. It is a link unless it has `content`. */
export interface Item {
  entry: LockEntry;
  content?(): string | Buffer;
}

export interface Placement {
  /** The path at which the program sees the agent. */
  path: string;
  items: Item[];
  /** The agent is reached through the provider's folder link. */
  viaFolderLink?: boolean;
  /** Why it is not installed the way that was asked. */
  remark?: string;
}

export interface Arrangement {
  placements: Map<Wish, Placement>;
  folderLink?: Item;
}

/** Decides which files and links give one provider its agents. */
export function arrange(
  provider: Provider,
  wishes: readonly Wish[],
  circumstances: Circumstances,
): Arrangement {
  const link = chooseFolderLink(provider, wishes, circumstances);
  const placements = new Map<Wish, Placement>();
  for (const wish of wishes) {
    if (wish.outcome.status === 'ready') placements.set(wish, place(wish, wish.outcome, link, circumstances));
  }
  if (link.to === 'nowhere') return { placements };
  const { survey } = circumstances;
  const bare: Slot = { provider: provider.id, place: 'folder-link', name: '' };
  const slot = { ...bare, folder: survey.installation.folderTag(bare) };
  if (link.to === 'store') {
    return {
      placements,
      folderLink: {
        entry: {
          ...slot,
          agents: [],
          state: linkTo(survey.installation.storeFolder(provider), slot, survey),
        },
      },
    };
  }
  const agents = [...placements].filter(([, { viaFolderLink }]) => viaFolderLink).map(([{ agent }]) => agent);
  return {
    placements,
    folderLink: {
      entry: {
        ...slot,
        agents: agents.sort(),
        source: link.source.id,
        state: linkTo(link.source.base, slot, survey),
      },
    },
  };
}

function place(
  wish: Wish,
  deliverable: Deliverable,
  link: FolderLink,
  { survey, linksRefused }: Circumstances,
): Placement {
  const { target, source, file, fileName: name } = wish;
  const { installation } = survey;
  const entryAt = (where: Slot['place'], state: string): LockEntry => ({
    provider: target.id,
    place: where,
    name,
    folder: installation.folderTag({ provider: target.id, place: where, name }),
    agents: [wish.agent],
    source: source.id,
    file: fileWithin(source, file),
    state,
  });
  const fileAt = (where: Slot['place']): Item => ({
    entry: entryAt(where, deliverable.state),
    content: deliverable.content,
  });
  const slot: Slot = { provider: target.id, place: 'agents', name };
  const path = installation.pathOf(slot);

  if (link.to !== 'nowhere' && (source.config.link || !target.layout.subfolders)) {
    const seenAs = `${installation.folderLink(target)}/${link.to === 'source' ? fileWithin(source, file) : name}`;
    const remark = source.config.link
      ? undefined
      : 'Linked, not copied: the agents folder is a link to a folder that holds other files too.';
    return { path: seenAs, items: link.to === 'store' ? [fileAt('store')] : [], viaFolderLink: true, remark };
  }
  if (!source.config.link) return { path, items: [fileAt('agents')] };
  if (linksRefused || target.layout.linkedFile !== 'loads') {
    const unknown = `${target.title} is not known to follow a linked file.`;
    const reason = linksRefused
      ? 'this system refuses to create links.'
      : ((link.to === 'nowhere' ? link.reason : undefined) ?? unknown);
    return { path, items: [fileAt('agents')], remark: `Copied, not linked: ${reason}` };
  }
  if (deliverable.verbatim && source.config.git === undefined) {
    return { path, items: [{ entry: entryAt('agents', linkTo(file.path, slot, survey)) }] };
  }
  const stored = fileAt('store');
  return {
    path,
    items: [stored, { entry: entryAt('agents', linkTo(installation.pathOf(stored.entry), slot, survey)) }],
  };
}

/** Relative in a project, so that it works in every clone. It starts from where the link really lies. */
function linkTo(target: string, slot: Slot, survey: Survey): string {
  const { installation } = survey;
  if (installation.scope === 'user') return linkState(toPosix(target));
  const from = dirname(survey.realLocation(installation.pathOf(slot)));
  return linkState(toPosix(relative(from, survey.realLocation(target))) || '.');
}
