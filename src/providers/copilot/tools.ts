import { type Access, holds } from '../../model/access.js';
import { mcp, neutral, type ToolId } from '../../model/tool.js';
import { vocabulary } from '../shared/vocabulary.js';

/** VS Code writes one tool of a set as `edit/editFiles`, which is no MCP tool. */
export const VS_CODE_TOOL = /^(?:read|search|edit|execute|agent|web|vscode)\/\w+$/;

export const TOOL_NAMES = ['read', 'search', 'edit', 'execute', 'agent', 'web', 'todo'];

const EDIT: ToolId[] = ['write', 'edit'];
const WEB: ToolId[] = ['web-fetch', 'web-search'];

export const tools = vocabulary({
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
  },
  aliases: {
    view: ['read'],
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

const SENT: [ToolId, string[]][] = [
  ['read', ['view']],
  ['grep', ['grep']],
  ['glob', ['glob']],
  ['edit', ['create', 'edit']],
  ['shell', ['bash', 'read_bash', 'stop_bash', 'list_bash']],
  ['delegate', ['task', 'read_agent', 'list_agents', 'write_agent']],
  ['todo', ['update_todo']],
];

/** Undefined for an agent that inherits, since that set follows the session. Offline there are no web tools. */
export function offeredTools(access: Access): string[] | undefined {
  return access.allow === 'all'
    ? undefined
    : SENT.flatMap(([id, names]) => (holds(access, neutral(id)) ? names : []));
}
