import type { Artefact } from '../model/artefact.js';
import { memoised } from '../model/values.js';
import { providerFor } from '../providers/registry.js';
import type { Destination } from './destination.js';
import type { ArtefactRecord, DesiredArtefact, Slot } from './record.js';
import { contentState, valueState } from './state.js';

type Origin = Pick<ArtefactRecord, 'provider' | 'agents' | 'source' | 'file'>;

/** Every guarded agent brings the same script. */
const textState = memoised((text: string) => text, contentState);

/** A writer's artefact as the planner takes it. With no lock to record it, a hash is needed only to compare with a file. */
export function toDesiredArtefact(
  artefact: Artefact,
  origin: Origin,
  destination: Destination,
  needsHash: (slot: Slot) => boolean = () => true,
): DesiredArtefact {
  const { provider, agents, source, file } = origin;
  const place = artefact.location;
  const folder = destination.folderTag({ provider, place, name: '' });
  const record: ArtefactRecord = { provider, place, name: '', agents, source, file, folder, state: '' };
  const isUserOwned = providerFor(provider).layout.locations?.[place]?.isUserOwned;
  // Skills and servers lie among the user's own. Two of one agent can want the same slot, which only hashes show.
  const isHashed = (): boolean => isUserOwned || needsHash(record);
  if (artefact.kind === 'file') {
    const { name, content, executable, isForOneAgent } = artefact;
    const isCommon = typeof content === 'string' && !isForOneAgent;
    record.name = name;
    if (isHashed()) record.state = isCommon ? textState(content) : contentState(content);
    return { record, content: () => content, executable, isUserOwned, isForOneAgent };
  }
  const { keys, value } = artefact;
  record.keys = [...keys];
  record.item = artefact.kind === 'item' ? (artefact.marker ?? valueState(value)) : undefined;
  if (isHashed()) record.state = valueState(value);
  return { record, value, isUserOwned };
}
