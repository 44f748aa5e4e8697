import type { Scope } from '../../model/options.js';
import { UsageError } from '../../model/usage-error.js';
import { Destination } from '../../plan/destination.js';
import { linkTargetOf } from '../../plan/state.js';
import type { Host } from '../../providers/layout.js';
import { lockPath, readLock } from './lock.js';

export interface GeneratedFiles {
  scope: Scope;
  /** The source of each file that an install wrote, by the file's real path. */
  sources: Map<string, string | undefined>;
  /** Set if the lock cannot be read, so that any file of the scope may be generated. `root` is a real path. */
  damaged?: { root: string; reason: string };
}

export function generatedFiles(host: Host, scope: Scope): GeneratedFiles {
  const destination = new Destination(host, scope);
  const { fs } = destination;
  try {
    const files = readLock(lockPath(destination), destination)
      .entries.filter(({ state, keys }) => linkTargetOf(state) === undefined && !keys)
      .map((entry) => [fs.realPath(destination.pathOf(entry)), entry.source] as const);
    return { scope, sources: new Map(files) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return {
      scope,
      sources: new Map(),
      damaged: { root: fs.realPath(destination.root), reason: error.message },
    };
  }
}
