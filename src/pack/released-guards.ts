import { posix } from 'node:path';
import { memoised } from '../model/values.js';
import type { Slot } from '../plan/record.js';
import { isGuardScript, isReleasedGuard, pluginGuardKey } from '../providers/shared/released-guards.js';
import { readText } from '../workspace/file-system.js';
import type { Repository } from './repository.js';

/** Tells whether a packed file is a guard's script as some release wrote it. Its slot is a path from the root. */
export function packedGuardFinder(repository: Repository): (slot: Slot) => boolean {
  const isReleased = memoised(
    ({ provider, name }: Slot) => `${provider} ${name}`,
    ({ provider, name }) =>
      isReleasedGuard(pluginGuardKey(provider), (sibling) =>
        readText(repository.fs, repository.pathOf({ name: posix.join(posix.dirname(name), sibling) })),
      ),
  );
  return (slot) => isGuardScript('guard', posix.basename(slot.name)) && isReleased(slot);
}
