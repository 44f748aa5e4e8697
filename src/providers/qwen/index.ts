import { join } from 'node:path';
import { byCodeUnit } from '../../model/values.js';
import { dependencyLocations } from '../dependencies.js';
import type { Host } from '../layout.js';
import type { Provider } from '../provider.js';
import { scoreFormatHints } from '../shared/format-hints.js';
import { slug } from '../shared/spelling.js';
import { dependencies } from './dependencies.js';
import { probe } from './probe.js';
import { read } from './read.js';
import { restrictions } from './restrictions.js';
import { isValidName, MAX_NAME_LENGTH, RESERVED_NAMES, schema } from './schema.js';
import { qwenHome, settings } from './settings.js';
import { TOOL_SET, tools } from './tools.js';
import { write } from './write.js';

const extensionsFolder = (host: Host): string => join(qwenHome(host), 'extensions');

export const qwen: Provider = {
  id: 'qwen',
  title: 'Qwen Code',
  basis: 'Observed in 0.24.4',
  format: {
    syntax: 'frontmatter',
    agentKeys: ['tools', 'disallowedTools', 'model', 'approvalMode'],
    hooksKey: 'hooks',
    serversKey: 'mcpServers',
    approvalKeys: ['approvalMode', 'permissionMode'],
  },
  layout: {
    folders: [
      { scope: 'project', path: '.qwen/agents', primary: true },
      { scope: 'user', path: (host) => join(qwenHome(host), 'agents'), primary: true },
    ],
    extension: '.md',
    subfolders: false,
    linkedFile: 'loads',
    locations: dependencyLocations(dependencies),
    precedence: byCodeUnit,
    instructionsFile: 'QWEN.md',
  },
  schema,
  tools,
  models: { owns: /^qwen\d/ },
  // Most of its tools are spelt as in Gemini CLI, and most of its keys as in Claude Code, so its own hints count double.
  recognise: (sample) =>
    2 *
    scoreFormatHints(sample, {
      tools:
        /\b(?:ReadFile|WriteFile|notebook_edit|zoom_image)\b|^(?=[\s\S]*\b(?:read|write)_file\b)[\s\S]*(?<![\w/-])edit\b(?!\/)/,
      disallowedTools: /\b(?:write_file|run_shell_command)\b/,
      model: /^qwen\d/,
      approvalMode: true,
      runConfig: true,
      modelConfig: true,
    }),
  recogniseShared: (sample) =>
    scoreFormatHints(sample, { disallowedTools: true, maxTurns: true, permissionMode: true, color: true }),
  read,
  write,
  restrictions,
  nativeKeys: { maxTurns: ['maxTurns'] },
  adaptName,
  settings,
  plugins: {
    format: { syntax: 'json' },
    manifests: [{ path: 'qwen-extension.json' }],
    folder: 'agents',
    agentPaths: () => ['agents'],
    installed: ({ host, namesIn }) =>
      namesIn(extensionsFolder(host)).map((name) => ({
        root: join(extensionsFolder(host), name),
        scope: 'user',
      })),
    dropIn: extensionsFolder,
  },
  dependencies,
  suggestions: () => ({
    toolLists: ['tools', 'disallowedTools'],
    tools: TOOL_SET.offered,
    models: ['inherit', 'fast'],
  }),
  probe,
};

function adaptName(name: string): string {
  const valid = isValidName(name)
    ? name
    : slug(name)
        .slice(0, MAX_NAME_LENGTH)
        .replace(/^[-_]+|[-_]+$/g, '');
  return valid.length === 1 || RESERVED_NAMES.includes(valid.toLowerCase()) ? `${valid}-custom` : valid;
}
