import { gains, isDangerous } from '../model/access.js';
import { change, type FieldChange } from '../model/change-kinds.js';
import type { Definition } from '../providers/provider.js';
import { loadedBy, readSource } from '../providers/read.js';
import { fileNameIn } from './naming.js';
import type { ConversionPolicy } from './policy.js';
import type { ConversionInput } from './task.js';

/** What the other programs that read the target's folder would grant, beyond what the target does. */
export function gainsElsewhere(
  text: string,
  result: Definition,
  { target, name }: ConversionInput,
  policy: ConversionPolicy,
): FieldChange[] {
  const readers = policy.otherReaders?.(target) ?? [];
  if (readers.length === 0) return [];
  return readers.flatMap((reader): FieldChange[] => {
    const [theirs] = loadedBy(readSource(reader, { text, relative: fileNameIn(target, name) }));
    const powers = theirs ? gains(result.granted, theirs.granted).filter(isDangerous) : [];
    return powers.length > 0 ? [change('tools', 'gained-elsewhere', { powers, reader })] : [];
  });
}
