import { type Access, heldTools } from '../../model/access.js';
import type { Agent } from '../../model/agent.js';
import type { ToolId } from '../../model/tool.js';
import { memoisedByIdentity, stringsIn, unique, valueAt } from '../../model/values.js';
import { findProvider } from '../../providers/registry.js';
import { hasWildcard } from '../../providers/shared/wildcard.js';

// What an agent names in its fields.

/** The names that a list of tools holds, less those with a wildcard. */
const namedInTools = memoisedByIdentity(
  (access: Access): Record<'skills' | 'delegates' | 'servers', readonly string[]> => {
    const tools = heldTools(access);
    const scopesOf = (id: ToolId): string[] =>
      tools.flatMap((tool) => (tool.kind === 'neutral' && tool.id === id && tool.scope) || []);
    const servers = tools.flatMap((tool) => (tool.kind === 'mcp' ? tool.server : []));
    const exact = (names: string[]): string[] => unique(names).filter((name) => !hasWildcard(name));
    return {
      skills: exact(scopesOf('skill')),
      delegates: exact(scopesOf('delegate')),
      servers: exact(servers),
    };
  },
);

/** Most agents name nothing, and this tells quickly. */
export function mayNameDependencies({ access, mcpServers, native }: Agent): boolean {
  const { skills, delegates, servers } = namedInTools(access);
  if (skills.length + delegates.length + servers.length > 0 || mcpServers) return true;
  for (const id in native) {
    const provider = findProvider(id);
    const keys = [provider?.dependencies?.skills?.preloadKey, provider?.format.hooksKey];
    if (keys.some((key) => key !== undefined && native[id]?.[key] !== undefined)) return true;
  }
  return false;
}

export function preloadedSkills({ native }: Agent): string[] {
  const lists = Object.entries(native).flatMap(([id, fields]) => {
    const key = findProvider(id)?.dependencies?.skills?.preloadKey;
    return key === undefined ? [] : stringsIn([valueAt(fields, key)].flat());
  });
  return unique(lists.flatMap((list) => list.split(/[\s,]+/)).filter((name) => name !== ''));
}

export function namedSkills(agent: Agent): string[] {
  return unique([...preloadedSkills(agent), ...namedInTools(agent.access).skills]);
}

export function namedDelegates({ access }: Agent): readonly string[] {
  return namedInTools(access).delegates;
}

/** The servers that it defines, refers to, or lists a tool of. */
export function namedServers({ access, mcpServers = [] }: Agent): string[] {
  const own = mcpServers.map(({ name }) => name);
  const listed = namedInTools(access).servers;
  const labels = new Set(own.map(serverLabel));
  return unique([...own, ...listed.filter((server) => !labels.has(serverLabel(server)))]);
}

/** Programs replace the punctuation in a server's name when they name its tools. */
export function serverLabel(name: string): string {
  return name.replace(/[^A-Za-z\d]/g, '_');
}
