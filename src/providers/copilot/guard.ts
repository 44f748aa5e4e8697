import { join } from 'node:path';
import { type Agent, declaredAccess } from '../../model/agent.js';
import { valueAt } from '../../model/values.js';
import { parseJsonSettings } from '../../syntax/json.js';
import type { Guard, GuardContext, GuardedAgent, GuardScope } from '../guard.js';
import { HOOK_TOOLS } from '../shared/claude-shaped-hooks.js';
import { withAgentHook } from '../shared/frontmatter-hook.js';
import { type GuardInstallation, guardFiles, inPlugin, withPrefixedDelegates } from '../shared/hook-guard.js';
import { findFrontmatter } from './frontmatter.js';
import { REPOSITORY_SETTINGS, stateFile, trusts } from './home.js';

export const INSTALLATION: GuardInstallation = {
  folder: { project: '.github', user: '.copilot' },
  startVariable: 'COPILOT_PROJECT_DIR',
  program: {
    tools: HOOK_TOOLS,
    mcp: { prefix: '', separator: '-' },
    // Not all of `.github`, which holds workflows and templates that an agent may be meant to edit.
    protected: [
      ...['agents', 'hooks', 'copilot', 'mcp.json', 'lsp.json', 'extensions'].map(
        (name) => `.github/${name}`,
      ),
      ...[
        ...['agents', 'hooks', 'extensions', 'installed-plugins'],
        ...['config.json', 'settings.json', 'mcp-config.json', 'lsp-config.json', 'permissions-config.json'],
      ].map((name) => `.copilot/${name}`),
      ...['.claude/agents', '.claude/settings.json', '.claude/settings.local.json', '.mcp.json'],
    ],
    homeVariable: 'COPILOT_HOME',
  },
};

export const IN_PLUGIN = inPlugin(INSTALLATION, 'COPILOT_PLUGIN_ROOT');

export const guard: Guard = {
  add: (text, agent, scope) => withHook(text, agent, INSTALLATION, scope),
  addInPlugin: (text, agent, plugin) => ({
    ...withHook(text, agent, IN_PLUGIN, 'user'),
    artefacts: guardFiles(INSTALLATION, withPrefixedDelegates(agent, plugin)),
  }),
  pendingStep,
  turnedOffBy: ({ project, gitRoot = project, load }) =>
    REPOSITORY_SETTINGS.filter((name) => !name.endsWith('.local.json'))
      .map((name) => join(gitRoot, name))
      .find((path) => valueAt(load(path, parseJsonSettings), 'disableAllHooks') === true),
};

function withHook(
  text: string,
  agent: Agent,
  installation: GuardInstallation,
  scope: GuardScope,
): GuardedAgent {
  const frontmatter = findFrontmatter(text);
  const hook = { installation, agentName: agent.name };
  return {
    text: frontmatter ? withAgentHook(text, frontmatter, hook, scope) : text,
    artefacts: guardFiles(INSTALLATION, agent),
    granted: declaredAccess(agent),
    unenforced: [],
  };
}

function pendingStep({
  host,
  scope,
  project,
  gitRoot = project,
  load,
  repairStep,
}: GuardContext): string | undefined {
  const isTrusted = trusts(load(stateFile(host), parseJsonSettings), gitRoot);
  if (scope === 'project' && project !== gitRoot)
    return `Install it in ${gitRoot} instead: Copilot runs hooks there, so the agent finds no guard and every call is blocked.`;
  if (!isTrusted)
    return scope === 'user'
      ? undefined
      : (repairStep(stateFile(host), 'jsonc') ??
          `Start \`copilot\` in ${gitRoot}, and trust the folder for future sessions.`);
  // The user's own `disableAllHooks` leaves an agent's hooks on.
  const decisive = REPOSITORY_SETTINGS.map((name) => join(gitRoot, name))
    .map((path) => ({ path, value: valueAt(load(path, parseJsonSettings), 'disableAllHooks') }))
    .find(({ value }) => value !== undefined);
  return decisive?.value === true ? `Remove \`disableAllHooks\` from ${decisive.path}.` : undefined;
}
