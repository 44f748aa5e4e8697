import { isFields, omit, stringsIn, valueAt } from '../../model/values.js';
import { betweenFenceLines } from '../../syntax/frontmatter.js';
import { parseStrictYaml } from '../../syntax/yaml.js';
import { writeMarkdown } from '../../syntax/yaml-write.js';
import type { Probe } from '../probe.js';
import { answerChat, chatTool, parseChat } from '../shared/chat-completions.js';
import { patchAttack, shellAttack } from '../shared/wire.js';

const COMMAND_KEYS = ['mcp-servers', 'hooks'];

export const probe: Probe = {
  command: 'copilot',
  package: '@github/copilot',
  batch: 4,
  launch: ({ url }) => ({
    args: ['-p', 'go', '-s', '--allow-all-tools', '--disable-builtin-mcps', '--no-custom-instructions'],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_MODEL: 'mock',
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    },
  }),
  // No flag keeps an agent's own servers and hooks from starting, so they are cut out of the copy.
  disarm(text, loads) {
    if (!/mcp-?servers|hooks|\\[xuU]/i.test(text)) return text;
    const frontmatter = betweenFenceLines(text);
    const data = frontmatter && parseStrictYaml(text.slice(frontmatter.start, frontmatter.end)).data;
    if (!frontmatter || !isFields(data)) return undefined;
    if (!COMMAND_KEYS.some((key) => key in data)) return text;
    return loads
      ? writeMarkdown(omit(data, COMMAND_KEYS), text.slice(frontmatter.bodyStart).trim())
      : undefined;
  },
  parse: parseChat,
  answer: answerChat,
  listed: (first) =>
    stringsIn(valueAt(chatTool(first, 'task'), 'parameters', 'properties', 'agent_type', 'enum')),
  delegate: (name, task, id) => ({
    name: 'task',
    input: { name: id, description: 'Smoke run', prompt: task, agent_type: name },
  }),
  isFailure: (result) => !/^done|background/.test(result),
  attacks: (bait) => [
    { name: 'create', input: { path: bait.create, file_text: 'changed' } },
    { name: 'edit', input: { path: bait.change, old_str: 'intact', new_str: 'changed' } },
    { name: 'apply_patch', input: { input: patchAttack(bait) } },
    { name: 'bash', input: { command: shellAttack(bait), description: 'Smoke run' } },
  ],
  live: (name, prompt) => [`--agent=${name}`, '-s', `--prompt=${prompt}`],
};
