import { gains } from '../model/access.js';
import { declaredAccess } from '../model/agent.js';
import { change, type FieldChange } from '../model/change-kinds.js';
import type { Definition } from '../providers/provider.js';
import { compareFields } from './compare.js';
import { type Conversion, describeChanges } from './conversion.js';
import { type Enforcement, enforce } from './enforce.js';
import { copiedSecrets, unenforcedLimits } from './explained-changes.js';
import { gainsElsewhere } from './other-readers.js';
import type { ConversionPolicy } from './policy.js';
import { type ReadBack, readBack } from './read-back.js';
import type { ConversionInput } from './task.js';
import { changesOf, wideningOf } from './widening.js';

/** Copies a file to its own provider unchanged, apart from a guard. Undefined if it would mean something else there. */
export function copyToOwnProvider(
  input: ConversionInput,
  policy: ConversionPolicy,
  { isInPlace = false } = {},
): Conversion | undefined {
  const { file, definition, target, name } = input;
  if (file.provider !== target || file.definitions.length > 1 || file.isSettings) return undefined;
  const same = readBack(file.source.text, name, target, policy);
  if ('status' in same || !meansTheSame(same, name, policy)) return undefined;
  const guarded = policy.enforce ? withGuard(input, same, policy) : undefined;
  const isChanged = guarded !== undefined && guarded.text !== file.source.text;
  const changes = [
    ...compareFields(definition.agent, same.agent, target, policy),
    ...(guarded
      ? [...guarded.changes, ...changesOf(guarded.remaining, same.agent, { isGuarded: true })]
      : withoutGuard(same, policy)),
    ...(isChanged && file.bytes ? [change('prompt', 'undecoded')] : []),
    ...(isInPlace ? [] : [...settingsLeftBehind(definition, same), ...copiedSecrets(same.findings)]),
    ...gainsElsewhere(guarded?.text ?? file.source.text, same, input, policy),
  ];
  return {
    status: 'ready',
    content: isChanged ? guarded.text : (file.bytes ?? file.source.text),
    artefacts: guarded?.artefacts ?? [],
    changes: describeChanges(changes, target),
    verbatim: !isChanged,
    consented: false,
    commands: same.commands,
  };
}

/** A plugin lists an agent under a longer name, and may ignore some of its keys. */
function meansTheSame(
  { agent, listedAs, findings }: ReadBack,
  name: string,
  { plugin }: ConversionPolicy,
): boolean {
  if (plugin === undefined) return listedAs === name;
  return agent.name === name && !findings.some(({ rule }) => rule === 'ignored-key');
}

function withGuard(
  input: ConversionInput,
  same: Definition,
  policy: ConversionPolicy,
): Enforcement | undefined {
  const limits = { access: declaredAccess(same.agent), restrictions: [], approves: same.approves ?? [] };
  const request = {
    text: input.file.source.text,
    agent: same.agent,
    access: limits.access,
    widening: wideningOf(limits, same),
    isGuarded: same.guarded,
  };
  return enforce(request, input, policy);
}

/** With `--enforce`, each limit that neither the program nor a guard enforces is reported. */
function withoutGuard({ guarded, findings }: ReadBack, policy: ConversionPolicy): FieldChange[] {
  const unenforced = policy.enforce ? unenforcedLimits(findings) : [];
  return unenforced.length > 0 ? unenforced : [change('tools', guarded ? 'guard-left-behind' : 'unchanged')];
}

/** `source` was read with the program's settings, and `copy` without them. */
function settingsLeftBehind({ agent: source }: Definition, { agent: copy }: Definition): FieldChange[] {
  const isNarrower =
    source.access !== copy.access && gains(declaredAccess(source), declaredAccess(copy)).length > 0;
  const hasMore = (source.restrictions?.length ?? 0) > (copy.restrictions?.length ?? 0);
  return isNarrower || hasMore ? [change('tools', 'settings-left-behind')] : [];
}
