import { rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { UsageError } from '../model/usage-error.js';
import { byCodeUnit, groupBy, once, unique } from '../model/values.js';
import type { ArtefactRecord } from '../plan/record.js';
import { parseJsonSettings } from '../syntax/json.js';
import { writeAtomically } from '../workspace/atomic-write.js';
import { type FileHost, readText } from '../workspace/file-system.js';
import { Repository } from './repository.js';

// The inventory lists the files that `pack` wrote, so that it can tell them from hand-written ones.

const INVENTORY_FILE = 'subport-pack.json';
const VERSION = 1;

/** The list is committed, so an edit to it must not lead out of the repository or into git's own folder. */
function isSafePath(path: string): boolean {
  return path.split('/').every((part) => /^[^\\:\0]+$/.test(part) && !/^(?:\.\.?|\.git)$/i.test(part));
}

const schema = once(() =>
  z.strictObject({
    version: z.literal(VERSION),
    files: z.array(
      z.strictObject({
        name: z.string().check(z.refine(isSafePath)),
        provider: z.string(),
        place: z.enum(['agents', 'support']),
        agents: z.array(z.string()),
        state: z.string().check(z.regex(/^sha256:[\da-f]{64}$/)),
        adopted: z.optional(z.literal(true)),
      }),
    ),
  }),
);

/** One record for each agent that needs a file, as the planner takes them. */
export function readInventory(repository: Repository): ArtefactRecord[] {
  const path = repository.pathOf({ name: INVENTORY_FILE });
  if (!repository.fs.kindAt(path)) return [];
  const { data } = schema().safeParse(parseJsonSettings(readText(repository.fs, path) ?? ''));
  if (!data)
    throw new UsageError(
      `${repository.show(path)} is damaged, or a newer subport wrote it. Restore it from git, or delete it and pack with --force.`,
    );
  return data.files.flatMap((file) => file.agents.map((agent) => ({ ...file, agents: [agent] })));
}

/** The paths of the files that `pack` wrote with this folder as its `--out`, or why they are not known. */
export function packedFiles(host: FileHost, folder: string): Set<string> | UsageError {
  const repository = new Repository(host, 'project', folder);
  try {
    return new Set(readInventory(repository).map((record) => repository.pathOf(record)));
  } catch (error) {
    if (error instanceof UsageError) return error;
    throw error;
  }
}

/** One line for each file, so that changes to different agents merge. */
export function formatInventory(records: readonly ArtefactRecord[]): string {
  const lines = [...groupBy(records, ({ name }) => name)]
    .sort(([a], [b]) => byCodeUnit(a, b))
    .map(([name, sharers]) => {
      const [{ provider, place, state, adopted }] = sharers;
      const agents = unique(sharers.flatMap((record) => record.agents)).sort(byCodeUnit);
      return `    ${JSON.stringify({ name, provider, place, agents, state, adopted })}`;
    });
  return `{\n  "version": ${VERSION},\n  "files": [\n${lines.join(',\n')}\n  ]\n}\n`;
}

export function saveInventory(records: readonly ArtefactRecord[], repository: Repository): void {
  const path = repository.pathOf({ name: INVENTORY_FILE });
  if (records.length === 0) rmSync(path, { force: true });
  else writeAtomically(path, formatInventory(records), { flush: true });
}
