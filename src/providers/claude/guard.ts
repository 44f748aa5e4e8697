import { join } from 'node:path';
import { holds } from '../../model/access.js';
import { type Agent, declaredAccess } from '../../model/agent.js';
import { neutral } from '../../model/tool.js';
import { valueAt } from '../../model/values.js';
import { untilFirstDashes } from '../../syntax/frontmatter.js';
import { parseJsonSettings } from '../../syntax/json.js';
import type { Guard, GuardContext } from '../guard.js';
import { CLAUDE_GUARD } from '../shared/claude-guard.js';
import { withAgentHook } from '../shared/frontmatter-hook.js';
import { withGuardedMarker } from '../shared/guarded-marker.js';
import {
  BLOCK_ON_FAILURE,
  type GuardInstallation,
  guardCommand,
  guardFiles,
  HOOK_TIMEOUT,
  inPlugin,
  withPrefixedDelegates,
} from '../shared/hook-guard.js';
import { claudeHome, stateFile, trusts } from './home.js';
import { inPlanMode } from './plan-mode.js';

export const guard: Guard = {
  add(text, agent, scope) {
    const frontmatter = untilFirstDashes(text);
    const hook = { installation: CLAUDE_GUARD, agentName: agent.name };
    const planning = inPlanMode(agent);
    const limited = planning?.agent ?? agent;
    return {
      text: frontmatter ? withAgentHook(text, frontmatter, hook, scope) : text,
      artefacts: guardFiles(CLAUDE_GUARD, limited),
      granted: declaredAccess(limited),
      unenforced: [],
      narrowed: [...narrowedFor(agent), ...(planning?.narrowed ?? [])],
      upheld: planning?.powers,
    };
  },
  addInPlugin(text, agent, plugin) {
    const name = `${plugin}:${agent.name}`;
    return {
      text: withGuardedMarker(text, name, text.indexOf('\n') + 1),
      artefacts: [
        ...guardFiles(SHARED_BY_PLUGIN, { ...withPrefixedDelegates(agent, plugin), name }),
        { kind: 'file', location: 'hooks', name: 'hooks.json', content: pluginHooks(plugin) },
      ],
      granted: declaredAccess(agent),
      unenforced: [],
      narrowed: narrowedFor(agent),
    };
  },
  pendingStep,
  turnedOffBy({ project, load }) {
    const path = join(project, '.claude', 'settings.json');
    return valueAt(load(path, parseJsonSettings), 'disableAllHooks') === true ? path : undefined;
  },
};

/** Claude Code ignores the hooks in a plugin's agent, so one hook of the plugin serves them all. */
const SHARED_BY_PLUGIN: GuardInstallation = {
  ...CLAUDE_GUARD,
  program: { ...CLAUDE_GUARD.program, sharedHook: { agentKey: 'agent_type', agentsFolder: 'agents' } },
};

function pluginHooks(plugin: string): string {
  const run = guardCommand(inPlugin(CLAUDE_GUARD, 'CLAUDE_PLUGIN_ROOT'), 'user');
  // The hook sees every call of a session, and only those that name this plugin should depend on Node.
  const inSh = `i=$(cat); case $i in *\\"${plugin}:*) printf %s "$i" | ${run} || exit 2;; esac; exit`;
  // Without Git Bash, Windows runs this in PowerShell, which has no `eval` and goes on.
  const command = `eval '${inSh}'; ${run}; ${BLOCK_ON_FAILURE}`;
  const hook = { type: 'command', command, timeout: HOOK_TIMEOUT, onFailure: 'block' };
  return `${JSON.stringify({ hooks: { PreToolUse: [{ matcher: '*', hooks: [hook] }] } }, undefined, 2)}\n`;
}

function narrowedFor({ access, native }: Agent): string[] {
  const losesMemory = native.claude?.memory !== undefined && !holds(access, neutral('write'));
  return [
    ...(access.allow === 'all'
      ? ['The guard also refuses the tools for worktrees, schedules and messages, unless `tools` lists them.']
      : []),
    ...(losesMemory ? ['The agent can save its `memory` only where `tools` lets it write.'] : []),
  ];
}

function pendingStep({
  host,
  scope,
  project,
  gitRoot,
  mainCheckout,
  load,
  repairStep,
}: GuardContext): string | undefined {
  const root = mainCheckout ?? gitRoot ?? project;
  const switches = [
    ...[project, root].map((folder) => join(folder, '.claude', 'settings.local.json')),
    join(project, '.claude', 'settings.json'),
    join(claudeHome(host), 'settings.json'),
  ].map((path) => ({ path, value: valueAt(load(path, parseJsonSettings), 'disableAllHooks') }));
  const decisive = switches.find(({ value }) => value !== undefined);
  if (decisive?.value === true) return `Remove \`disableAllHooks\` from ${decisive.path}.`;
  if (scope === 'user' || trusts(load(stateFile(host), parseJsonSettings), root)) return undefined;
  return repairStep(stateFile(host), 'jsonc') ?? 'Start `claude` in this folder, and trust it.';
}
