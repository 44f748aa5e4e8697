import type { Agent } from '../model/agent.js';
import { sha256 } from '../model/hash.js';
import type { Provider } from '../providers/provider.js';

const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;
/** At four bytes a character, this still fits the 255 bytes that file systems allow. */
const LONGEST_STEM = 56;

function fingerprint(name: string): string {
  return sha256(name).slice(0, 8);
}

export function nameIn(target: Provider, { name, origin }: Pick<Agent, 'name' | 'origin'>): string {
  if (origin === target.id) return name;
  return (target.adaptName?.(name) ?? name) || `agent-${fingerprint(name)}`;
}

/** One path segment that is valid on every system and that no provider passes over. */
export function fileNameIn({ layout }: Provider, name: string): string {
  if (/^[a-z\d][\w-]{4,100}$/i.test(name)) return name + (layout.suffix ?? layout.extension);
  const words = name.normalize('NFC').match(/[\p{L}\p{M}\p{N}_.+-]+/gu) ?? [];
  const characters = [
    ...words
      .join('-')
      .replace(/^[._-]+/, '')
      .replace(WINDOWS_DEVICE, '$&-agent'),
  ];
  const fits = characters.length > 0 && Buffer.byteLength(characters.join('')) <= 4 * LONGEST_STEM;
  const stem = fits
    ? characters.join('')
    : `${characters.slice(0, LONGEST_STEM).join('') || 'agent'}-${fingerprint(name)}`;
  return stem + (layout.suffix ?? layout.extension);
}

/** File names that differ only by case are one file on macOS and Windows. */
export function collisionKey(fileName: string): string {
  return fileName.toLowerCase();
}
