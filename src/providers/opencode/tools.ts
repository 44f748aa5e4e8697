import { mcp } from '../../model/tool.js';
import { vocabulary } from '../shared/vocabulary.js';

export const PATTERNLESS_KEYS = ['todowrite', 'question', 'webfetch', 'websearch', 'doom_loop'];
export const PERMISSION_KEYS = [
  ...PATTERNLESS_KEYS,
  'read',
  'edit',
  'glob',
  'grep',
  'list',
  'bash',
  'task',
  'skill',
  'lsp',
  'external_directory',
];

export const tools = vocabulary({
  provider: 'opencode',
  names: {
    read: 'read',
    list: 'list',
    glob: 'glob',
    grep: 'grep',
    write: 'edit',
    edit: 'edit',
    shell: 'bash',
    'web-fetch': 'webfetch',
    'web-search': 'websearch',
    delegate: 'task',
    skill: 'skill',
    todo: 'todowrite',
    ask: 'question',
  },
  mcpName: ({ server, name }) => (server === '*' ? undefined : `${server}_${name}`),
  parseMcp(name) {
    const [, server, tool] = /^([\w-]+)_(\*)$/.exec(name) ?? /^([A-Za-z\d-]+)_([\w-]+)$/.exec(name) ?? [];
    return server === undefined || PERMISSION_KEYS.includes(name) ? undefined : mcp(server, tool);
  },
});
