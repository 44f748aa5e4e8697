import type { Agent } from '../model/agent.js';
import { change, type FieldChange } from '../model/change-kinds.js';
import { valueAt } from '../model/values.js';
import { code } from '../model/words.js';
import type { Provider, WrittenAgent } from '../providers/provider.js';
import { compareFields } from './compare.js';
import { compareTools, toolsCarried } from './compare-tools.js';
import { unfilledReferences } from './dependencies/references.js';
import { changesFromFindings, copiedSecrets, supersedes } from './explained-changes.js';
import type { ConversionPolicy } from './policy.js';
import { type ReadBack, readBack } from './read-back.js';
import { failure, type Refusal } from './refusal.js';
import type { ConversionInput } from './task.js';

/** An agent, the file that was written for it, and what the target finds in that file. */
export interface Draft {
  agent: Agent;
  written: WrittenAgent;
  result: ReadBack;
}

export function writeFor(
  agent: Agent,
  { target, name }: ConversionInput,
  policy: ConversionPolicy,
): WrittenAgent {
  return target.write(named(agent, name, target), () => policy.settingsOf?.(target) ?? []);
}

export function draftFor(agent: Agent, input: ConversionInput, policy: ConversionPolicy): Draft | Refusal {
  const { target, name } = input;
  const written = writeFor(agent, input, policy);
  const result = readBack(written.text, name, target, policy);
  if (agent.remote && valueAt(result, 'agent', 'remote') !== true)
    return failure(`It is a remote agent, and ${target.title} has none.`);
  if ('status' in result) return result;
  const key = ignoredPromptKey(agent, result.agent, target);
  if (key !== undefined)
    return failure(`${code(key)} would replace the prompt. Move its text to the body of the file.`);
  return { agent, written, result };
}

/** The task has chosen the name, so a `name` among the target's native fields must not override it. */
function named(agent: Agent, name: string, { id }: Provider): Agent {
  const own = agent.native[id];
  if (own?.name === undefined) return name === agent.name ? agent : { ...agent, name };
  return { ...agent, name, native: { ...agent.native, [id]: { ...own, name } } };
}

function ignoredPromptKey(before: Agent, after: Agent, { id, nativeKeys }: Provider): string | undefined {
  const key = nativeKeys?.prompt?.find(
    (name) => valueAt(before.native, id, name) !== undefined && valueAt(after.native, id, name) === undefined,
  );
  return key && `providers.${id}.${key}`;
}

/** What became of each field. `ofLimits` are the changes that judging the limits has found. */
export function changesIn(
  draft: Draft,
  ofLimits: readonly FieldChange[],
  input: ConversionInput,
  policy: ConversionPolicy,
): FieldChange[] {
  const { agent, written, result } = draft;
  const explained = explainedChanges(draft, input, policy).concat(ofLimits);
  const changes = [
    ...compareFields(agent, result.agent, input.target, policy).filter(
      (found) => !explained.some((explanation) => supersedes(explanation, found)),
    ),
    ...explained,
    ...compareTools(agent, result, written),
  ];
  return changes.some(({ field }) => field === 'tools') ? changes : [...changes, toolsCarried(agent.access)];
}

/** The changes that the source's file, the writer and the target's findings tell of. */
export function explainedChanges(
  { agent, written, result }: Draft,
  { file, target, name }: ConversionInput,
  policy: ConversionPolicy,
): FieldChange[] {
  const changes = written.changes?.slice() ?? [];
  if (file.bytes) changes.push(change('prompt', 'undecoded'));
  if (file.brokenSettings)
    changes.push(change('settings', 'settings-broken', { names: file.brokenSettings }));
  if (result.findings.length > 0)
    changes.push(
      ...changesFromFindings(agent, name, result.findings, target, policy),
      ...copiedSecrets(result.findings),
    );
  if (file.isSettings) changes.push(...unfilledReferences(agent, file.provider));
  return changes;
}
