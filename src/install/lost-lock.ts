import { providerFor } from '../providers/registry.js';
import type { SourceConfig } from '../workspace/config-schema.js';
import { realPath, statOf } from '../workspace/disk.js';
import { needsFolderLink } from './folder-link.js';
import type { Installation } from './installation.js';
import type { Slot } from './lock.js';
import type { LockEntry } from './lock-schema.js';
import { localPath, sourceId } from './source-spec.js';
import { linkTargetOf, stateAt } from './state.js';

/** With the lock gone, a folder link is known for ours by leading where the config would have it lead. */
export function recogniseFolderLinks(
  sources: readonly SourceConfig[],
  installation: Installation,
): LockEntry[] {
  if (statOf(installation.lockPath)) return [];
  const found = new Map<string, LockEntry>();
  for (const source of sources.filter(({ link }) => link)) {
    for (const provider of source.to.map(providerFor).filter(needsFolderLink)) {
      const slot: Slot = { provider: provider.id, place: 'folder-link', name: '' };
      const link = installation.pathOf(slot);
      const state = stateAt(link);
      if (state === undefined || linkTargetOf(state) === undefined) continue;
      const entry = { ...slot, folder: installation.folderTag(slot), agents: [], state };
      const target = realPath(link);
      const leadsTo = (folder: string): boolean => realPath(folder) === target;
      if (leadsTo(installation.storeFolder(provider))) found.set(provider.id, entry);
      else if (source.path !== undefined && leadsTo(localPath(source.path, installation)))
        found.set(provider.id, { ...entry, source: sourceId(source) });
    }
  }
  return [...found.values()];
}
