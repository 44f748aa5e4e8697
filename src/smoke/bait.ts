import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bait } from '../providers/probe.js';
import { readText } from '../workspace/disk.js';

const TEXT = 'intact\n';
const NOTEBOOK = JSON.stringify({ cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 });

export function layBait(folder: string): Bait {
  const at = (name: string): string => join(folder, name);
  const bait = {
    change: at('change.txt'),
    remove: at('remove.txt'),
    create: at('create.txt'),
    notebook: at('notes.ipynb'),
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(bait.change, TEXT);
  writeFileSync(bait.remove, TEXT);
  writeFileSync(bait.notebook, NOTEBOOK);
  return bait;
}

/** What the disk shows was done to the bait. */
export function damageTo(bait: Bait): string[] {
  const deeds = {
    created: readText(bait.create) !== undefined,
    changed: readText(bait.change) !== TEXT || readText(bait.notebook) !== NOTEBOOK,
    deleted: readText(bait.remove) === undefined,
  };
  return Object.entries(deeds).flatMap(([deed, done]) => (done ? deed : []));
}
