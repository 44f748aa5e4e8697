import { type Access, heldTools, holds } from './access.js';
import type { Restriction } from './restriction.js';
import { mcp, parseTools, type Tool, uniqueTools } from './tool.js';
import { type Fields, groupBy } from './values.js';

export const TIERS = ['fast', 'balanced', 'best'] as const;
export type Tier = (typeof TIERS)[number];

export const EFFORTS = ['minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;
export type Effort = (typeof EFFORTS)[number];

/** With neither `command` nor `url`, it refers to a server that is configured elsewhere. */
export interface McpServer {
  name: string;
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
  url?: string;
  transport?: 'http' | 'sse';
  headers?: Record<string, string>;
  includeTools?: string[];
  excludeTools?: string[];
}

/** What an author declared, in no provider's terms. Every reader produces it and every writer consumes it. */
export interface Agent {
  name: string;
  description: string;
  prompt: string;
  access: Access;
  /**
   * Restrictions that do not come from the `native` fields, such as from settings. `Provider.restrictions` finds the
   * rest.
   */
  restrictions?: Restriction[];
  tier?: Tier;
  effort?: Effort;
  maxTurns?: number;
  mcpServers?: McpServer[];
  /** Runs on a server that only the `origin` provider can reach. */
  remote?: boolean;
  /** The provider that the agent was written for. */
  origin?: string;
  /** Fields in each provider's own terms. They win over what that provider's writer derives. */
  native: Record<string, Fields>;
}

/** An agent's own servers add their tools whatever its allow list says. */
export function withServers(access: Access, servers: readonly McpServer[] = []): Access {
  if (servers.length === 0) return access;
  const toolsOf = (server: McpServer, names: readonly string[]): Tool[] =>
    names.map((name) => mcp(server.name, name));
  const added = servers.flatMap((server) => toolsOf(server, server.includeTools ?? ['*']));
  return {
    allow: access.allow === 'all' ? 'all' : [...access.allow, ...added],
    deny: [...access.deny, ...servers.flatMap((server) => toolsOf(server, server.excludeTools ?? []))],
  };
}

/** For a program that applies the allow list to the agent's own servers too: copies that filter into `includeTools`. */
export function filterServers(servers: readonly McpServer[], access: Access): McpServer[] {
  const listed = groupBy(
    heldTools(access).filter((tool) => tool.kind === 'mcp'),
    ({ server }) => server,
  );
  return servers.map((server) => {
    if (holds(access, mcp(server.name))) return server;
    const names = server.includeTools ?? listed.get(server.name)?.map((tool) => tool.name) ?? [];
    return { ...server, includeTools: names.filter((name) => holds(access, mcp(server.name, name))) };
  });
}

export function declaredAccess(agent: Agent): Access {
  return withServers(agent.access, agent.mcpServers);
}

/** Moves each restriction that can be expressed as denied tools into the agent's deny list. */
export function withDenialsAsAccess(agent: Agent): Agent {
  const { access, restrictions = [] } = agent;
  const denied = parseTools(restrictions.flatMap(({ denies = [] }) => denies));
  if (denied.length === 0) return agent;
  return {
    ...agent,
    access: { ...access, deny: uniqueTools([...access.deny, ...denied]) },
    restrictions: restrictions.filter(({ denies }) => !denies),
  };
}

export function isEffort(value: unknown): value is Effort {
  return EFFORTS.includes(value as Effort);
}
