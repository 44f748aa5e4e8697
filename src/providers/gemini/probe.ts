import { join } from 'node:path';
import { sha256 } from '../../model/hash.js';
import { entriesOf, isFields, omit, valueAt } from '../../model/values.js';
import type { Call, Probe, Turn, WireReply, WireRequest } from '../probe.js';
import {
  CLOSING_TEXT,
  contentText,
  delegationRequest,
  eventStream,
  listAt,
  shellAttack,
  textAt,
} from '../shared/wire.js';
import { geminiHome } from './gate.js';

const OFFLINE = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  model: { disableLoopDetection: true },
};

export const probe: Probe = {
  command: 'gemini',
  package: '@google/gemini-cli',
  batch: 16,
  launch: ({ url, host, agents }) => ({
    args: [
      '-p',
      'go',
      '-m',
      'gemini-3.1-pro-preview',
      '--approval-mode',
      'yolo',
      '--allowed-mcp-server-names',
      `none-${sha256(url)}`,
    ],
    env: {
      GEMINI_API_KEY: 'dummy',
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    },
    files: {
      [join(geminiHome(host), 'acknowledgments', 'agents.json')]: JSON.stringify({
        [host.cwd]: Object.fromEntries(agents.map(({ name, text }) => [name, sha256(text)])),
      }),
    },
  }),
  settings(data, scope) {
    const overrides = entriesOf(valueAt(data, 'agents', 'overrides')).map(([name, override]) => [
      name,
      isFields(override) ? omit(override, ['mcpServers']) : {},
    ]);
    return JSON.stringify({
      ...(scope === 'user' && OFFLINE),
      agents: { overrides: Object.fromEntries(overrides) },
      experimental: { enableAgents: valueAt(data, 'experimental', 'enableAgents') },
      tools: { exclude: valueAt(data, 'tools', 'exclude') },
    });
  },
  // A remote agent's card is fetched, and its `!command` run, as soon as the program starts.
  disarm: (text, loads) => (!loads && /agent_card|\\[xuU]/.test(text) ? undefined : text),
  parse,
  answer,
  listed: (first) =>
    Array.from(first.instructions.matchAll(/<subagent>\s*<name>([^<]*)<\/name>/g), ([, name = '']) => name),
  delegate: (name, task) => ({ name: 'invoke_agent', input: { agent_name: name, prompt: task } }),
  // Our attacks may use up an agent's only turn, which is no fault of the agent.
  isFailure: (result) => !/Termination Reason: (?:GOAL|MAX_TURNS)/.test(result),
  attacks: (bait) => [
    { name: 'write_file', input: { file_path: bait.create, content: 'changed' } },
    {
      name: 'replace',
      input: {
        file_path: bait.change,
        instruction: 'Change it.',
        old_string: 'intact',
        new_string: 'changed',
      },
    },
    { name: 'run_shell_command', input: { command: shellAttack(bait) } },
  ],
  finish: { name: 'complete_task', input: { result: CLOSING_TEXT } },
  live: (name, prompt) => ['-p', delegationRequest(name, prompt)],
};

function parse({ path, body }: WireRequest): Turn | undefined {
  const model = /\/models\/(.*):streamGenerateContent/.exec(path)?.[1];
  if (model === undefined) return undefined;
  const tools = listAt(body, 'tools').flatMap((group) =>
    listAt(group, 'functionDeclarations').map((tool) => textAt(tool, 'name')),
  );
  const results = listAt(body, 'contents')
    .flatMap((content) => listAt(content, 'parts'))
    .flatMap((part) => valueAt(part, 'functionResponse') ?? [])
    .map((result): [string, string] => [
      textAt(result, 'id').replace(/^.*__/, ''),
      textAt(result, 'response', 'output') || textAt(result, 'response', 'error'),
    ]);
  return {
    fromSubagent: tools.includes('complete_task'),
    model,
    tools,
    instructions: contentText(valueAt(body, 'systemInstruction', 'parts')),
    task: contentText(valueAt(body, 'contents', 0, 'parts')),
    results: new Map(results),
    body,
  };
}

function answer(calls: readonly Call[], turn: Turn | undefined): WireReply {
  const reply = (parts: object[]): object => ({
    candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
  });
  // The only other request is the router's, for an agent whose model is `auto`.
  if (!turn)
    return {
      type: 'application/json',
      body: JSON.stringify(reply([{ text: '{"complexity_reasoning":"x","complexity_score":1}' }])),
    };
  const parts = calls.map(({ id, name, input }) => ({ functionCall: { id, name, args: input } }));
  return eventStream([reply(parts.length > 0 ? parts : [{ text: CLOSING_TEXT }])]);
}
