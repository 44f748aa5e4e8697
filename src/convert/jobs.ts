import { groupBy, once } from '../model/values.js';
import { code, listOf } from '../model/words.js';
import type { Provider } from '../providers/provider.js';
import { loadedBy } from '../providers/read.js';
import { PROVIDER_IDS } from '../providers/registry.js';
import { matcher } from '../syntax/glob.js';
import { type AgentFile, nameOf, type ScanContext } from '../workspace/agent-file.js';
import type { Config } from '../workspace/config.js';
import { readFolder } from '../workspace/folder-files.js';
import { collisionKey, fileNameIn, nameIn } from './naming.js';
import { type Job, type Policy, type Refusal, refusalFor } from './translate.js';

/** One agent on its way to one provider. It has a `job` unless it is already refused. */
export type Errand = { agent: string; file: AgentFile; target: Provider; fileName: string } & (
  | { job: Job; refusal?: undefined }
  | { job?: undefined; refusal: Refusal }
);

export function policyFor(config: Config, allowWider = false): Policy {
  const consents = new Map(PROVIDER_IDS.map((id) => [id, once(() => matcher(config.allowWider?.[id]))]));
  return {
    config,
    allowsWider: (target, name) => allowWider || (consents.get(target.id)?.()(name) ?? false),
  };
}

/** A source that its provider skips, or whose limits a mistake has voided, is not converted. */
export function errandsFor(file: AgentFile, target: Provider): Errand[] {
  const fault = file.findings.withEffect('halts', 'skips', 'unlimits');
  const place = (agent: string): Omit<Errand, 'job' | 'refusal'> => ({
    agent,
    file,
    target,
    fileName: fileNameIn(target, nameIn(target, agent)),
  });
  if (fault)
    return [
      {
        ...place(file.definitions[0]?.agent.name ?? nameOf(file)),
        refusal: refusalFor(fault, `Line ${fault.line}`),
      },
    ];
  return file.definitions.map((definition) => ({
    ...place(definition.agent.name),
    job: { file, definition, target },
  }));
}

export function refuse(errand: Errand, status: Refusal['status'], message: string): Errand {
  return { ...errand, job: undefined, refusal: { status, message, changes: [] } };
}

/** Agents that would share a name or a file in one target are all refused, since no choice among them is safe. */
export function refuseCollisions<T extends Errand>(
  errands: readonly T[],
  sourceOf: (errand: T) => string,
): T[] {
  const keyOf = (errand: Errand): string => `${errand.target.id}/${collisionKey(errand.fileName)}`;
  const groups = groupBy(
    errands.filter((errand) => errand.job),
    keyOf,
  );
  return errands.map((errand) => {
    const group = (errand.job && groups.get(keyOf(errand))) ?? [];
    if (group.length < 2) return errand;
    const rivals = listOf(
      group
        .slice(0, 4)
        .filter((other) => other !== errand)
        .map(sourceOf),
    );
    return {
      ...errand,
      ...refuse(
        errand,
        'conflict',
        `Its name collides with ${rivals} as ${code(errand.fileName)}. Rename one of them.`,
      ),
    };
  });
}

/** By name, the agents that a target folder already holds in files other than ours. */
export function residentAgents(
  target: Provider,
  folder: string,
  isOurs: (path: string) => boolean,
  context: ScanContext,
): Map<string, string> {
  const files = readFolder(
    target,
    { path: folder, scope: 'project' },
    { host: context.host, config: context.config, skips: isOurs },
  );
  return new Map(
    files.flatMap((file) => loadedBy(file).map(({ listedAs }): [string, string] => [listedAs, file.path])),
  );
}
