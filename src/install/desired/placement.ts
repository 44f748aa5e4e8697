import { dirname, join, relative } from 'node:path';
import { existingAgents } from '../../convert/existing-agents.js';
import { withoutGeneratedComment } from '../../convert/generated-comment.js';
import { toDesiredArtefact } from '../../plan/artefacts.js';
import type { Destination } from '../../plan/destination.js';
import type { ArtefactRecord, DesiredArtefact, Slot } from '../../plan/record.js';
import { contentState, FOLDER, linkState } from '../../plan/state.js';
import type { Provider } from '../../providers/provider.js';
import type { ScanContext } from '../../workspace/agent-file.js';
import { toPosix } from '../../workspace/paths.js';
import { fileWithin } from '../sources/open-source.js';
import { folderLinkSlot, type Ownership } from '../state/ownership.js';
import type { ConvertedAgent, DesiredAgent } from './agents.js';
import { chooseFolderLink, type FolderLink } from './folder-link.js';

export const LINKS_REFUSED = 'this system refuses to create links.';

export interface PlacementContext {
  ownership: Ownership;
  scan: ScanContext;
  force: boolean;
  linksRefused: boolean;
  /** Whether something must stay although nothing wants it, because its source is broken or held back. */
  shouldRetain(record: ArtefactRecord): boolean;
}

/** How one agent gets to its program. */
export interface Placement {
  /** The path at which the program sees the agent. */
  path: string;
  desired: DesiredArtefact[];
  viaFolderLink?: boolean;
  /** A hand-written file that a copy would replace. It has to go when the agent arrives by a folder link too. */
  displaced?: ArtefactRecord;
  /** Why it is not installed the way that was asked. */
  remark?: string;
}

export interface ProviderPlacements {
  placements: Map<DesiredAgent, Placement>;
  folderLink?: DesiredArtefact;
}

/** Decides which files, links and entries give one provider its agents. */
export function placeAgents(
  provider: Provider,
  agents: readonly DesiredAgent[],
  context: PlacementContext,
): ProviderPlacements {
  const { destination } = context.ownership;
  const link = chooseFolderLink(provider, agents, context);
  const placements = new Map<DesiredAgent, Placement>();
  for (const agent of agents) {
    const { outcome, source, file } = agent;
    if (outcome.status !== 'ready' && outcome.status !== 'in-place') continue;
    const placement: Placement =
      outcome.status === 'ready'
        ? placeAgent(agent, outcome, link, context)
        : { path: file.path, desired: [] };
    const origin = {
      provider: provider.id,
      agents: [agent.agent],
      source: source.id,
      file: fileWithin(source, file),
    };
    placement.desired = placement.desired.concat(
      outcome.artefacts.map((artefact) => toDesiredArtefact(artefact, origin, destination)),
    );
    for (const desired of placement.desired) desired.record = context.ownership.deduplicated(desired.record);
    placements.set(agent, placement);
  }
  if (link.to === 'nowhere') return { placements };

  const linked = [...placements].filter(([, { viaFolderLink }]) => viaFolderLink);
  markDisplaced(provider, linked, context);
  const slot = folderLinkSlot(provider);
  const details =
    link.to === 'store'
      ? { agents: [], state: linkTo(destination.storeFolder(provider), slot, destination) }
      : {
          agents: linked.map(([{ agent }]) => agent).sort(),
          source: link.source.id,
          state: linkTo(link.source.base, slot, destination),
        };
  return { placements, folderLink: { record: { ...slot, folder: destination.folderTag(slot), ...details } } };
}

export function asCopy(
  agent: DesiredAgent,
  converted: ConvertedAgent,
  destination: Destination,
): DesiredArtefact {
  return {
    record: recordOf(agent, 'agents', converted.state, destination),
    content: converted.content,
    plainState: () => contentState(withoutGeneratedComment(converted.content().toString())),
  };
}

function recordOf(
  agent: DesiredAgent,
  place: string,
  state: string,
  destination: Destination,
): ArtefactRecord {
  const { target, source, file, fileName: name } = agent;
  const provider = target.id;
  const folder = destination.folderTag({ provider, place, name });
  return {
    provider,
    place,
    name,
    folder,
    agents: [agent.agent],
    source: source.id,
    file: fileWithin(source, file),
    state,
  };
}

function placeAgent(
  agent: DesiredAgent,
  converted: ConvertedAgent,
  link: FolderLink,
  context: PlacementContext,
): Placement {
  const { target, source, file, fileName: name } = agent;
  const { destination } = context.ownership;
  const slot: Slot = { provider: target.id, place: 'agents', name };
  const path = destination.pathOf(slot);
  const stored = (): DesiredArtefact => ({
    record: recordOf(agent, 'store', converted.state, destination),
    content: converted.content,
  });
  const linkFile = (to: string): DesiredArtefact => ({
    record: recordOf(agent, 'agents', linkTo(to, slot, destination), destination),
  });

  if (link.to !== 'nowhere' && (source.config.link || !target.layout.subfolders)) {
    return {
      path: join(destination.folderLink(target), link.to === 'source' ? fileWithin(source, file) : name),
      desired: link.to === 'store' ? [stored()] : [],
      viaFolderLink: true,
      remark: source.config.link
        ? undefined
        : 'Linked, not copied: the agents folder is a link to a folder that holds other files too.',
    };
  }
  if (!source.config.link) return { path, desired: [asCopy(agent, converted, destination)] };
  if (context.linksRefused || target.layout.linkedFile !== 'loads') {
    const unknown = `${target.title} is not known to follow a linked file.`;
    const reason = context.linksRefused
      ? LINKS_REFUSED
      : ((link.to === 'nowhere' ? link.reason : undefined) ?? unknown);
    return {
      path,
      desired: [asCopy(agent, converted, destination)],
      remark: `Copied, not linked: ${reason}`,
    };
  }
  if (converted.verbatim && source.config.git === undefined) return { path, desired: [linkFile(file.path)] };
  const kept = stored();
  return { path, desired: [kept, linkFile(destination.pathOf(kept.record))] };
}

/**
 * Marks the hand-written files that are in the way of a folder link: those in a folder that becomes the link, and those
 * that define the same agent beside it.
 */
function markDisplaced(
  provider: Provider,
  linked: readonly [DesiredAgent, Placement][],
  { ownership, scan }: PlacementContext,
): void {
  const { destination } = ownership;
  const taken = new Map<string, [DesiredAgent, Placement, ArtefactRecord]>();
  for (const [agent, placement] of linked) {
    const record = recordOf(agent, 'agents', '', destination);
    if (!ownership.recordAt(record) && ownership.stateOf(record) !== undefined)
      taken.set(destination.pathOf(record), [agent, placement, record]);
  }
  if (taken.size === 0) return;
  const folder = destination.agentsFolder(provider);
  const existing = existingAgents(provider, folder, (path) => !taken.has(path), scan);
  const isRealFolder = ownership.actual.of(folderLinkSlot(provider)) === FOLDER;
  for (const [agent, placement, record] of taken.values()) {
    if (provider.layout.subfolders ? existing.has(agent.name) : isRealFolder) placement.displaced = record;
  }
}

/** Relative in a project, so that it works in every clone. It starts from where the link really lies. */
function linkTo(target: string, slot: Slot, destination: Destination): string {
  if (destination.scope === 'user') return linkState(toPosix(target));
  const from = dirname(destination.realLocation(destination.pathOf(slot)));
  return linkState(toPosix(relative(from, destination.realLocation(target))) || '.');
}
