import { type Access, canBypass, gains, holds, liftedLimits } from '../model/access.js';
import { type Agent, declaredAccess, withDenialsAsAccess } from '../model/agent.js';
import type { Artefact } from '../model/artefact.js';
import { change, type FieldChange } from '../model/change-kinds.js';
import { formatTool, POWERS, parseTools, powerOf } from '../model/tool.js';
import { without } from '../model/values.js';
import type { GuardedAgent } from '../providers/guard.js';
import type { WrittenAgent } from '../providers/provider.js';
import { limitsParagraph } from '../providers/shared/stated-limits.js';
import { type Draft, writeFor } from './draft.js';
import type { ConversionPolicy } from './policy.js';
import { type ReadBack, readBack } from './read-back.js';
import type { ConversionInput } from './task.js';
import type { Widening } from './widening.js';

/** An agent's file with a guard. */
export interface Enforcement {
  text: string;
  artefacts: Artefact[];
  changes: FieldChange[];
  /** What the guard does not prevent. */
  remaining: Widening;
  /** What was added to the prompt, if anything. */
  paragraph?: string;
}

export interface GuardRequest {
  text: string;
  /** What the target reads in `text`, from which alone the guard is made. */
  agent: Agent;
  /** The limits that must hold. */
  access: Access;
  /** How far the file alone falls short of them. */
  widening: Widening;
  /** The file has a guard already, which must be kept in step with it. */
  isGuarded?: boolean;
  /** `text` has gained a limits paragraph that `agent` lacks, so the guard is made from what is read back. */
  hasNewParagraph?: boolean;
}

/** A text with a guard, and what its target finds in it. */
interface GuardedFile {
  guard: GuardedAgent;
  result: ReadBack;
}

/** Undefined if the target has no guard, or would not find this one. */
export function addGuard(
  request: Pick<GuardRequest, 'text' | 'agent' | 'hasNewParagraph'>,
  { target, name }: ConversionInput,
  policy: ConversionPolicy,
): GuardedFile | undefined {
  const { guard } = target;
  if (!guard) return undefined;
  const addTo = (text: string, agent: Agent): GuardedAgent =>
    policy.plugin !== undefined && guard.addInPlugin
      ? guard.addInPlugin(text, agent, policy.plugin)
      : guard.add(text, agent, policy.scope ?? 'project');
  const added = addTo(request.text, request.agent);
  const result = readBack(added.text, name, target, policy);
  // A file whose syntax could not be edited has no guard, whatever was written beside it.
  if ('status' in result || !result.guarded) return undefined;
  const final = request.hasNewParagraph ? addTo(added.text, result.agent) : added;
  return final.text === added.text ? { guard: final, result } : undefined;
}

/** Undefined unless a guard was asked for and would prevent something. */
export function enforce(
  request: GuardRequest,
  input: ConversionInput,
  policy: ConversionPolicy,
): Enforcement | undefined {
  const file = policy.enforce ? addGuard(request, input, policy) : undefined;
  if (!file) return undefined;
  const { access, widening } = request;
  const { text, artefacts, granted, unenforced, narrowed = [], upheld = [] } = file.guard;
  const stillGained = gains(access, granted);
  const stillLifted = new Set(liftedLimits(access, granted).map(formatTool));
  const remaining: Widening = {
    ...widening,
    powers: widening.powers.filter(
      (power) => stillGained.includes(power) || (power === 'MCP' && widening.losesServerFilter),
    ),
    restrictions: widening.restrictions.filter(
      ({ denies }) => !denies || parseTools(denies).some((tool) => canBypass(granted, tool)),
    ),
    lifted: widening.lifted.filter((tool) => stillLifted.has(formatTool(tool))),
    unknownTools: widening.unknownTools.filter((tool) => holds(granted, tool)),
  };
  const enforced = new Set([
    ...upheld,
    ...without(widening.lifted, remaining.lifted).map(powerOf),
    ...widening.powers.filter((power) => !remaining.powers.includes(power)),
    ...without(widening.restrictions, remaining.restrictions).flatMap((lost) => lost.powers),
  ]);
  const powers = POWERS.filter((power) => enforced.has(power));
  if (powers.length === 0 && !request.isGuarded) return undefined;
  const changes = [
    ...(powers.length > 0 ? [change('tools', 'guarded', { powers })] : []),
    ...unenforced.map((reason) => change('tools', 'beyond-guard', { reason })),
    ...narrowed.map((reason) => change('tools', 'narrowed-by-guard', { reason })),
  ];
  return { text, artefacts, changes, remaining };
}

/** A guard is made from the agent's file alone, so limits that its fields cannot declare go into the last paragraph. */
export function enforceDraft(
  draft: Draft,
  declared: Agent,
  widening: Widening,
  input: ConversionInput,
  policy: ConversionPolicy,
): Enforcement | undefined {
  if (!policy.enforce || !input.target.guard) return undefined;
  const access = declaredAccess(withDenialsAsAccess(declared));
  const restrictions = widening.restrictions.filter(({ denies }) => !denies);
  const guardOf = ({ text }: WrittenAgent, hasNewParagraph = false): Enforcement | undefined =>
    enforce({ text, agent: draft.result.agent, access, widening, hasNewParagraph }, input, policy);
  if (widening.powers.length + widening.restrictions.length + widening.lifted.length === 0)
    return guardOf(draft.written);
  const inFields = declaredAccess(draft.result.agent);
  if (restrictions.length + gains(access, inFields).length + liftedLimits(access, inFields).length === 0)
    return guardOf(draft.written);

  const { agent } = draft;
  const paragraph = limitsParagraph(withDenialsAsAccess(agent).access, widening.powers, restrictions);
  const guarded = guardOf(writeFor({ ...agent, prompt: agent.prompt + paragraph }, input, policy), true);
  return (
    guarded && {
      ...guarded,
      paragraph,
      changes: [change('prompt', 'limits-stated', { isGuarded: true }), ...guarded.changes],
    }
  );
}
