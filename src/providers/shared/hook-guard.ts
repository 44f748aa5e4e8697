import { join } from 'node:path';
import {
  agentKey,
  DATA_VERSION,
  GUARD_FOLDER,
  type Limits,
  limitsFile,
  PROGRAM_FILE,
  type ProgramData,
  SCRIPT_FILE,
} from '../../guard/data.js';
import type { Access } from '../../model/access.js';
import { type Agent, declaredAccess } from '../../model/agent.js';
import type { Artefact } from '../../model/artefact.js';
import { formatTool, type Tool } from '../../model/tool.js';
import { type Fields, memoisedByIdentity, unique } from '../../model/values.js';
import type { GuardScope } from '../guard.js';
import type { ArtefactLocation } from '../layout.js';

// The parts of a guard that are the same in every program that runs it as a hook.

/** Where a program keeps the guard, and what the guard must know about the program. */
export interface GuardInstallation {
  /** The name of the configuration folder in a project, and in the home folder. */
  folder: Record<GuardScope, string>;
  /** The variable that names the folder where the session began, if a hook can run in another. */
  startVariable?: string;
  program: ProgramData;
}

/** Every hook of ours holds this text. */
export const SCRIPT_PATH = `${GUARD_FOLDER}/${SCRIPT_FILE}`;
export const HOOK_TIMEOUT = 30;

/** For a layout's `locations`. */
export function guardLocation({ folder, program }: GuardInstallation): Record<string, ArtefactLocation> {
  return {
    guard: {
      format: 'folder',
      project: `${folder.project}/${GUARD_FOLDER}`,
      user: ({ env, home }) => join(env[program.homeVariable] || join(home, folder.user), GUARD_FOLDER),
    },
  };
}

/**
 * The command that finds the script and runs it. No program names a project's root, so it searches upwards. It has no
 * quotes, `$` or `%` inside, so that every shell reads it alike. If a program escapes the outer quotes for cmd, the
 * space makes that an error, and not a string that does nothing. Users have approved this text: never change it.
 */
export function guardCommand(
  { folder, startVariable, program }: GuardInstallation,
  scope: GuardScope,
  agentName?: string,
): string {
  const start = `${startVariable ? `process.env.${startVariable}||` : ''}process.cwd()`;
  const find =
    scope === 'project'
      ? 'for(d=s;!fs.existsSync(f=path.join(d,a[2],a[1]))&&d!=path.dirname(d);)d=path.dirname(d)'
      : `f=path.resolve(process.env.${program.homeVariable}||path.join(os.homedir(),a[2]),a[1])`;
  const args = [SCRIPT_PATH, folder[scope], scope, ...(agentName === undefined ? [] : [agentKey(agentName)])];
  return `node -e "a=process.argv; s=${start};${find};require(f).run(s,...a.slice(2))" ${args.join(' ')}`;
}

/**
 * Exits with 2, which blocks even in a version that has no `onFailure`, if the command before it failed. Windows
 * PowerShell has no `||`. This is valid in both: `$true` equals `$?` after a success, as 0 in sh and 1 in PowerShell.
 */
export const BLOCK_ON_FAILURE = 'exit $((2*!!($true-$?)))';

/** The group to put under `hooks.PreToolUse` in an agent's own file. */
export function agentHook(installation: GuardInstallation, scope: GuardScope, agentName: string): Fields {
  const command = `${guardCommand(installation, scope, agentName)}; ${BLOCK_ON_FAILURE}`;
  return { matcher: '*', hooks: [{ type: 'command', command, timeout: HOOK_TIMEOUT, onFailure: 'block' }] };
}

/** Whether a hook group is exactly our own for this agent. One that merely looks like it is someone's command. */
export function isAgentHook(group: unknown, installation: GuardInstallation, agentName: string): boolean {
  const text = JSON.stringify(group);
  return (['project', 'user'] as const).some(
    (scope) => text === JSON.stringify(agentHook(installation, scope, agentName)),
  );
}

/** Loaded on first use, since most runs write no guard. */
function script(): string {
  const lines: string[] = require('../../guard/bundle.json');
  return lines.join('\n');
}

const sharedFiles = memoisedByIdentity((installation: GuardInstallation): readonly Artefact[] => [
  { kind: 'file', location: 'guard', name: SCRIPT_FILE, content: script() },
  { kind: 'file', location: 'guard', name: PROGRAM_FILE, content: dataFile(programData(installation)) },
]);

/** The script, its description of the program, and the agent's limits. */
export function guardFiles(installation: GuardInstallation, agent: Agent): Artefact[] {
  const named = `"agent": ${JSON.stringify(agent.name)}`;
  const content = namelessLimits(declaredAccess(agent)).replace('"agent": ""', () => named);
  const name = limitsFile(agent.name);
  return sharedFiles(installation).concat({
    kind: 'file',
    location: 'guard',
    name,
    content,
    isForOneAgent: true,
  });
}

function programData({ folder, program }: GuardInstallation): ProgramData {
  const own = Object.values(folder).map((name) => `${name}/${GUARD_FOLDER}`);
  return { ...program, protected: unique([...own, ...program.protected]) };
}

/** The limits files of agents with the same tools differ only in the name. */
const namelessLimits = memoisedByIdentity(({ allow, deny }: Access): string => {
  const spell = (tools: readonly Tool[]): string[] => unique(tools.map(formatTool)).sort();
  return dataFile({ agent: '', allow: allow === 'all' ? allow : spell(allow), deny: spell(deny) });
});

function dataFile(data: ProgramData | Limits): string {
  return `${JSON.stringify({ version: DATA_VERSION, ...data }, undefined, 2)}\n`;
}

/** The hook of a plugin finds the script as a user's own does, from the variable that names the plugin's folder. */
export function inPlugin(installation: GuardInstallation, rootVariable: string): GuardInstallation {
  return { ...installation, program: { ...installation.program, homeVariable: rootVariable } };
}

/** In a plugin an agent's name gains a prefix, so a limit on delegating to it must hold for both names. */
export function withPrefixedDelegates(agent: Agent, plugin: string): Agent {
  const withPrefixed = (tools: readonly Tool[]): Tool[] =>
    tools.flatMap((tool) =>
      tool.kind === 'neutral' && tool.id === 'delegate' && tool.scope !== undefined
        ? [tool, { ...tool, scope: `${plugin}:${tool.scope}` }]
        : tool,
    );
  const { allow, deny } = agent.access;
  return {
    ...agent,
    access: { allow: allow === 'all' ? allow : withPrefixed(allow), deny: withPrefixed(deny) },
  };
}
