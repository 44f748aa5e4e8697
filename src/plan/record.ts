import { joined } from '../model/values.js';

/** Where something is written, in terms that hold on every machine. `Destination` turns it into a path. */
export interface Slot {
  provider: string;
  /** One of `AGENT_PLACES`, or the name of one of the provider's locations. */
  place: string;
  /** The file's path within the place. Empty for a folder link and for an entry. */
  name: string;
  /** For an entry in a user's file: the keys that lead to it, or to its array. */
  keys?: string[];
  /** For an array item: its marker, or else its state. */
  item?: string;
}

/** The provider's agents folder, our folder of files that links lead to, and the link to a whole folder. */
export const AGENT_PLACES = ['agents', 'store', 'folder-link'];

/** What we wrote, or want to write, in a slot. It is one entry of the lock. */
export interface ArtefactRecord extends Slot {
  folder?: string;
  agents: string[];
  source?: string;
  file?: string;
  state: string;
  previous?: string;
  adopted?: true;
  created?: number;
}

/** A file if it has `content`, an entry if it has `value`, and otherwise a link. */
export interface DesiredArtefact {
  record: ArtefactRecord;
  content?(): string | Buffer;
  value?: unknown;
  /** The state of a file that lacks nothing but our comment, and so can be taken over. */
  plainState?(): string;
  executable?: true;
  /** It is a support file that no other agent needs. */
  isForOneAgent?: true;
  /** Whatever a person has in its slot stays, even with `force`. */
  isUserOwned?: true;
}

/** Support files and entries can serve several agents, and each of those has its own record of them. */
export function isShared({ place }: Slot): boolean {
  return !AGENT_PLACES.includes(place);
}

export function recordKey(record: Slot & { agents?: readonly string[] }): string {
  const { provider, place, name, keys, item, agents } = record;
  return joined(
    provider,
    '/',
    place,
    '/',
    name,
    isShared(record) ? JSON.stringify([keys, item, agents]) : '',
  );
}

export function ownerKey(provider: string, agent: string): string {
  return `${provider}/${agent}`;
}

/** The agent that a record serves. A folder link serves the provider as a whole. */
export function ownerOf({ provider, place, agents }: ArtefactRecord): string {
  return place === 'folder-link' ? provider : ownerKey(provider, agents[0] ?? '');
}
