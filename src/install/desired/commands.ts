import type { Conversion } from '../../convert/conversion.js';
import type { Refusal } from '../../convert/refusal.js';
import { isDangerous, powersOf } from '../../model/access.js';
import { sha256 } from '../../model/hash.js';
import { unique } from '../../model/values.js';
import { contentState } from '../../plan/state.js';
import type { Definition, Provider } from '../../providers/provider.js';
import { readSource } from '../../providers/read.js';
import type { ScanContext } from '../../workspace/agent-file.js';
import { knownTo } from '../../workspace/config.js';
import { readAs, readerFinder } from '../../workspace/readers.js';
import type { Ownership } from '../state/ownership.js';
import type { InstallTask } from './agents.js';

/** Something that needs the user's consent. `reader` is the program that would do it, if that is not the target. */
interface Action {
  text: string;
  reader?: string;
}

/** An agent's file as one program reads it. */
interface Reading {
  definition: Definition;
  provider: Provider;
  reader?: string;
}

/**
 * Holds back an agent from git that would run commands, send data, skip approvals or replace the main agent without the
 * user's consent, in its target or in any other program that reads the same place. With `allow`, it records the consent
 * in the source's pin.
 */
export function commandRefusalFinder(
  ownership: Ownership,
  context: ScanContext,
  allow = false,
): (task: InstallTask, conversion: Conversion) => Refusal | undefined {
  const readersOf = readerFinder(context);
  return (task, { content, commands, changes }) => {
    const { agent, target, fileName, source } = task;
    const { pin } = source;
    if (!pin) return undefined;
    const text = content.toString();
    const own = readSource(target, { text, relative: fileName }, knownTo(target, context.config)).definitions;
    const path = ownership.destination.pathOf({ provider: target.id, place: 'agents', name: fileName });
    const others = readersOf(path).filter(({ provider }) => provider !== target);
    const elsewhere = others.flatMap((reader) =>
      readAs(reader, text, context.config).definitions.map((definition) => ({
        definition,
        provider: reader.provider,
        reader: reader.provider.title,
      })),
    );
    const otherCommands = actionsIn(elsewhere, ({ definition }) => definition.commands, commands);
    const readings = [...own.map((definition) => ({ definition, provider: target })), ...elsewhere];
    const privileges = actionsIn(readings, privilegesOf, commands);

    // The target's commands are hashed as one list, which is the form that released locks hold.
    const digest = (list: readonly string[]): string => sha256(JSON.stringify([agent, list]));
    const digestsOf = (actions: readonly Action[]): string[] => actions.map((one) => digest([one.text]));
    const ofCommands = [...(commands.length > 0 ? [digest(commands)] : []), ...digestsOf(otherCommands)];
    const digests = [...ofCommands, ...digestsOf(privileges)];
    if (allow && digests.length > 0) pin.approved = unique([...(pin.approved ?? []), ...digests]).sort();
    // The first release asked only about commands, and what it installed stays installed.
    const needed = isInstalled(task, content, ownership) ? ofCommands : digests;
    if (needed.every((one) => pin.approved?.includes(one))) return undefined;
    const started = [...commands.map((command) => ({ text: command })), ...otherCommands];
    return { status: 'held', message: heldMessage(started, privileges), changes };
  };
}

function privilegesOf({ definition, provider }: Reading): string[] {
  const { disclosures = [], approves = [], granted } = definition;
  const approved = powersOf(granted).filter(
    (power) => approves.includes(power) && (isDangerous(power) || power === 'MCP'),
  );
  return [
    ...disclosures,
    ...approved.map((power) => `use ${power} access without asking`),
    ...(provider.privileges?.(definition) ?? []),
  ];
}

/** Each action once, under the first program that would take it. */
function actionsIn(
  readings: readonly Reading[],
  find: (reading: Reading) => string[],
  known: readonly string[],
): Action[] {
  const actions = new Map<string, Action>();
  for (const reading of readings)
    for (const text of find(reading))
      if (!known.includes(text) && !actions.has(text)) actions.set(text, { text, reader: reading.reader });
  return [...actions.values()];
}

function isInstalled(
  { target, fileName: name }: InstallTask,
  content: string | Buffer,
  ownership: Ownership,
): boolean {
  const state = contentState(content);
  return ['agents', 'store'].some(
    (place) => ownership.recordAt({ provider: target.id, place, name })?.state === state,
  );
}

function heldMessage(commands: readonly Action[], privileges: readonly Action[]): string {
  const line = (mark: string, { text, reader }: Action): string =>
    `  ${mark} ${text.replaceAll('\n', '\\n')}${reader ? `  (in ${reader}, which reads this file too)` : ''}`;
  return [
    privileges.length === 0
      ? 'It would run these commands. Pass --allow-commands if you trust them.'
      : 'It would do the following. Pass --allow-commands if you trust it.',
    ...commands.map((command) => line('$', command)),
    ...privileges.map((privilege) => line('-', privilege)),
  ].join('\n');
}
