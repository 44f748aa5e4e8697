// Starts a pinned program in a project as its user would: trusted, with its own settings, hooks and servers.
// `subport smoke` switches those off, so this shares only the wire formats with it.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { sha256 } from '../../../src/model/hash.js';
import { hookApproval } from '../../../src/providers/codex/guard.js';
import type { Probe } from '../../../src/providers/probe.js';
import { readSource } from '../../../src/providers/read.js';
import { providerFor } from '../../../src/providers/registry.js';
import { runScript } from '../../../src/smoke/run-script.js';
import { parseJsonSettings } from '../../../src/syntax/json.js';
import { layOut, locate } from '../../support/files.js';
import { PINNED } from '../../support/programs.js';

export const mcpServer = (...tools: string[]) => ({
  command: process.execPath,
  args: [resolve('test/real/support/mcp-server.cjs'), ...tools],
});

export interface Session {
  /** The working folder, from the project. */
  cwd?: string;
  /** Make the project a git repository. */
  git?: boolean;
  trusted?: boolean;
  /** Whether Gemini CLI's project agents are acknowledged. */
  acknowledged?: boolean;
  /** The session approves nothing in advance. */
  asks?: boolean;
  /** The parent's model. */
  model?: string;
  /** The models that the agents name. */
  models?: string[];
  /** In place of the provider's own. */
  probe?: Probe;
  args?: string[];
  env?: Record<string, string>;
}

