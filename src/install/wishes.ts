import { type Errand, errandsFor, policyFor, refuseCollisions } from '../convert/jobs.js';
import { type Job, type Ready, type Refusal, translate } from '../convert/translate.js';
import { sha256 } from '../model/hash.js';
import { groupBy, unique } from '../model/values.js';
import { providerFor } from '../providers/registry.js';
import { matcher } from '../syntax/glob.js';
import type { ScanContext } from '../workspace/agent-file.js';
import type { Installation } from './installation.js';
import { obstacleFinder } from './obstacles.js';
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
  const all = sources.flatMap((source) => errandsOf(source, survey.installation));
  const errands = refuseCollisions(sources.length > 1 ? withoutRepeats(all) : all, ({ label }) => label);
  const byTarget = groupBy(errands, ({ target }) => target);
  return [...byTarget].flatMap(([target, group]) => {
    const obstacleTo = obstacleFinder(target, group, [...byTarget.keys()], survey, context);
    return group.map((errand): Wish => {
      if (!errand.job) return { ...errand, outcome: errand.refusal };
      const job = withPlainLineEnds(errand.job);
      const translation = obstacleTo(errand) ?? translate(job, policy);
      if (translation.status !== 'ready') return { ...errand, outcome: translation };
      const content = (): string | Buffer => (translate(job, policy) as Ready).content;
      const deliverable = { ...translation, state: contentState(translation.content), content };
      return { ...errand, outcome: holdForCommands(errand, deliverable, consent) ?? deliverable };
    });
  });
}

/** Git may check a source out with CRLF, and every clone must convert it to the same bytes. */
function withPlainLineEnds(job: Job): Job {
  const { file, definition, target } = job;
  if (file.provider === target || !definition.agent.prompt.includes('\r')) return job;
  const agent = { ...definition.agent, prompt: definition.agent.prompt.replaceAll('\r\n', '\n') };
  return { ...job, definition: { ...definition, agent } };
}

/** Sources may overlap, and a file does not collide with itself. */
function withoutRepeats(errands: readonly Routed[]): Routed[] {
  const repeats = groupBy(errands, ({ target, file, agent }) => `${target.id} ${file.path} ${agent}`);
  return [...repeats.values()].map(([first]) => first);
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
