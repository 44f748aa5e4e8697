import { agent, CLAUDE, CODEX, GEMINI, type RuleDoc, role, texts } from './example.js';

/** Agents that are listed and then cannot run. */
export const START_RULES = {
  'unknown-placeholder': {
    summary: 'The prompt holds `${word}`.',
    consequence: 'Gemini CLI takes it for an input, even inside code, and fails on every call.',
    ...texts(GEMINI, agent('', { prompt: 'Look in ${HOME}.' }), agent('', { prompt: 'Look in $HOME.' })),
  },
  'empty-prompt': {
    summary: 'The prompt is empty.',
    consequence: 'Gemini CLI lists the agent and fails on every call.',
    ...texts(GEMINI, agent('', { prompt: '' })),
  },
  'linked-role': {
    summary: 'The role file is a link.',
    consequence: 'Codex lists the role, and every spawn fails. A linked folder works.',
    wrong: { 'team/reviewer.toml': role(), [CODEX]: { symlink: '../../team/reviewer.toml' } },
    right: { 'team/reviewer.toml': role(), '.codex/agents/team': { symlink: '../../team' } },
  },
  'unsupported-effort': {
    summary: 'The model does not have this effort.',
    consequence: 'Codex lists the role, and every spawn fails.',
    ...texts(CODEX, role('model_reasoning_effort = "minimal"'), role('model_reasoning_effort = "low"')),
  },
  'no-usable-tools': {
    summary: 'No listed tool exists.',
    consequence: 'Claude Code lists the agent and refuses to start it.',
    ...texts(CLAUDE, agent('tools: read, grep'), agent('tools: Read, Grep')),
  },
  'foreign-model': {
    summary: "The model is another provider's.",
    consequence:
      'The name goes to the API as written, and the request fails. Behind a gateway that serves it, add it to `lint.knownModels`.',
    ...texts(GEMINI, agent('model: sonnet'), agent('model: flash')),
  },
  'unusable-value': {
    summary: 'A value is accepted but breaks every run.',
    consequence:
      'The cases are an empty Codex model, a Gemini CLI time-out that overflows or agent named `browser_agent`, and a Claude Code worktree outside git.',
    ...texts(CODEX, role('model = ""'), role()),
  },
  'denied-by-settings': {
    summary: 'Settings forbid delegating to the agent.',
    consequence: 'Claude Code refuses every call to it.',
    wrong: {
      [CLAUDE]: agent(),
      '.claude/settings.json': '{ "permissions": { "deny": ["Agent(reviewer)"] } }',
    },
    right: { [CLAUDE]: agent() },
  },
} satisfies Record<string, RuleDoc>;
