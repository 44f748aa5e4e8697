import { withLfLineEnds } from '../model/text.js';
import { stringsIn } from '../model/values.js';
import type { Definition, Provider } from '../providers/provider.js';
import type { AgentFile } from '../workspace/agent-file.js';
import type { Config } from '../workspace/config.js';
import { toPosix } from '../workspace/paths.js';
import { fileNameIn, nameIn } from './naming.js';
import { overridesFor } from './overrides.js';
import { failure, type Refusal } from './refusal.js';
import type { SourceAgent, SourceFile } from './source-file.js';

export interface Naming {
  /** The agent's name in the target. */
  name: string;
  fileName: string;
}

export interface ConversionInput {
  file: AgentFile;
  definition: Definition;
  target: Provider;
  /** The agent's name in the target. */
  name: string;
}

/** One agent on its way to one provider. It has a `declared` agent unless it is already refused. */
export type ConversionTask = Naming & { agent: string; file: SourceFile; target: Provider } & (
    | { declared: SourceAgent; refusal?: undefined }
    | { declared?: undefined; refusal: Refusal }
  );

export function tasksFor(file: SourceFile, target: Provider, config: Config): ConversionTask[] {
  const { agents, refusal } = file;
  if (refusal) {
    const agent = agents[0] ?? { name: file.name };
    return [
      { agent: agent.name, file, target, ...nameAndFile(nameIn(target, agent), file, target), refusal },
    ];
  }
  return agents.map((declared) => {
    const { name: derived, fileName } = nameAndFile(nameIn(target, declared), file, target);
    const name = chosenName(declared, target, config) ?? derived;
    return { agent: declared.name, file, target, name, fileName, declared };
  });
}

/** Opens the task's file, which may mean reading it again. */
export function inputOf({
  file: source,
  declared,
  refusal,
  target,
  name,
}: ConversionTask): ConversionInput | Refusal {
  if (!declared) return refusal;
  const file = source.open();
  const definition = file?.definitions[source.agents.indexOf(declared)];
  const isSame =
    definition?.listedAs === declared.listedAs &&
    !file?.findings.withEffect('halts', 'skips', 'ignores-restriction');
  if (file && definition && isSame) return { file, definition, target, name };
  return failure('Its source changed while subport was running. Run it again.');
}

/** Git may check a source out with CRLF, and every clone must convert it to the same bytes. */
export function withLfPrompt(input: ConversionInput): ConversionInput {
  const { file, definition, target } = input;
  if (file.provider === target || !definition.agent.prompt.includes('\r')) return input;
  const agent = { ...definition.agent, prompt: withLfLineEnds(definition.agent.prompt) };
  return { ...input, definition: { ...definition, agent } };
}

/** The name among the target's own fields, in the source or in an override. */
function chosenName({ name, ownNames }: SourceAgent, { id }: Provider, config: Config): string | undefined {
  if (ownNames.length === 0 && !config.agents) return undefined;
  const overridden = overridesFor(name, config).map(({ providers }) => providers?.[id]?.name);
  return stringsIn([ownNames.find(([provider]) => provider === id)?.[1], ...overridden]).at(-1);
}

export function nameAndFile(name: string, file: SourceFile, target: Provider): Naming {
  const { folders, identity } = target.layout;
  // A target that also reads the source's folder would list the agent twice, unless the new file has the same stem.
  const readsSource = (): boolean =>
    folders.some(
      (read) =>
        read.borrowed && read.scope === 'project' && toPosix(file.folder?.path ?? '').endsWith(read.path),
    );
  const stem = (identity && readsSource() && identity(file.relative)) || name;
  return { name, fileName: fileNameIn(target, stem) };
}