/** Each returns arguments, variables, and keys to add to JSON files in the home folder. */
const LAUNCHES = {
  claude: ({ url, project, cwd, asks, trusted }) => ({
    args: [
      ...['-p', 'go', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
      ...(asks ? [] : ['--allowedTools', 'Bash,Read,Write,Edit,NotebookEdit,mcp__kb,mcp__own']),
    ],
    env: {
      ANTHROPIC_API_KEY: 'dummy',
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
      DISABLE_AUTOUPDATER: '1',
      ENABLE_TOOL_SEARCH: 'false',
    },
    json: {
      '~/.claude.json': {
        projects: {
          [project]: { hasTrustDialogAccepted: trusted },
          [cwd]: { hasTrustDialogAccepted: trusted },
        },
      },
    },
  }),
  gemini: ({ url, cwd, asks, trusted, acknowledged, model = 'gemini-3.1-pro-preview' }) => ({
    args: ['-p', 'go', '-m', model, '--approval-mode', asks ? 'default' : 'yolo'],
    env: {
      GEMINI_API_KEY: 'dummy',
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_NO_RELAUNCH: 'true',
      ...(trusted && { GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
    },
    json: {
      '~/.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        model: { disableLoopDetection: true },
      },
      '~/.gemini/acknowledgments/agents.json': { [cwd]: acknowledged ? acknowledgements(cwd) : {} },
    },
  }),
  codex: ({ url, project, asks, trusted, model }) => ({
    args: [
      ...['exec', '--json', '--ephemeral', '--skip-git-repo-check'],
      ...['--sandbox', asks ? 'read-only' : 'danger-full-access'],
      ...[
        'model_provider="mock"',
        'approval_policy="never"',
        'check_for_update_on_startup=false',
        'analytics.enabled=false',
        'features.plugins=false',
        `model_providers.mock={name="mock",base_url="${url}/v1",env_key="MOCK_KEY"}`,
        ...(trusted ? [`projects={${JSON.stringify(project)}={trust_level="trusted"}}`] : []),
        ...(model ? [`model="${model}"`] : []),
      ].flatMap((setting) => ['-c', setting]),
      'go',
    ],
    env: { MOCK_KEY: 'dummy' },
  }),
  copilot: ({ url, project, asks, trusted, model = 'mock' }) => ({
    args: ['-p', 'go', '-s', '--disable-builtin-mcps', ...(asks ? [] : ['--allow-all-tools'])],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_MODEL: model,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      // Or it would unpack itself again for each run.
      XDG_CACHE_HOME: resolve('node_modules/.cache/subport/copilot'),
    },
    json: { '~/.copilot/config.json': { trustedFolders: trusted ? [project] : [] } },
  }),
  opencode: ({ url, models = [], asks }) => {
    const { env } = providerFor('opencode').probe.launch({ url, agents: models.map((model) => ({ model })) });
    return { args: ['--pure', 'run', ...(asks ? [] : ['--auto']), '--title', 'test', 'go'], env };
  },
  qwen: ({ url, asks }) => {
    const { env, userSettings } = providerFor('qwen').probe.launch({ url });
    // Where it asks, even starting a subagent needs approval.
    const approvals = asks
      ? ['--allowed-tools', 'agent', '--approval-mode', 'default']
      : ['--approval-mode', 'yolo'];
    const args = ['--auth-type', 'openai', ...approvals, '-p', 'go'];
    return { args, env, json: { '~/.qwen/settings.json': userSettings } };
  },
  kimi: ({ url, cwd, trusted }) => {
    const record = `~/.kimi-code/workspace-trust/wd_${basename(cwd)}_${sha256(cwd).slice(0, 12)}`;
    const json = trusted ? { [record]: { root: cwd, trustedAt: 0 } } : {};
    return { ...providerFor('kimi').probe.launch({ url }), json };
  },
  cline: ({ url, home }) => {
    const { args, env, files } = providerFor('cline').probe.launch({ url, host: { home, env: {} } });
    layOut(files, '/', '/');
    return { args, env };
  },
};

/** Gemini CLI keeps one value for each name: the hash of the file, or a remote agent's card. */
function acknowledgements(project: string) {
  const folder = join(project, '.gemini/agents');
  const isKind = (path: string, kind: string) => statSync(path, { throwIfNoEntry: false })?.[kind]();
  const names = isKind(folder, 'isDirectory') ? readdirSync(folder).sort() : [];
  const entries = names
    .filter((name) => isKind(join(folder, name), 'isFile'))
    .flatMap((relative) => {
      const text = readFileSync(join(folder, relative), 'utf8');
      return readSource(providerFor('gemini'), { text, relative }).definitions.map(({ listedAs, agent }) => {
        const { agent_card_url: url, agent_card_json: card = text } = agent.native.gemini ?? {};
        return [listedAs, url ?? sha256(card)];
      });
    });
  return Object.fromEntries(entries);
}

/** A file that does not parse is left as it is, since that may be what is being tested. */
function addKeys(path: string, keys: object) {
  const before = existsSync(path) ? parseJsonSettings(readFileSync(path, 'utf8')) : {};
  if (before !== undefined) layOut({ [path]: JSON.stringify({ ...keys, ...before }) }, '/', '/');
}

/** `root` holds the folders `project` and `home`. */
export function runTrusted(provider: string, root: string, script, session: Session = {}) {
  const { git = true, trusted = true, acknowledged = true } = session;
  const [project, home, temporary] = ['project', 'home', 'tmp'].map((name) => join(root, name));
  const cwd = join(project, session.cwd ?? '.');
  for (const folder of [cwd, home, temporary]) mkdirSync(folder, { recursive: true });
  const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;
  const base = { PATH, HOME: home, TMPDIR: temporary, LANG: 'C.UTF-8', TERM: 'dumb', DO_NOT_TRACK: '1' };
  if (git)
    execFileSync('git', ['init', '--quiet', '--template='], { cwd: project, env: base, stdio: 'ignore' });
  return runScript({
    probe: session.probe ?? providerFor(provider).probe,
    script,
    timeoutSeconds: 120 + 5 * script.delegations.length,
    prepare(url) {
      const {
        args,
        env,
        json = {},
      } = LAUNCHES[provider]({ ...session, url, project, home, cwd, trusted, acknowledged });
      for (const [name, keys] of Object.entries(json)) addKeys(locate(name, project, home), keys);
      return {
        program: PINNED[`SUBPORT_${provider.toUpperCase()}_BIN`],
        args: [...args, ...(session.args ?? [])],
        cwd,
        env: { ...base, ...env, ...session.env },
      };
    },
  });
}

/** Writes what Codex writes when its user approves the project's guard. The other programs need only trust. */
export function approveCodexGuard(root: string) {
  const path = join(root, 'project/.codex/hooks.json');
  if (!existsSync(path)) return;
  const { key, hash } = hookApproval(path, JSON.parse(readFileSync(path, 'utf8')), 'project');
  const config = `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${hash}"\n`;
  layOut({ '.codex/config.toml': config }, join(root, 'home'), '/');
}
