import {
  type Access,
  gains,
  holds,
  isDangerous,
  liftedLimits,
  powersOf,
  unknownTools,
} from '../model/access.js';
import type { Agent, McpServer } from '../model/agent.js';
import { change, type FieldChange } from '../model/change-kinds.js';
import { missingRestrictions, type Restriction } from '../model/restriction.js';
import { mcp, type NativeTool, type NeutralTool, POWERS, type Power, powerOf } from '../model/tool.js';
import { groupBy, once, unique, without } from '../model/values.js';
import { code, listOf } from '../model/words.js';
import type { Definition } from '../providers/provider.js';
import { findProvider } from '../providers/registry.js';
import { toolName } from './source-names.js';

/** What an agent may do. */
export interface DeclaredLimits {
  access: Access;
  restrictions: readonly Restriction[];
  approves: readonly Power[];
  servers?: readonly McpServer[];
}

/** Every way in which a converted agent can do more than its limits say. */
export interface Widening {
  powers: Power[];
  /** Each with only those of its powers that the converted agent has. */
  restrictions: Restriction[];
  /** The powers that no longer wait for a confirmation. */
  approvals: Power[];
  unknownTools: NativeTool[];
  /** Denials and patterns that are gone without a gain, as when an agent with the shell gets the edit tools back. */
  lifted: NeutralTool[];
  /** One of its own servers offers more tools than it did, which is among `powers` as MCP. */
  losesServerFilter: boolean;
}

export function nativeRestrictions({ native }: Agent): Restriction[] {
  return Object.entries(native).flatMap(([provider, fields]) =>
    (findProvider(provider)?.restrictions?.(fields) ?? []).map((found) => ({ provider, ...found })),
  );
}

export function restrictionsOf(agent: Agent): Restriction[] {
  return [...nativeRestrictions(agent), ...(agent.restrictions ?? [])];
}

export function wideningOf(limits: DeclaredLimits, { agent, granted, approves = [] }: Definition): Widening {
  const held = once(() => powersOf(granted));
  const kept = limits.restrictions.length === 0 ? [] : restrictionsOf(agent);
  const gained = gains(limits.access, granted);
  const written = once(() => groupBy(agent.mcpServers ?? [], ({ name }) => name));
  const losesServerFilter =
    limits.servers?.some((server) => losesFilter(server, written().get(server.name)?.[0], granted)) ?? false;
  return {
    powers: POWERS.filter((power) => gained.includes(power) || (power === 'MCP' && losesServerFilter)),
    losesServerFilter,
    lifted: liftedLimits(limits.access, granted).filter(
      (tool) => !gained.some((power) => power === powerOf(tool)),
    ),
    restrictions: missingRestrictions(limits.restrictions, kept).map((lost) => ({
      ...lost,
      powers: lost.powers.filter((power) => held().includes(power)),
    })),
    approvals: approves.filter((power) => !limits.approves.includes(power) && held().includes(power)),
    unknownTools: unknownTools(granted).filter((tool) => !holds(limits.access, tool)),
  };
}

/** A server's `includeTools` limits that server, even for an agent that may use every other server. */
function losesFilter(
  { name, includeTools }: McpServer,
  written: McpServer | undefined,
  granted: Access,
): boolean {
  if (!includeTools || !written) return false;
  return without(written.includeTools ?? ['*'], includeTools).some((tool) => holds(granted, mcp(name, tool)));
}

/** The parts of a widening that need the user's consent, each worded to follow "It would". */
export function reasonsToHold(widening: Widening): string[] {
  const powers = widening.powers.filter(isDangerous);
  const restrictions = widening.restrictions.filter((lost) => lost.powers.some(isDangerous));
  const approvals = widening.approvals.filter(isDangerous);
  const unknown = widening.unknownTools.map(({ name }) => code(name));
  return [
    ...(powers.length > 0 ? [`gain ${listOf(powers)} access`] : []),
    ...(restrictions.length > 0 ? [`lose ${listOf(textsOf(restrictions).map(code), 4)}`] : []),
    ...(approvals.length > 0 ? [`use ${listOf(approvals)} access without asking`] : []),
    ...(unknown.length > 0 ? [`gain ${listOf(unknown)}, whose powers are unknown,`] : []),
  ];
}

export function changesOf(
  { powers, approvals, unknownTools, restrictions, lifted }: Widening,
  source: Agent,
  { isGuarded }: { isGuarded: boolean },
): FieldChange[] {
  const gain = isGuarded ? 'gained-despite-guard' : 'powers-gained';
  const ordered = [...powers.filter(isDangerous), ...powers.filter((power) => !isDangerous(power))];
  const names = unknownTools.map(({ name }) => name);
  return [
    ...(powers.length > 0 ? [change('tools', gain, { powers: ordered })] : []),
    ...(approvals.length > 0 ? [change('tools', 'approved-in-advance', { powers: approvals })] : []),
    ...(names.length > 0 ? [change('tools', 'unknown-tools-gained', { names })] : []),
    ...(lifted.length > 0
      ? [change('tools', 'limits-lifted', { names: lifted.map((tool) => toolName(tool, source)) })]
      : []),
    ...[...groupBy(restrictions, ({ field }) => field)].map(([field, lost]) => lossOf(field, lost)),
  ];
}

function lossOf(field: string, lost: readonly Restriction[]): FieldChange {
  const [names, powers] = [textsOf(lost), unique(lost.flatMap((restriction) => restriction.powers))];
  return powers.length > 0
    ? change(field, 'restriction-lost', { names, powers })
    : change(field, 'restriction-unused', { names });
}

function textsOf(restrictions: readonly Restriction[]): string[] {
  return unique(restrictions.map(({ text }) => text));
}
