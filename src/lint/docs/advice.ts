import { agent, CLAUDE, CODEX, GEMINI, type RuleDoc, role, texts } from './example.js';

/** What has no effect, or is unwise. */
export const ADVICE_RULES = {
  'unknown-key': {
    summary: 'The program does not know this key.',
    consequence: 'It has no effect, except that OpenCode sends it to the model API.',
    ...texts(CLAUDE, agent('max_turns: 5'), agent('maxTurns: 5')),
  },
  'ignored-key': {
    summary: 'The key is valid but does nothing here.',
    consequence: 'The agent runs as if it were absent.',
    ...texts(CODEX, role('web_search = "disabled"'), role()),
  },
  'ignored-value': {
    summary: 'The program ignores this value.',
    consequence: 'The file loads without it.',
    ...texts(CLAUDE, agent('maxTurns: many'), agent('maxTurns: 20')),
  },
  'unknown-tool': {
    summary: 'The program has no tool of this name.',
    consequence: 'The entry does nothing. On a newer release that has it, add it to `lint.knownTools`.',
    ...texts(CLAUDE, agent('tools: Read, pytest'), agent('tools: Read, Bash')),
  },
  'unavailable-tool': {
    summary: 'The tool exists, but the subagent does not get it.',
    consequence: 'The agent has to do without.',
    ...texts(GEMINI, agent('tools: [read_many_files]'), agent('tools: [read_file]')),
  },
  'no-tools': {
    summary: 'The agent ends up with no tools, probably by accident.',
    consequence: 'It runs, and can only talk.',
    ...texts(CLAUDE, agent('tools:'), agent('tools: Read')),
  },
  'unknown-model': {
    summary: 'subport does not know this model.',
    consequence: 'The name goes to the API as written. If it exists, add it to `lint.knownModels`.',
    ...texts(CLAUDE, agent('model: sonet'), agent('model: sonnet')),
  },
  'uncatalogued-model': {
    summary: 'The model is not in the catalog that Codex bundles.',
    consequence: 'The role runs without `apply_patch`, and its effort is not checked.',
    ...texts(CODEX, role('model = "gpt-5.4"'), role()),
  },
  'lost-text': {
    summary: 'Part of the text never reaches the model.',
    consequence:
      'YAML takes ` #` for a comment, TOML takes `\\t` in a path for a tab, and Gentle Shell reads one line of each value.',
    ...texts(
      CLAUDE,
      agent('', { description: 'Reviews PR #12.' }),
      agent('', { description: '"Reviews PR #12."' }),
    ),
  },
  'nonstandard-yaml': {
    summary: 'The YAML is invalid, and the program repairs it.',
    consequence: 'It loads here, but other tools skip it and the repair can change other lines.',
    ...texts(
      CLAUDE,
      agent('', { description: 'Covers: style, bugs' }),
      agent('', { description: '"Covers: style, bugs"' }),
    ),
  },
  'literal-secret': {
    summary: 'A credential is written out.',
    consequence: 'Everyone who can read the file has it.',
    ...texts(
      GEMINI,
      agent('mcp_servers:\n  db: { command: db-mcp, env: { TOKEN: correct-horse } }'),
      agent('mcp_servers:\n  db: { command: db-mcp, env: { TOKEN: $DB_TOKEN } }'),
    ),
  },
  'description-budget': {
    summary: 'The descriptions together crowd the context.',
    consequence:
      'All of them are sent with every request. The rule fires above 15,000 tokens, at four characters a token.',
    ...texts(CLAUDE, agent('', { description: 'Reviews code. '.repeat(4400) })),
  },
} satisfies Record<string, RuleDoc>;
