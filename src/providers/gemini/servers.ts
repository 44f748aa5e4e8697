import type { Agent, McpServer } from '../../model/agent.js';
import { mcp, type Tool } from '../../model/tool.js';
import { anyCovers, spannedBy } from '../../model/tool-search.js';
import { entriesOf, type Fields, omit, unique } from '../../model/values.js';
import { patternIndex } from '../shared/pattern-index.js';
import { joinServers, type ServerKeys, type SplitServers, splitServerMap } from '../shared/servers.js';
import type { LocalFields } from './schema.js';

const KEYS: ServerKeys = {
  command: 'command',
  args: 'args',
  env: 'env',
  cwd: 'cwd',
  url: 'url',
  transport: 'type',
  headers: 'headers',
  includeTools: 'include_tools',
  excludeTools: 'exclude_tools',
};

/** The filters of a server take whole names, so a wildcard in one matches no tool. */
export function isPattern(name: string): boolean {
  return name.includes('*');
}

export function readServers(servers: LocalFields['mcp_servers'] = {}): SplitServers {
  const entries = Object.entries(servers).map(([name, server]): [string, Fields] => {
    // Gemini CLI has no `enabled` here, and starts the server whatever it says.
    const settings = omit(server, ['enabled', 'http_url']);
    if (server.http_url !== undefined) Object.assign(settings, { url: server.http_url, type: 'http' });
    if (server.include_tools) settings.include_tools = includedTools(server.include_tools);
    return [name, settings];
  });
  return splitServerMap(entries, KEYS);
}

/** `name(anything)` includes the whole tool. */
function includedTools(entries: readonly string[]): string[] {
  return entries.map((entry) => entry.split('(', 1)[0] ?? entry).filter((name) => !isPattern(name));
}

/** Inline servers bypass `tools`, so denials have to move into the servers' own filters. */
export function writeServers({ mcpServers = [], access: { deny }, native }: Agent): Fields | undefined {
  const filtered = mcpServers
    .filter((server) => !anyCovers(deny, mcp(server.name)))
    .map((server) => withDenials(server, deny));
  const extras = entriesOf(native.gemini?.mcp_servers).filter(([name]) => !anyCovers(deny, mcp(name)));
  return joinServers(filtered, KEYS, Object.fromEntries(extras));
}

function withDenials(server: McpServer, deny: readonly Tool[]): McpServer {
  const denied = spannedBy(deny, mcp(server.name)).flatMap((tool) =>
    tool.kind === 'mcp' && tool.server === server.name ? tool.name : [],
  );
  const excluded = unique([...(server.excludeTools ?? []), ...denied]);
  const included = server.includeTools?.includes('*') ? undefined : server.includeTools;
  // A pattern cannot be excluded, so the tools that it may match are not included in the first place.
  const patterns = excluded.filter(isPattern);
  const mayMatch = patternIndex(patterns, String);
  const isKept = (name: string): boolean =>
    !mayMatch(name).some((pattern) => name.startsWith(pattern.split('*', 1)[0] ?? ''));
  const names = excluded.filter((name) => !isPattern(name));
  return {
    ...server,
    includeTools: patterns.length > 0 ? (included ?? []).filter(isKept) : included,
    excludeTools: names.length > 0 ? names : server.excludeTools && [],
  };
}
