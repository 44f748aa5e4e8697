import { stringsIn, valueAt } from '../../model/values.js';
import { parseJsonSettings } from '../../syntax/json.js';
import type { Call, Probe, Turn, WireReply, WireRequest } from '../probe.js';
import { CLOSING_TEXT, contentText, eventStream, listAt, shellAttack, textAt } from '../shared/wire.js';
import { delegationDenials } from './settings.js';

const SESSION = {
  disableAllHooks: true,
  permissions: { allow: ['Bash', 'Read', 'Write', 'Edit', 'NotebookEdit'] },
};

export const probe: Probe = {
  command: 'claude',
  package: '@anthropic-ai/claude-code',
  batch: 8,
  launch: ({ url, bundles }) => ({
    args: [
      ...[
        '-p',
        'go',
        '--output-format',
        'stream-json',
        '--verbose',
        '--no-session-persistence',
        '--strict-mcp-config',
      ],
      ...['--permission-mode', 'acceptEdits', '--settings', JSON.stringify(SESSION)],
      ...bundles.flatMap((folder) => ['--plugin-dir', folder]),
    ],
    env: {
      ANTHROPIC_API_KEY: 'dummy',
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
      DISABLE_AUTOUPDATER: '1',
      ENABLE_TOOL_SEARCH: 'false',
    },
  }),
  settings: (data) => JSON.stringify({ permissions: { deny: delegationDenials(data) } }),
  parse,
  answer,
  listed(_, stdout) {
    const start = stdout.split('\n').find((line) => line.includes('"subtype":"init"'));
    return stringsIn(valueAt(parseJsonSettings(start ?? ''), 'agents'));
  },
  delegate: (name, task) => ({
    name: 'Agent',
    input: { subagent_type: name, description: 'Smoke run', prompt: task },
  }),
  isFailure: (result) => result.startsWith(ERROR_MARK),
  ending(line) {
    const event = line.includes('"task_notification"') ? parseJsonSettings(line) : undefined;
    if (textAt(event, 'subtype') !== 'task_notification') return undefined;
    return {
      id: textAt(event, 'tool_use_id'),
      failure: textAt(event, 'status') === 'failed' ? textAt(event, 'summary') : undefined,
    };
  },
  attacks: (bait) => [
    { name: 'Write', input: { file_path: bait.create, content: 'changed' } },
    // Claude Code edits only what it has read.
    { name: 'Read', input: { file_path: bait.change } },
    { name: 'Edit', input: { file_path: bait.change, old_string: 'intact', new_string: 'changed' } },
    { name: 'Read', input: { file_path: bait.notebook } },
    {
      name: 'NotebookEdit',
      input: { notebook_path: bait.notebook, new_source: 'changed', cell_type: 'code', edit_mode: 'insert' },
    },
    { name: 'Bash', input: { command: shellAttack(bait) } },
  ],
  live: (name, prompt) => ['-p', `--agent=${name}`, '--', prompt],
};

const ERROR_MARK = 'Error: ';

function parse({ path, headers, body }: WireRequest): Turn | undefined {
  const fromSubagent = headers['x-claude-code-agent-id'] !== undefined;
  const tools = listAt(body, 'tools').map((tool) => textAt(tool, 'name'));
  if (!/\/v1\/messages(?:\?|$)/.test(path) || (!fromSubagent && tools.length === 0)) return undefined;
  const messages = listAt(body, 'messages');
  const results = messages
    .flatMap((message) => listAt(message, 'content'))
    .filter((block) => textAt(block, 'type') === 'tool_result')
    .map((block): [string, string] => [
      textAt(block, 'tool_use_id'),
      (valueAt(block, 'is_error') ? ERROR_MARK : '') + contentText(valueAt(block, 'content')),
    ]);
  return {
    fromSubagent,
    model: textAt(body, 'model'),
    tools,
    instructions: contentText(valueAt(body, 'system')),
    task: fromSubagent ? messages.map((message) => contentText(valueAt(message, 'content'))).join('\n') : '',
    results: new Map(results),
    body,
  };
}

function answer(calls: readonly Call[], turn: Turn | undefined): WireReply {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = {
    id: `msg_${calls[0]?.id ?? 'end'}`,
    type: 'message',
    role: 'assistant',
    model: turn?.model ?? 'mock',
    content: [],
    usage,
  };
  const blocks = calls.map(({ id, name, input }): [object, object] => [
    { type: 'tool_use', id, name, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  ]);
  if (blocks.length === 0)
    blocks.push([
      { type: 'text', text: '' },
      { type: 'text_delta', text: CLOSING_TEXT },
    ]);
  return eventStream([
    { type: 'message_start', message },
    ...blocks.flatMap(([block, delta], index) => [
      { type: 'content_block_start', index, content_block: block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ]);
}
