import type { Artefact, SettingsItem, SettingsKey, SupportFile } from '../model/artefact.js';
import { memoised, memoisedByIdentity } from '../model/values.js';
import { providerFor } from '../providers/registry.js';
import type { Destination } from './destination.js';
import type { ArtefactRecord, DesiredArtefact, Slot } from './record.js';
import { contentState, valueState } from './state.js';

type Origin = Pick<ArtefactRecord, 'provider' | 'agents' | 'source' | 'file'>;

/** Every guarded agent brings the same script and the same hook, and a plan has a record of them for each. */
const textState = memoised((text: string) => text, contentState);
const entryState = memoisedByIdentity(({ value }: SettingsKey | SettingsItem) => valueState(value));
const entryKeys = memoisedByIdentity(({ keys }: SettingsKey | SettingsItem) => [...keys]);
const sharedContent = memoisedByIdentity(contentOf);

/** Made out here, so that it keeps nothing but the content in memory. */
function contentOf({ content }: SupportFile): () => string | Buffer {
  return () => content;
}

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
  if (artefact.kind === 'file') {
    const { name, content, executable, isForOneAgent } = artefact;
    const isCommon = typeof content === 'string' && !isForOneAgent;
    record.name = name;
    if (isUserOwned || needsHash(record))
      record.state = isCommon ? textState(content) : contentState(content);
    return {
      record,
      content: isForOneAgent ? contentOf(artefact) : sharedContent(artefact),
      executable,
      isUserOwned,
      isForOneAgent,
    };
  }
  record.keys = entryKeys(artefact);
  record.item = artefact.kind === 'item' ? (artefact.marker ?? entryState(artefact)) : undefined;
  if (isUserOwned || needsHash(record)) record.state = entryState(artefact);
  return { record, value: artefact.value, isUserOwned };
}
