import { join } from 'node:path';
import { type Errand, residentAgents } from '../convert/jobs.js';
import type { Refusal } from '../convert/translate.js';
import type { Provider } from '../providers/provider.js';
import type { ScanContext } from '../workspace/agent-file.js';
import { realPath } from '../workspace/disk.js';
import { isInside } from '../workspace/paths.js';
import type { OpenSource } from './sources.js';
import type { Survey } from './survey.js';

/** An earlier target whose folder is, through someone's link, the very same one. */
function sharerOf(target: Provider, targets: readonly Provider[], survey: Survey): Provider | undefined {
  const realFolder = (provider: Provider): string => realPath(survey.installation.agentsFolder(provider));
  const usesOwnFolder = (provider: Provider): boolean => !survey.isHiddenByLink(provider);
  return targets
    .slice(0, targets.indexOf(target))
    .find(
      (other) =>
        [target, other].every(usesOwnFolder) &&
        other.layout.extension === target.layout.extension &&
        realFolder(other) === realFolder(target),
    );
}

/** Finds what in the target folder, apart from the agent's own file, keeps it from being installed. */
export function obstacleFinder(
  target: Provider,
  errands: readonly (Errand & { source: OpenSource })[],
  targets: readonly Provider[],
  survey: Survey,
  context: ScanContext,
): (errand: Errand) => Refusal | { status: 'in-place' } | undefined {
  const { installation } = survey;
  const folder = installation.agentsFolder(target);
  const realFolder = survey.isHiddenByLink(target) ? undefined : realPath(folder);
  const linked = survey.hasFolderLink(target) ? errands.filter(({ source }) => source.config.link) : [];
  const outputs = new Set([
    ...errands.map(({ fileName }) => join(folder, fileName)),
    ...linked.map(({ fileName }) => join(installation.folderLink(target), fileName)),
  ]);
  const residents = residentAgents(
    target,
    folder,
    (path) => outputs.has(path) || survey.provides(path),
    context,
  );
  const sharer = sharerOf(target, targets, survey);
  const conflict = (message: string): Refusal => ({ status: 'conflict', message, changes: [] });
  return ({ file, name }) => {
    if (realFolder !== undefined && isInside(realFolder, survey.realLocation(file.path))) {
      if (file.provider === target) return { status: 'in-place' };
      return conflict(
        `${installation.show(folder)} is the source's own folder, and a source is never written to.`,
      );
    }
    if (sharer)
      return conflict(
        `${installation.show(folder)} is ${sharer.title}'s folder too. Remove the link between them, or install for one.`,
      );
    const resident = residents.get(name);
    return resident === undefined
      ? undefined
      : conflict(`${installation.show(resident)} already defines this name. Rename or remove it.`);
  };
}
