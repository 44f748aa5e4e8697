import type { Agent, McpServer } from '../../model/agent.js';
import { mcp } from '../../model/tool.js';
import { anyCovers, spannedBy } from '../../model/tool-search.js';
import { type Fields, omit, unique } from '../../model/values.js';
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

export function readServers(servers: LocalFields['mcp_servers'] = {}): SplitServers {
  const entries = Object.entries(servers).map(([name, server]): [string, Fields] => [
    name,
    server.http_url === undefined
      ? server
      : { ...omit(server, ['http_url']), url: server.http_url, type: 'http' },
  ]);
  return splitServerMap(entries, KEYS);
}

/** Inline servers bypass `tools`, so denials have to move into the servers' own filters. */
export function writeServers({ mcpServers = [], access: { deny }, native }: Agent): Fields | undefined {
  const filtered = mcpServers
    .filter((server) => !anyCovers(deny, mcp(server.name)))
    .map((server): McpServer => {
      const denied = spannedBy(deny, mcp(server.name)).flatMap((tool) =>
        tool.kind === 'mcp' && tool.server === server.name ? tool.name : [],
      );
      return denied.length === 0
        ? server
        : { ...server, excludeTools: unique([...(server.excludeTools ?? []), ...denied]) };
    });
  return joinServers(filtered, KEYS, native.gemini?.mcp_servers);
}
