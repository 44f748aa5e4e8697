import { isDangerous } from '../model/access.js';
import { type Agent, withDenialsAsAccess } from '../model/agent.js';
import type { Change } from '../model/change.js';
import { change, type FieldChange } from '../model/change-kinds.js';
import { listOf } from '../model/words.js';
import type { Provider } from '../providers/provider.js';
import { hasStatedLimits, limitsParagraph } from '../providers/shared/stated-limits.js';
import { type Conversion, describeChanges } from './conversion.js';
import { copyToOwnProvider } from './copy.js';
import type { Carried } from './dependencies/carried.js';
import { carry } from './dependencies/carry.js';
import { changesIn, type Draft, draftFor, writeFor } from './draft.js';
import { enforceDraft } from './enforce.js';
import { overrideGains, unenforcedLimits } from './explained-changes.js';
import { withMappings } from './mappings.js';
import { gainsElsewhere } from './other-readers.js';
import { overridesFor, problemWith, withOverride } from './overrides.js';
import type { ConversionPolicy } from './policy.js';
import { followPrecedent, recordPrecedent } from './precedents.js';
import { readBack } from './read-back.js';
import { failure, type Refusal, refusalFor } from './refusal.js';
import { beyondSource, declaredLimits } from './source-limits.js';
import type { ConversionInput } from './task.js';
import { changesOf, reasonsToHold, type Widening, wideningOf } from './widening.js';

/** Writes an agent for its target, reads the text back as the target would, and compares. */
export function convertAgent(input: ConversionInput, policy: ConversionPolicy): Conversion | Refusal {
  const { definition, target } = input;
  const { config } = policy;
  let declared = definition.agent;
  for (const override of overridesFor(declared.name, config)) {
    const problem = problemWith(override, target);
    if (problem !== undefined) return failure(problem);
    declared = withOverride(declared, override);
  }
  const carried = carry(withMappings(declared, target, config), input, policy);
  if ('status' in carried) return carried;
  const outcome = convertFile(carried.agent, declared, input, policy);
  return outcome.status === 'failed'
    ? outcome
    : withSourceNotes(withDependencies(outcome, carried, target), input);
}

/** Added last, since they hold for a copy and for an agent that follows a precedent too. */
function withSourceNotes(
  outcome: Conversion | Refusal,
  { file: { brokenManifest }, definition: { outsideFiles }, target }: ConversionInput,
): Conversion | Refusal {
  if (brokenManifest === undefined && outsideFiles === undefined) return outcome;
  const notes = [
    ...(brokenManifest === undefined ? [] : [change('plugin', 'manifest-broken', { name: brokenManifest })]),
    ...(outsideFiles ?? []).map(({ field, path }) => change(field, 'outside-file-copied', { name: path })),
  ];
  return { ...outcome, changes: withFurther(outcome.changes, notes, target) };
}

/** A field that gets a further change no longer counts as kept. */
function withFurther(
  changes: readonly Change[],
  further: readonly FieldChange[],
  target: Provider,
): Change[] {
  const isReported = (field: string): boolean => further.some((other) => other.field === field);
  return [
    ...changes.filter(({ field, status }) => status !== 'kept' || !isReported(field)),
    ...describeChanges(further, target),
  ];
}

/** `declared` has the limits that must hold, and `agent` is what the target is to get. */
function convertFile(
  agent: Agent,
  declared: Agent,
  input: ConversionInput,
  policy: ConversionPolicy,
): Conversion | Refusal {
  const { definition, target, name } = input;
  const copy =
    agent === definition.agent && name === agent.name ? copyToOwnProvider(input, policy) : undefined;
  if (copy) return copy;
  const executable = input.file.findings.list.find(({ rule }) => rule === 'executable-frontmatter');
  if (executable) return refusalFor(executable, 'subport runs no code, so it cannot read the fields');
  const alike = followPrecedent(agent, input, policy);
  if (alike) return alike;
  const draft = draftFor(target.deniesPatterns ? withDenialsAsAccess(agent) : agent, input, policy);
  return 'status' in draft ? draft : applyLimits(draft, declared, input, policy);
}

