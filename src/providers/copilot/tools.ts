import { mcp, native, neutral, type Tool, type ToolId } from '../../model/tool.js';
import { unique } from '../../model/values.js';
import type { Vocabulary } from '../provider.js';
import { vocabulary } from '../shared/vocabulary.js';

/** VS Code writes one tool of a set as `edit/editFiles`, which is no MCP tool. */
export const VS_CODE_TOOL = /^(?:read|search|edit|execute|agent|web|vscode)\/[\w*]+$/;

export const TOOL_NAMES = ['read', 'search', 'edit', 'execute', 'agent', 'web', 'todo'];

const EDIT: ToolId[] = ['write', 'edit'];
const WEB: ToolId[] = ['web-fetch', 'web-search'];

/** VS Code's own names. The CLI grants them too, whatever set stands before the slash. */
const VS_CODE_NAMES = new Map<string, ToolId[]>([
  ['readfile', ['read']],
  ['codebase', ['glob', 'grep']],
  ['textsearch', ['grep']],
  ['filesearch', ['glob']],
  ['editfiles', ['edit']],
  ['createfile', ['write']],
  ['createdirectory', ['write']],
  ['runcommands', ['shell']],
  ['runinterminal', ['shell']],
  ['runsubagent', ['delegate']],
  ['fetch', ['web-fetch']],
  ['todos', ['todo']],
]);

const common = vocabulary({
  provider: 'copilot',
  anyCase: true,
  names: {
    read: 'read',
    glob: 'glob',
    grep: 'grep',
    write: 'edit',
    edit: 'edit',
    shell: 'execute',
    'web-fetch': 'web',
    'web-search': 'web',
    delegate: 'agent',
    todo: 'todo',
    skill: 'skill',
  },
  aliases: {
    view: ['read'],
    notebookread: ['read'],
    create: ['write'],
    notebookedit: EDIT,
    'custom-agent': ['delegate'],
    update_todo: ['todo'],
    search: ['glob', 'grep'],
    write: EDIT,
    multiedit: EDIT,
    shell: ['shell'],
    bash: ['shell'],
    webfetch: WEB,
    websearch: WEB,
    task: ['delegate'],
    todowrite: ['todo'],
  },
  mcpName: ({ server, name }) => (server === '*' ? undefined : `${server}/${name}`),
  parseMcp(name) {
    const [, server, tool] = VS_CODE_TOOL.test(name) ? [] : (/^([\w.-]+)\/([\w.-]+|\*)$/.exec(name) ?? []);
    return server === undefined ? undefined : mcp(server, tool);
  },
});

export const tools: Vocabulary = {
  nameOf: common.nameOf,
  meaningOf: (name) =>
    VS_CODE_NAMES.get(name.slice(name.indexOf('/') + 1).toLowerCase())?.map((id) => neutral(id)) ??
    common.meaningOf(name),
};

export function toolsNamed(name: string): Tool[] {
  const meaning = tools.meaningOf(name);
  return meaning.length > 0 ? meaning : [native('copilot', name)];
}

const SENT: Partial<Record<ToolId, string[]>> = {
  read: ['view'],
  grep: ['grep'],
  glob: ['glob'],
  write: ['create'],
  edit: ['edit'],
  shell: ['bash', 'read_bash', 'stop_bash', 'list_bash'],
  delegate: ['task', 'read_agent', 'list_agents', 'write_agent'],
  todo: ['update_todo'],
  skill: ['skill'],
};
const SENT_TO_GPT: typeof SENT = { ...SENT, grep: ['rg'], write: ['apply_patch'], edit: ['apply_patch'] };

/** Offline there are no web tools. */
export function offeredTools(allow: readonly Tool[], model = ''): string[] {
  const sent = /^gpt-[5-9]/i.test(model) ? SENT_TO_GPT : SENT;
  return unique(allow.flatMap((tool) => (tool.kind === 'neutral' && sent[tool.id]) || []));
}
