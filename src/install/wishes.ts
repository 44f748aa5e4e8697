import { type Errand, errandsFor, policyFor, refuseCollisions, residentAgents } from '../convert/jobs.js';
import { type Ready, type Refusal, translate } from '../convert/translate.js';
import { sha256 } from '../model/hash.js';
import { groupBy, unique } from '../model/values.js';
import type { Provider } from '../providers/provider.js';
import { providerFor } from '../providers/registry.js';
import { matcher } from '../syntax/glob.js';
import type { ScanContext } from '../workspace/agent-file.js';
import { realPath } from '../workspace/disk.js';
import { isInside } from '../workspace/paths.js';
import type { Installation } from './installation.js';
import { fileWithin, type OpenSource, sourceLabel } from './sources.js';
import { contentState } from './state.js';
import type { Survey } from './survey.js';

/** A converted agent. Its text is made again when it is written, so that a large install is never all in memory. */
export interface Deliverable extends Omit<Ready, 'content'> {
  state: string;
  content(): string | Buffer;
}

/** One agent that the config wants in one provider. `in-place` means that its source file is already there. */
export type Wish = Errand & {
  source: OpenSource;
  label: string;
  outcome: Deliverable | Refusal | { status: 'in-place' };
};

export interface Consent {
  allowWider?: boolean;
  allowCommands?: boolean;
}

type Routed = Errand & Pick<Wish, 'source' | 'label'>;

export function wishesOf(
  sources: readonly OpenSource[],
  consent: Consent,
  survey: Survey,
  context: ScanContext,
): Wish[] {
  const policy = policyFor(context.config, consent.allowWider);
  const errands = refuseCollisions(
    sources.flatMap((source) => errandsOf(source, survey.installation)),
    ({ label }) => label,
  );
  return [...groupBy(errands, ({ target }) => target)].flatMap(([target, group]) => {
    const obstacleTo = obstacleFinder(target, group, survey, context);
    return group.map((errand): Wish => {
      const { job } = errand;
      if (!job) return { ...errand, outcome: errand.refusal };
      const translation = obstacleTo(errand) ?? translate(job, policy);
      if (translation.status !== 'ready') return { ...errand, outcome: translation };
      const content = (): string | Buffer => (translate(job, policy) as Ready).content;
      const deliverable = { ...translation, state: contentState(translation.content), content };
      return { ...errand, outcome: holdForCommands(errand, deliverable, consent) ?? deliverable };
    });
  });
}

function errandsOf(source: OpenSource, installation: Installation): Routed[] {
  const { to, only = ['*'], exclude } = source.config;
  const [isPicked, isExcluded] = [matcher(only), matcher(exclude)];
  return unique(to)
    .map(providerFor)
    .flatMap((target) => source.files.flatMap((file) => errandsFor(file, target)))
    .filter(({ agent }) => isPicked(agent) && !isExcluded(agent))
    .map((errand) => ({
      ...errand,
      source,
      label: sourceLabel(source, fileWithin(source, errand.file), installation),
    }));
}

/** Finds what in the target folder, apart from the agent's own file, keeps it from being installed. */
function obstacleFinder(
  target: Provider,
  errands: readonly Routed[],
  survey: Survey,
  context: ScanContext,
): (errand: Routed) => Refusal | { status: 'in-place' } | undefined {
  const { installation } = survey;
  const folder = installation.agentsFolder(target);
  const realFolder = survey.isHiddenByLink(target) ? undefined : realPath(folder);
  const outputs = new Set(
    errands.map(({ fileName: name }) => installation.pathOf({ provider: target.id, place: 'agents', name })),
  );
  const residents = residentAgents(
    target,
    folder,
    (path) => outputs.has(path) || survey.provides(path),
    context,
  );
  const conflict = (message: string): Refusal => ({ status: 'conflict', message, changes: [] });
  return ({ file, name }) => {
    if (realFolder !== undefined && isInside(realFolder, survey.realLocation(file.path))) {
      if (file.provider === target) return { status: 'in-place' };
      return conflict(
        `${installation.show(folder)} is the source's own folder, and a source is never written to.`,
      );
    }
    const resident = residents.get(name);
    return resident === undefined
      ? undefined
      : conflict(`${installation.show(resident)} already defines this name. Rename or remove it.`);
  };
}

function holdForCommands(
  { agent, source: { pin } }: Routed,
  { commands, changes }: Deliverable,
  consent: Consent,
): Refusal | undefined {
  if (!pin || commands.length === 0) return undefined;
  const digest = sha256(JSON.stringify([agent, commands]));
  if (consent.allowCommands) pin.approved = unique([...(pin.approved ?? []), digest]).sort();
  if (pin.approved?.includes(digest)) return undefined;
  const lines = commands.map((command) => `  $ ${command.replaceAll('\n', '\\n')}`);
  return {
    status: 'held',
    message: ['It would run these commands. Pass --allow-commands if you trust them.', ...lines].join('\n'),
    changes,
  };
}
