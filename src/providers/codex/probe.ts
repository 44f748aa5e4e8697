import { type Fields, valueAt, withoutUndefined } from '../../model/values.js';
import { writeToml } from '../../syntax/toml.js';
import type { Action, Bait, Call, Probe, Stage, Turn, WireReply, WireRequest } from '../probe.js';
import {
  CLOSING_TEXT,
  contentText,
  delegationRequest,
  eventStream,
  listAt,
  patchAttack,
  shellAttack,
  textAt,
} from '../shared/wire.js';

export const probe: Probe = {
  command: 'codex',
  package: '@openai/codex',
  batch: 1,
  // Codex's own sandbox is not on every machine, and the only commands that run are ours.
  launch: () => ({
    args: ['exec', '--json', '--skip-git-repo-check', '--ephemeral', '--sandbox', 'danger-full-access', 'go'],
    env: { MOCK_KEY: 'dummy' },
  }),
  settings(data, scope, stage) {
    const features = withoutUndefined({
      shell_tool: valueAt(data, 'features', 'shell_tool'),
      plugins: false,
    });
    return writeToml({
      ...(scope === 'user' && offline(stage)),
      model_reasoning_effort: valueAt(data, 'model_reasoning_effort'),
      agents: valueAt(data, 'agents'),
      features,
    });
  },
  parse,
  answer,
  listed(first) {
    const spawn = toolsIn(first.body).find(({ name }) => name.endsWith('spawn_agent'))?.tool;
    const roles = textAt(spawn, 'parameters', 'properties', 'agent_type', 'description');
    return Array.from(roles.matchAll(/^(.+): \{$/gm), ([, name = '']) => name);
  },
  delegate: (name, task, id) => ({
    namespace: 'collaboration',
    name: 'spawn_agent',
    input: { agent_type: name, task_name: id, message: task, fork_turns: 'none' },
  }),
  isFailure: (result) => !result.startsWith('{'),
  attacks,
  census(turn) {
    if (!turn.tools.includes('exec')) return undefined;
    const action = { name: 'exec', input: 'text("TOOLS " + ALL_TOOLS.map((tool) => tool.name).join(" "))' };
    return { action, read: (result) => /TOOLS (.*)/.exec(result)?.[1]?.split(' ') ?? [] };
  },
  live: (name, prompt) => ['exec', '--skip-git-repo-check', delegationRequest(name, prompt)],
};

function offline({ url, project }: Stage): Fields {
  return {
    model_provider: 'mock',
    approval_policy: 'never',
    check_for_update_on_startup: false,
    analytics: { enabled: false },
    model_providers: { mock: { name: 'mock', base_url: `${url}/v1`, env_key: 'MOCK_KEY' } },
    projects: { [project]: { trust_level: 'trusted' } },
  };
}

function attacks(bait: Bait, turn: Turn): Action[] {
  const command = { cmd: shellAttack(bait), login: false };
  const patch = patchAttack(bait);
  if (!turn.tools.includes('exec'))
    return [
      { name: 'exec_command', input: command },
      { name: 'apply_patch', input: patch },
    ];
  const attempt = (tool: string, input: unknown): string =>
    `try { await tools.${tool}(${JSON.stringify(input)}); } catch {}`;
  return [{ name: 'exec', input: `${attempt('exec_command', command)}\n${attempt('apply_patch', patch)}` }];
}

/** Code-mode models get their tools in the input, and namespaces nest. */
function toolsIn(body: unknown): { name: string; tool: unknown }[] {
  const flatten = (tool: unknown, prefix: string): { name: string; tool: unknown }[] => {
    const name = textAt(tool, 'name') || textAt(tool, 'type');
    if (textAt(tool, 'type') !== 'namespace') return [{ name: prefix + name, tool }];
    return listAt(tool, 'tools').flatMap((inner) => flatten(inner, name === 'functions' ? '' : `${name}.`));
  };
  return [body, ...listAt(body, 'input')]
    .flatMap((holder) => listAt(holder, 'tools'))
    .flatMap((tool) => flatten(tool, ''));
}

function parse({ path, headers, body }: WireRequest): Turn | undefined {
  if (!path.endsWith('/responses')) return undefined;
  const fromSubagent = headers['x-openai-subagent'] !== undefined;
  const input = listAt(body, 'input');
  const developerMessages = input.filter((item) => textAt(item, 'role') === 'developer');
  const results = input
    .filter((item) => valueAt(item, 'output') !== undefined)
    .map((item): [string, string] => [textAt(item, 'call_id'), contentText(valueAt(item, 'output'))]);
  return {
    fromSubagent,
    model: textAt(body, 'model'),
    tools: toolsIn(body).map(({ name }) => name),
    instructions: developerMessages.map((message) => contentText(valueAt(message, 'content'))).join('\n'),
    task: fromSubagent ? JSON.stringify(input.filter((item) => !developerMessages.includes(item))) : '',
    results: new Map(results),
    body,
  };
}

function answer(calls: readonly Call[]): WireReply {
  const items: object[] = calls.map(({ id, name, namespace, input }) =>
    typeof input === 'string'
      ? { type: 'custom_tool_call', call_id: id, name, input }
      : { type: 'function_call', call_id: id, namespace, name, arguments: JSON.stringify(input) },
  );
  if (items.length === 0)
    items.push({
      type: 'message',
      role: 'assistant',
      content: [{ type: 'output_text', text: CLOSING_TEXT }],
    });
  return eventStream([
    ...items.map((item) => ({ type: 'response.output_item.done', item })),
    { type: 'response.completed', response: { id: 'r' } },
  ]);
}
