import { join } from 'node:path';
import type { Problem } from '../../model/rule.js';
import { byCodeUnit } from '../../model/values.js';
import { dependencyLocations } from '../dependencies.js';
import type { Provider } from '../provider.js';
import { ignoredFolder, ignoredPrefix } from '../rules/ignored-file.js';
import { scoreFormatHints } from '../shared/format-hints.js';
import { avoidingBuiltIns, slug } from '../shared/spelling.js';
import { dependencies } from './dependencies.js';
import { privileges } from './privileges.js';
import { probe } from './probe.js';
import { BUILT_IN_AGENTS, read } from './read.js';
import { restrictions } from './restrictions.js';
import { schema } from './schema.js';
import { kimiHome, settings } from './settings.js';
import { TOOL_SET, tools } from './tools.js';
import { write } from './write.js';

export const kimi: Provider = {
  id: 'kimi',
  title: 'Kimi Code',
  basis: 'Observed in 2.1.0',
  format: { syntax: 'frontmatter', agentKeys: ['tools', 'disallowedTools', 'whenToUse', 'subagents'] },
  layout: {
    folders: [
      { scope: 'project', path: '.kimi-code/agents', primary: true },
      { scope: 'project', path: '.agents/agents', borrowed: true },
      { scope: 'user', path: (host) => join(kimiHome(host), 'agents'), primary: true },
      { scope: 'user', path: ({ home }) => join(home, '.agents', 'agents') },
    ],
    search: { in: 'git-root' },
    markers: ['.kimi-code'],
    extension: '.md',
    subfolders: true,
    ignores,
    linkedFile: 'loads',
    locations: dependencyLocations(dependencies),
    // It walks each folder in order, so a subfolder `a` comes before `a.md`.
    precedence: (a, b) => byCodeUnit(a.replaceAll('/', '\0'), b.replaceAll('/', '\0')),
  },
  schema,
  tools,
  models: {},
  recognise: (sample) =>
    scoreFormatHints(sample, {
      tools: /\b(?:FetchURL|ReadMediaFile|AgentSwarm)\b/,
      subagents: true,
      override: true,
    }) *
      2 +
    scoreFormatHints(sample, { whenToUse: true }),
  recogniseShared: (sample) =>
    scoreFormatHints(sample, {
      tools: /\b(?:Read|Write|Edit|Bash|Glob|Grep|Agent)\b|mcp__/,
      disallowedTools: true,
    }),
  read,
  write,
  restrictions,
  privileges,
  adaptName: (name) => avoidingBuiltIns(slug(name).split(/[-_]+/).filter(Boolean).join('-'), BUILT_IN_AGENTS),
  settings,
  dependencies,
  suggestions: () => ({ toolLists: ['tools', 'disallowedTools'], tools: TOOL_SET.offered }),
  probe,
};

function ignores(relative: string): Problem | undefined {
  const parts = relative.split('/');
  const folder = parts.slice(0, -1).find((part) => part.startsWith('.') || part === 'node_modules');
  if (folder !== undefined) return ignoredFolder({ folder });
  return parts.at(-1)?.startsWith('.') ? ignoredPrefix({ prefix: '.' }) : undefined;
}
