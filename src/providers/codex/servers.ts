import type { Agent } from '../../model/agent.js';
import { entriesOf, type Fields } from '../../model/values.js';
import { joinServers, type ServerKeys, type SplitServers, splitServerMap } from '../shared/servers.js';

const KEYS: ServerKeys = {
  command: 'command',
  args: 'args',
  env: 'env',
  cwd: 'cwd',
  url: 'url',
  headers: 'http_headers',
  includeTools: 'enabled_tools',
  excludeTools: 'disabled_tools',
};

export function readServers(servers: unknown): SplitServers {
  return splitServerMap(entriesOf(servers), KEYS);
}

/** Codex never starts a role's servers, so they are written only where a Codex author put them. */
export function writeServers({ origin, mcpServers = [], native }: Agent): Fields | undefined {
  if (mcpServers.length === 0 && !native.codex) return undefined;
  return joinServers(origin === 'codex' ? mcpServers : [], KEYS, native.codex?.mcp_servers);
}