function withDependencies(
  outcome: Conversion | Refusal,
  carried: Carried,
  target: Provider,
): Conversion | Refusal {
  if (carried.changes.length + carried.artefacts.length === 0) return outcome;
  const changes = withFurther(outcome.changes, carried.changes, target);
  if (outcome.status !== 'ready') return { ...outcome, changes };
  return {
    ...outcome,
    changes,
    artefacts: [...outcome.artefacts, ...carried.artefacts],
    commands: [...outcome.commands, ...carried.commands],
  };
}

/** Decides what becomes of the limits that the file does not hold: a guard, a paragraph, or a refusal. */
function applyLimits(
  draft: Draft,
  declared: Agent,
  input: ConversionInput,
  policy: ConversionPolicy,
): Conversion | Refusal {
  const { file, definition, target } = input;
  const limits = declaredLimits(draft, declared, input, policy);
  const unguarded = wideningOf(limits, draft.result);
  const guarded = enforceDraft(draft, declared, unguarded, input, policy);
  const widening = guarded?.remaining ?? unguarded;
  const isOwnProvider = file.provider === target;
  const reasons = reasonsToHold(isOwnProvider ? beyondSource(widening, draft, input, policy) : widening);
  const consented = reasons.length > 0;
  const isHeld = consented && !policy.allowsWider(target, declared.name);

  const wasStated = isOwnProvider && hasStatedLimits(definition.prompt);
  const needsParagraph = !guarded && !isHeld && (wasStated || (consented && canBeStated(widening)));
  const { agent } = draft;
  const paragraph = needsParagraph
    ? limitsParagraph(agent.access, widening.powers, widening.restrictions)
    : undefined;
  const written = paragraph
    ? writeFor({ ...agent, prompt: agent.prompt + paragraph }, input, policy)
    : draft.written;
  const withParagraph = paragraph ? readBack(written.text, input.name, target, policy) : undefined;
  if (withParagraph && 'status' in withParagraph) return withParagraph;
  const { text, artefacts = [] } = guarded ?? written;
  const ofLimits = [
    ...(needsParagraph ? [change('prompt', 'limits-stated', { isGuarded: false })] : []),
    ...overrideGains(definition.agent, declared),
    ...(guarded?.changes ?? []),
    ...changesOf(widening, declared, { isGuarded: guarded !== undefined }),
    ...(policy.enforce && !guarded && !consented ? unenforcedLimits(draft.result.findings) : []),
  ];
  const decision = {
    paragraph: guarded?.paragraph ?? paragraph ?? '',
    isGuarded: guarded !== undefined,
    consented,
    changesOfLimits: ofLimits,
  };
  if (!isHeld) recordPrecedent(draft, decision, input, policy);
  const elsewhere = gainsElsewhere(text, draft.result, input, policy);
  const changes = describeChanges(changesIn(draft, [...ofLimits, ...elsewhere], input, policy), target);
  if (isHeld) return { status: 'held', message: heldMessage(reasons, widening, input, policy), changes };
  return {
    status: 'ready',
    content: text,
    artefacts,
    changes,
    verbatim: false,
    consented,
    commands: draft.result.commands,
  };
}

function canBeStated({ powers, restrictions }: Widening): boolean {
  return powers.some(isDangerous) || restrictions.length > 0;
}

function heldMessage(
  reasons: readonly string[],
  widening: Widening,
  { target }: ConversionInput,
  policy: ConversionPolicy,
): string {
  const beyondGuards = {
    ...widening,
    powers: [],
    unknownTools: [],
    restrictions: widening.restrictions.filter(({ denies }) => !denies),
  };
  const isGuardable = reasonsToHold(beyondGuards).length === 0;
  const advice =
    target.guard && isGuardable && !policy.enforce
      ? 'Pass --enforce to add a guard, or --allow-wider to accept that.'
      : 'Pass --allow-wider to accept that.';
  return `It would ${listOf(reasons)} in ${target.title}${policy.enforce ? ', which no guard can prevent' : ''}. ${advice}`;
}
