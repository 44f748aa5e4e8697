// Deciding on an agent's limits can take several rounds of writing and reading, and most agents of a collection differ
// only in name, description and prompt. So the first of each kind is a precedent: the next is written the same way at
// once, and stays so if the target reads the very same limits back. Anything else is converted in full.

import { type Access, FULL_ACCESS, narrow, sameAccess } from '../model/access.js';
import type { Agent } from '../model/agent.js';
import type { Artefact } from '../model/artefact.js';
import type { Change } from '../model/change.js';
import type { FieldChange } from '../model/change-kinds.js';
import { detachedCopy, memoised, memoisedByIdentity, memoisedByPair } from '../model/values.js';
import type { Definition, WrittenAgent } from '../providers/provider.js';
import { statedAccess } from '../providers/shared/stated-limits.js';
import { type Conversion, describeChanges } from './conversion.js';
import { changesIn, type Draft, explainedChanges, writeFor } from './draft.js';
import { addGuard } from './enforce.js';
import { gainsElsewhere } from './other-readers.js';
import type { ConversionPolicy } from './policy.js';
import { type ReadBack, readBack } from './read-back.js';
import type { ConversionInput } from './task.js';

/** What became of an agent's limits. */
interface Decision {
  /** What was added to the prompt, if anything. */
  paragraph: string;
  isGuarded: boolean;
  /** It needed the user's consent. */
  consented: boolean;
  changesOfLimits: FieldChange[];
}

interface Precedent extends Decision {
  /** What the target's own fields declare, without the paragraph. */
  inFields: Access;
  /** What the target grants, without the guard. */
  granted: Access;
  /** The whole report on an agent of this kind that has no change of its own. */
  usualChanges?: readonly Change[];
}

/** Agents that differ only in name, description and prompt. */
interface AgentKind {
  precedent?: Precedent;
}

const kindsFor = memoisedByPair((_policy: ConversionPolicy, _access: Access) =>
  memoised(String, (_otherFields: string): AgentKind => ({})),
);

const isSameAccess = memoisedByPair(sameAccess);

/** Undefined unless the agent is as its source has it, and its tools are its only limits. */
function kindOf(
  agent: Agent,
  { file, definition, target }: ConversionInput,
  policy: ConversionPolicy,
): AgentKind | undefined {
  if (agent !== definition.agent || file.provider === target) return undefined;
  const { access, name, description, prompt, ...otherFields } = agent;
  // The paragraph would hide that a prompt is empty, which some programs refuse.
  if (agent.mcpServers || !isLimitedByToolsAlone(definition) || !/\S/.test(prompt)) return undefined;
  return kindsFor(policy, access)(target.id + JSON.stringify(otherFields));
}

function isLimitedByToolsAlone({ agent, approves }: Definition): boolean {
  return !agent.restrictions && !approves?.length;
}

function hasOnlyText({ changes, artefacts }: WrittenAgent): boolean {
  return !changes?.length && !artefacts?.length;
}

function canBeRepeated(
  { paragraph, isGuarded, consented }: Decision,
  { target }: ConversionInput,
  { enforce }: ConversionPolicy,
): boolean {
  // A guard that was asked for may be missing only because of something in this agent's own text.
  if (!isGuarded) return !enforce || !target.guard;
  // The next agent's guard is made before its file is read back, so the paragraph must say what it is made from.
  return paragraph !== '' && !consented;
}

export function recordPrecedent(
  { agent, written, result }: Draft,
  decision: Decision,
  input: ConversionInput,
  policy: ConversionPolicy,
): void {
  const kind = kindOf(agent, input, policy);
  if (kind && canBeRepeated(decision, input, policy) && hasOnlyText(written) && isLimitedByToolsAlone(result))
    kind.precedent ??= detachedCopy({ ...decision, inFields: result.agent.access, granted: result.granted });
}

/** Undefined if there is none, or it does not hold for this agent, as when a setting names it. */
export function followPrecedent(
  agent: Agent,
  input: ConversionInput,
  policy: ConversionPolicy,
): Conversion | undefined {
  const precedent = kindOf(agent, input, policy)?.precedent;
  if (!precedent) return undefined;
  const { paragraph, consented } = precedent;
  if (consented && !policy.allowsWider(input.target, agent.name)) return undefined;
  const written = writeFor({ ...agent, prompt: agent.prompt + paragraph }, input, policy);
  if (!hasOnlyText(written)) return undefined;
  const file = withSameLimits(written.text, precedent, input, policy);
  if (!file) return undefined;

  const { text: content, artefacts, result } = file;
  const changes = changesUnder(precedent, { agent, written, result }, content, input, policy);
  return {
    status: 'ready',
    content,
    artefacts,
    changes,
    verbatim: false,
    consented,
    commands: result.commands,
  };
}

function changesUnder(
  precedent: Precedent,
  draft: Draft,
  content: string,
  input: ConversionInput,
  policy: ConversionPolicy,
): Change[] {
  const { agent, result } = draft;
  const elsewhere = gainsElsewhere(content, result, input, policy);
  const describe = (): Change[] => {
    const inFields = { ...result, agent: { ...result.agent, access: precedent.inFields } };
    const ofLimits = precedent.changesOfLimits.concat(elsewhere);
    return describeChanges(changesIn({ ...draft, result: inFields }, ofLimits, input, policy), input.target);
  };
  const isUsual =
    agent.name === result.agent.name &&
    agent.description === result.agent.description &&
    agent.prompt === result.agent.prompt &&
    elsewhere.length + explainedChanges(draft, input, policy).length === 0;
  if (!isUsual) return describe();
  precedent.usualChanges ??= describe();
  return precedent.usualChanges.slice();
}

/** Adds the guard, if the precedent has one, for the limits that the target should find, and checks that it does. */
function withSameLimits(
  text: string,
  precedent: Precedent,
  input: ConversionInput,
  policy: ConversionPolicy,
): { text: string; artefacts: Artefact[]; result: ReadBack } | undefined {
  const { definition, name, target } = input;
  const access = limitsInFile(precedent);
  const guarded = precedent.isGuarded
    ? addGuard({ text, agent: { ...definition.agent, name, access } }, input, policy)
    : undefined;
  const result = precedent.isGuarded ? guarded?.result : readBack(text, name, target, policy);
  if (!result || 'status' in result) return undefined;
  const isSame =
    result.agent.name === name &&
    isLimitedByToolsAlone(result) &&
    isSameAccess(access, result.agent.access) &&
    isSameAccess(precedent.granted, result.granted);
  return isSame
    ? { text: guarded?.guard.text ?? text, artefacts: guarded?.guard.artefacts ?? [], result }
    : undefined;
}

const limitsInFile = memoisedByIdentity(({ inFields, paragraph }: Precedent) =>
  paragraph === '' ? inFields : narrow(inFields, statedAccess(paragraph) ?? FULL_ACCESS),
);
