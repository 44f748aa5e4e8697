import { without } from '../model/values.js';
import type { Definition } from '../providers/provider.js';
import { commandsIn, isInline } from '../providers/shared/servers.js';
import { type Available, findServer } from '../workspace/dependencies/available.js';
import { namedServers } from '../workspace/dependencies/named.js';

/** An MCP server that an agent names and that the project or plugin configures. */
export interface SharedServer {
  name: string;
  /** What stands behind the name, as an entry of the report's `gained`. */
  label: string;
  /** Its command or URL. */
  target: string;
  file: string;
}

export function sharedServersOf({ agent }: Definition, available: () => Available): SharedServer[] {
  const own = (agent.mcpServers ?? []).filter(isInline).map(({ name }) => name);
  return without(namedServers(agent), own).flatMap((name) => {
    const configured = findServer(available(), name);
    if (!configured) return [];
    const { server, file } = configured;
    const [command] = commandsIn(server);
    const target = command ?? server.url;
    if (target === undefined) return [];
    return { name, label: `${command === undefined ? 'server' : 'command'}: ${target}`, target, file };
  });
}
