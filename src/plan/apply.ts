import { mkdirSync, rmdirSync, symlinkSync, unlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Progress, progressCounter } from '../model/progress.js';
import { groupBy } from '../model/values.js';
import { linkAtomically, saveEdit, writeAtomically } from '../workspace/atomic-write.js';
import { disk, removeIfEmpty, systemReason } from '../workspace/disk.js';
import { ancestry, isInside } from '../workspace/paths.js';
import { backupMaker, backupsFolder } from './backups.js';
import type { Destination } from './destination.js';
import { changesDisk, type Step } from './plan.js';
import { isShared, ownerOf } from './record.js';
import { SettingsEditor } from './settings-file.js';
import { FOLDER, linkTargetOf, type State, stateAt } from './state.js';
import type { UserLinks } from './user-links.js';

export interface Applied {
  /** Why each step that failed did. */
  failures: Map<Step, string>;
  backups: Map<Step, string>;
}

/** The reason for a step that another step's failure stopped. */
export const NOT_TRIED = 'an earlier step failed';

/**
 * An agent appears after all that it needs and goes before it, so that it never runs without its guard.
 * A link is made after what it leads to, and a folder link gives way before files go in.
 */
const ORDER = [
  'write support',
  'write entry',
  'write store',
  'remove folder-link',
  'write agents',
  'remove agents',
  'write folder-link',
  'remove store',
  'remove entry',
  'remove support',
];

function phaseOf({ action, record }: Step): number {
  return ORDER.indexOf(`${action} ${record.keys ? 'entry' : isShared(record) ? 'support' : record.place}`);
}

function byPhase(a: Step, b: Step): number {
  return phaseOf(a) - phaseOf(b);
}

/** Carries out plans. All the backups of one applier go into one folder. */
export class Applier {
  private readonly backUp: (step: Step) => string;

  constructor(
    private readonly destination: Destination,
    private readonly links: UserLinks,
    /** Whether we may write through this link to a folder. */
    private readonly isOurLink?: (link: string) => boolean,
  ) {
    this.backUp = backupMaker(destination);
  }

  /** A step that fails stops the rest of its agent's steps, and no others. */
  apply(steps: readonly Step[], progress?: Progress): Applied {
    const applied: Applied = { failures: new Map(), backups: new Map() };
    const changes = steps.filter(changesDisk).sort(byPhase);
    const failed = new Set<string>();
    const isStopped = ({ action, record }: Step): boolean =>
      failed.has(ownerOf(record)) || (action === 'write' && failed.has(record.provider));
    const distinct = groupBy(changes, (step) => step.sharedAs ?? step);
    const advance = progressCounter(progress, 'Writing files', distinct.size);
    for (const sharers of distinct.values()) {
      advance();
      const [step] = sharers;
      try {
        if (step.action === 'write' ? sharers.every(isStopped) : sharers.some(isStopped))
          throw new Error(NOT_TRIED);
        this.perform(step, applied);
      } catch (error) {
        for (const sharer of sharers) {
          failed.add(ownerOf(sharer.record));
          applied.failures.set(sharer, systemReason(error));
        }
      }
    }
    return applied;
  }

  private perform(step: Step, { backups }: Applied): void {
    const { record, actual } = step;
    const path = this.destination.pathOf(record);
    this.refuseLinks(record.keys ? path : dirname(path));
    const settings = record.keys && SettingsEditor.read(record, this.destination);
    const state = settings ? (settings.faultFor(record) ?? settings.stateOf(record)) : stateAt(disk, path);
    if (state !== actual) throw new Error('it changed while subport was running');
    if (step.backsUp) {
      this.refuseLinks(backupsFolder(this.destination));
      backups.set(step, this.backUp(step));
    }
    if (settings) changeEntry(step, path, settings);
    else this.changeFile(step, path);
  }

  private refuseLinks(path: string): void {
    const link = this.links.leadingTo(path, this.isOurLink);
    if (link !== undefined) throw new Error(this.links.explain(link));
  }

  private changeFile({ action, record, desired, before, actual }: Step, path: string): void {
    const content = desired?.content?.();
    const target = linkTargetOf(record.state) ?? '';
    // Where the disk ignores case, replacing a file can keep the old spelling of its name.
    if (action === 'remove' || (before && before.name !== record.name)) unlinkSync(path);
    if (record.place === 'folder-link') this.links.forget();
    if (action === 'remove') {
      if (isShared(record)) removeEmptyFolders(path, this.destination.pathOf({ ...record, name: '' }));
    } else if (content !== undefined) writeAtomically(path, content, { executable: desired?.executable });
    else if (record.place === 'folder-link') linkFolder(path, target, actual);
    else linkAtomically(path, target);
  }
}

function changeEntry({ record, desired }: Step, path: string, settings: SettingsEditor): void {
  const text = desired ? settings.with(record, desired.value) : settings.without(record);
  if (text === undefined) unlinkSync(disk.realPath(path));
  else saveEdit(path, text);
}

function removeEmptyFolders(path: string, top: string): void {
  for (const folder of ancestry(dirname(path)).filter((above) => isInside(top, above))) removeIfEmpty(folder);
}

/** Not through a temporary name, since a program would read agents through a leftover link to a folder. */
function linkFolder(path: string, target: string, actual: State): void {
  // This fails, as it should, if the folder is not empty by now.
  if (actual === FOLDER) rmdirSync(path);
  else if (actual !== undefined) unlinkSync(path);
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, 'dir');
}
