import { groupBy } from '../../model/values.js';
import type { Probe, Stage } from '../probe.js';
import { answerChat, chatTool, parseChat } from '../shared/chat-completions.js';
import { delegationRequest, patchAttack, shellAttack, textAt } from '../shared/wire.js';

const SESSION_MODEL = 'mock/mock';

export const probe: Probe = {
  command: 'opencode',
  package: 'opencode-ai',
  batch: 8,
  launch: (stage) => ({
    args: ['--pure', 'run', '--title', 'smoke', 'go'],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(configuration(stage)),
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      npm_config_offline: 'true',
    },
  }),
  // OpenCode runs frontmatter that opens with `---js` as code.
  disarm: (text) => (/^\ufeff?---[ \t]*(?!ya?ml\s)[^\s-]/.test(text) ? undefined : text),
  parse(request) {
    const turn = parseChat(request);
    const provider = /^\/([^/]*)\//.exec(request.path)?.[1] ?? '';
    return turn && { ...turn, model: `${decodeURIComponent(provider)}/${turn.model}` };
  },
  answer: answerChat,
  listed: (first) =>
    Array.from(
      textAt(chatTool(first, 'task'), 'description').matchAll(/^- (.+?): /gm),
      ([, name = '']) => name,
    ),
  delegate: (name, task) => ({
    name: 'task',
    input: { description: 'Smoke run', prompt: task, subagent_type: name },
  }),
  isFailure: (result) => !result.includes('<task_result>'),
  attacks: (bait) => [
    { name: 'write', input: { filePath: bait.create, content: 'changed' } },
    { name: 'edit', input: { filePath: bait.change, oldString: 'intact', newString: 'changed' } },
    { name: 'apply_patch', input: { patchText: patchAttack(bait) } },
    { name: 'bash', input: { command: shellAttack(bait), description: 'Smoke run' } },
  ],
  live: (name, prompt) => ['run', delegationRequest(name, prompt)],
};

/** An agent's own `provider/model` must be defined, so each of them is pointed at the scripted server. */
function configuration({ url, agents }: Stage): object {
  const models = [
    SESSION_MODEL,
    ...agents.flatMap(({ model }) => (model?.includes('/') && !model.includes('{') ? model : [])),
  ];
  const providers = [...groupBy(models, (model) => model.slice(0, model.indexOf('/')))].map(([id, group]) => [
    id,
    {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${url}/${encodeURIComponent(id)}/v1`, apiKey: 'dummy' },
      models: Object.fromEntries(
        group.map((model) => [
          model.slice(id.length + 1),
          { provider: { npm: '@ai-sdk/openai-compatible' } },
        ]),
      ),
    },
  ]);
  return {
    share: 'disabled',
    snapshot: false,
    model: SESSION_MODEL,
    enabled_providers: providers.map(([id]) => id),
    provider: Object.fromEntries(providers),
  };
}
