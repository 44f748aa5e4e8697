import { dirname, join, relative } from 'node:path';
import { type Access, canWrite, holds } from '../../model/access.js';
import { declaredAccess } from '../../model/agent.js';
import type { Artefact } from '../../model/artefact.js';
import { sha256 } from '../../model/hash.js';
import { IS_WINDOWS } from '../../model/platform.js';
import { hasBom } from '../../model/text.js';
import { neutral } from '../../model/tool.js';
import { type Fields, memoised, memoisedByIdentity, valueAt } from '../../model/values.js';
import { parseToml } from '../../syntax/toml.js';
import type { Guard, GuardContext, GuardedAgent, GuardScope } from '../guard.js';
import { withGuardedMarker } from '../shared/guarded-marker.js';
import { guardCommand, guardFiles, HOOK_TIMEOUT, SCRIPT_PATH } from '../shared/hook-guard.js';
import { INSTALLATION } from './guard-installation.js';
import { parseHooks } from './hooks-file.js';
import { codexHome, configRepairStep, isTrusted } from './trust.js';

/** Codex's approval covers this text, so it is the same for every agent and every release. */
function handler(scope: GuardScope): Fields {
  const command = guardCommand(INSTALLATION, scope);
  return {
    type: 'command',
    // Only a child's call has an `agent_id`, so the parent neither waits for Node nor depends on it.
    command: `sh -c 'i=$(cat); case $i in *\\"agent_id\\":*) printf %s "$i" | ${command};; esac'`,
    commandWindows: command,
    timeout: HOOK_TIMEOUT,
    onFailure: 'block',
  };
}

const hookEntry = memoised(
  (scope: GuardScope) => scope,
  (scope): Artefact => ({
    kind: 'item',
    location: 'hooks',
    keys: ['hooks', 'PreToolUse'],
    value: { hooks: [handler(scope)] },
    marker: SCRIPT_PATH,
  }),
);

const NO_DELEGATES = 'An agent that may not write cannot delegate either, unless its tools list that.';
const WEB_SEARCH = neutral('web-search');

export const guard: Guard = {
  add(text, agent, scope) {
    const { granted, narrowed, unenforced } = effectOn(declaredAccess(agent));
    return {
      text: withGuardedMarker(text, agent.name, hasBom(text) ? 1 : 0),
      artefacts: guardFiles(INSTALLATION, agent).concat(hookEntry(scope)),
      granted,
      narrowed,
      unenforced,
    };
  },
  pendingStep,
  turnedOffBy({ project, load }) {
    const [config, hooks] = [join(project, '.codex', 'config.toml'), join(project, '.codex', 'hooks.json')];
    if (turnsHooksOff([load(config, (text) => parseToml(text).data)])) return config;
    return load(hooks, parseHooks) === 'ignored' ? hooks : undefined;
  },
};

const effectOn = memoisedByIdentity((declared: Access): Omit<GuardedAgent, 'text' | 'artefacts'> => {
  const { allow, deny } = declared;
  return {
    granted: {
      allow: allow === 'all' ? allow : [...allow.filter((tool) => tool.kind !== 'native'), WEB_SEARCH],
      deny: deny.filter((tool) => tool.kind !== 'neutral' || tool.id !== WEB_SEARCH.id),
    },
    narrowed: allow === 'all' && !canWrite(declared) ? [NO_DELEGATES] : [],
    unenforced: holds(declared, WEB_SEARCH)
      ? []
      : ["The guard cannot stop a web search, which runs at the model's provider."],
  };
});

/** The entry that Codex writes under `hooks.state` when the user approves our hook. Undefined if it is not there. */
export function hookApproval(
  hooksPath: string,
  hooks: unknown,
  scope: GuardScope,
): { key: string; hash: string } | undefined {
  const { command, commandWindows, onFailure, timeout, type } = handler(scope);
  const groups = valueAt(hooks, 'hooks', 'PreToolUse');
  const index = Array.isArray(groups)
    ? groups.findIndex((group) => valueAt(group, 'hooks', 0, 'command') === command)
    : -1;
  if (index === -1) return undefined;
  // Codex hashes compact JSON with sorted keys, and only the command that it runs on this system.
  const identity = {
    event_name: 'pre_tool_use',
    hooks: [{ async: false, command: IS_WINDOWS ? commandWindows : command, onFailure, timeout, type }],
  };
  return { key: `${hooksPath}:pre_tool_use:${index}:0`, hash: `sha256:${sha256(JSON.stringify(identity))}` };
}

function pendingStep(question: GuardContext): string | undefined {
  const { host, scope, project, load } = question;
  const config = (folder: string): unknown =>
    load(join(folder, 'config.toml'), (text) => parseToml(text).data);
  const userConfig = config(codexHome(host));
  const repair = configRepairStep(question);
  if (repair !== undefined) return repair;
  if (scope === 'project' && !isTrusted(question))
    return 'Start `codex` in this folder, trust it, and approve the hook when it shows "Hooks need review".';

  const layers = isTrusted(question) ? [config(join(project, '.codex')), userConfig] : [userConfig];
  if (turnsHooksOff(layers)) return "Remove `hooks = false` from `[features]` in Codex's config.toml.";

  const hooksPath = join(scope === 'user' ? codexHome(host) : hooksFolder(question), 'hooks.json');
  const hooks = load(hooksPath, parseHooks);
  if (hooks === 'ignored') return `Correct ${hooksPath}, which Codex rejects: \`subport lint\` says why.`;
  const approval = hookApproval(hooksPath, hooks, scope);
  if (!approval)
    return `Install with \`--enforce\` in ${dirname(dirname(hooksPath))} too: a worktree uses the hooks of its main checkout.`;
  const state = valueAt(userConfig, 'hooks', 'state', approval.key);
  if (valueAt(state, 'trusted_hash') !== approval.hash)
    return 'Start `codex` in this folder, and approve the hook when it shows "Hooks need review".';
  return valueAt(state, 'enabled') === false
    ? 'Start `codex`, and switch the hook on under `/hooks`.'
    : undefined;
}

/** The settings layers come highest precedence first. */
function turnsHooksOff(layers: readonly unknown[]): boolean {
  const switches = layers.flatMap((data) =>
    ['hooks', 'codex_hooks'].map((key) => valueAt(data, 'features', key)),
  );
  return switches.find((value) => value !== undefined) === false;
}

function hooksFolder({ project, gitRoot = project, mainCheckout = gitRoot }: GuardContext): string {
  return join(mainCheckout, relative(gitRoot, project), '.codex');
}
