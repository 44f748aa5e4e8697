import { join, posix } from 'node:path';
import { memoised } from '../model/values.js';
import { isGuardScript, isReleasedGuard, pluginGuardKey } from '../providers/shared/released-guards.js';
import { readText } from '../workspace/file-system.js';
import type { Destination } from './destination.js';
import type { Slot } from './record.js';

/**
 * Tells whether a slot holds a guard's script as some release wrote it. That is ours, with or without a record. In a
 * packed plugin, a slot's name is a path from the repository's root, and its place does not tell a guard's files apart.
 */
export function releasedGuardFinder(
  destination: Destination,
  { inPlugin = false } = {},
): (slot: Slot) => boolean {
  const isReleased = memoised(
    (slot: Slot) => `${slot.provider} ${destination.folderOf(slot)}`,
    (slot) =>
      isReleasedGuard(inPlugin ? pluginGuardKey(slot.provider) : slot.provider, (name) =>
        readText(destination.fs, join(destination.folderOf(slot), name)),
      ),
  );
  return (slot) =>
    (inPlugin ? isGuardScript('guard', posix.basename(slot.name)) : isGuardScript(slot.place, slot.name)) &&
    isReleased(slot);
}
