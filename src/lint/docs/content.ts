import { agent, CLAUDE, CODEX, GEMINI, OPENCODE, type RuleDoc, role, texts } from './example.js';

/** Text that keeps a file from loading. */
export const CONTENT_RULES = {
  'stops-program': {
    summary: 'A fault that stops the whole program.',
    consequence:
      'OpenCode exits on one wrong field, Codex on a broken config.toml, and Gentle Shell on a dangling link. No agent loads.',
    ...texts(OPENCODE, agent('color: blue'), agent('color: accent')),
  },
  'stopped-by-neighbour': {
    summary: 'Another file stops the program.',
    consequence: 'This file is sound, but it cannot load until that one is mended.',
    wrong: { [OPENCODE]: agent(), '.opencode/agents/other.md': agent('steps: 0', { name: 'other' }) },
    right: { [OPENCODE]: agent() },
  },
  'limit-exceeded': {
    summary: 'The file is too large or too deeply nested.',
    consequence:
      'Claude Code skips a file over 1 MiB, or frontmatter over 65,536 characters. subport reads nothing over 8 MiB, deeper than 100 levels, or blown up by YAML aliases.',
    ...texts(CLAUDE, agent('', { description: 'Reviews code. '.repeat(5000) })),
  },
  'invalid-encoding': {
    summary: 'The encoding or line ends cannot be read.',
    consequence: 'Programs skip UTF-16 and lines that end in a bare CR. Codex also skips any invalid UTF-8.',
    ...texts(CLAUDE, agent().replaceAll('\n', '\r')),
  },
  'missing-frontmatter': {
    summary: 'The file has no frontmatter.',
    consequence: 'The program skips it.',
    ...texts(CLAUDE, 'Review the change.\n'),
  },
  'text-before-frontmatter': {
    summary: 'Something stands before the opening `---`.',
    consequence: 'Even a blank line makes the program skip the file, mostly without a word.',
    ...texts(CLAUDE, `\n${agent()}`),
  },
  'unclosed-frontmatter': {
    summary: 'The frontmatter is never closed.',
    consequence: 'The program skips the file.',
    ...texts(GEMINI, agent().replace('\n---', '\n...')),
  },
  'invalid-yaml': {
    summary: 'The frontmatter is not valid YAML.',
    consequence:
      'The program skips the file. The usual cause is an unquoted `: `, or example text over several lines.',
    ...texts(
      GEMINI,
      agent('', { description: 'Use when: a diff is ready' }),
      agent('', { description: '"Use when: a diff is ready"' }),
    ),
  },
  'invalid-toml': {
    summary: 'The role is not valid TOML.',
    consequence: 'Codex skips it. The usual cause is a backslash between double quotes.',
    ...texts(CODEX, role('', '"Match \\d+."'), role('', "'Match \\d+.'")),
  },
  'missing-name': {
    summary: 'There is no name.',
    consequence: 'The program skips the file; the file name does not stand in for it.',
    ...texts(CLAUDE, agent().replace('name: reviewer\n', '')),
  },
  'missing-description': {
    summary: 'There is no description.',
    consequence: 'The program skips the file.',
    ...texts(CLAUDE, agent().replace('description: Reviews code.\n', '')),
  },
  'missing-prompt': {
    summary: 'There is no prompt.',
    consequence: 'Codex and Gentle Shell skip the file.',
    ...texts(CODEX, role('', '""'), role()),
  },
  'invalid-name': {
    summary: 'The program does not accept this name.',
    consequence: 'It skips the file.',
    ...texts(GEMINI, agent('', { name: 'Code Reviewer' })),
  },
  'reserved-name': {
    summary: 'The name belongs to a built-in agent.',
    consequence: 'Gemini CLI keeps its own and drops this one.',
    ...texts(GEMINI, agent('', { name: 'generalist' })),
  },
  'rejected-key': {
    summary: 'The program does not accept this key.',
    consequence: 'In Gemini CLI and Codex, one unknown key rejects the whole file.',
    ...texts(GEMINI, agent('maxTurns: 5'), agent('max_turns: 5')),
  },
  'rejected-value': {
    summary: 'A value has the wrong type or form.',
    consequence: 'The program skips the file.',
    ...texts(GEMINI, agent('tools: read_file, glob'), agent('tools: [read_file, glob]')),
  },
  'rejected-tool': {
    summary: 'A tool name is not valid.',
    consequence: 'One bad name makes Gemini CLI skip the file.',
    ...texts(GEMINI, agent('tools: [Read]'), agent('tools: [read_file]')),
  },
  'foreign-format': {
    summary: "The file is in another provider's format.",
    consequence: 'The program skips it. `subport convert` writes one that loads.',
    wrong: { '.claude/agents/reviewer.toml': role() },
    right: { [CODEX]: role() },
  },
} satisfies Record<string, RuleDoc>;
