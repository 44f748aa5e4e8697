import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { once } from '../model/values.js';
import { linkAtomically, writeAtomically } from '../workspace/atomic-write.js';
import { realPath } from '../workspace/disk.js';
import type { Installation } from './installation.js';
import type { Step } from './plan.js';
import { linkTargetOf } from './state.js';

/** Copies what a step is about to replace into a new folder for this run, which no provider reads. */
export function backupKeeper(installation: Installation): (step: Step) => string {
  const folder = once(() => {
    const backups = join(installation.stateFolder, 'backups');
    mkdirSync(backups, { recursive: true });
    writeFileSync(join(backups, '.gitignore'), '*\n');
    return mkdtempSync(join(backups, `${new Date().toISOString().slice(0, 19).replaceAll(':', '')}-`));
  });
  return ({ slot, actual }) => {
    const path = installation.pathOf(slot);
    const backup = join(folder(), slot.provider, slot.place, slot.name);
    const target = linkTargetOf(actual);
    if (target === undefined) writeAtomically(backup, readFileSync(path), { flush: true });
    else linkAtomically(backup, resolve(realPath(dirname(path)), target));
    return backup;
  };
}
