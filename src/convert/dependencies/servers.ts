import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { holds } from '../../model/access.js';
import { type Agent, filterServers, type McpServer, withServers } from '../../model/agent.js';
import { change } from '../../model/change-kinds.js';
import { mcp } from '../../model/tool.js';
import { unique } from '../../model/values.js';
import { mapServerTexts, serverTexts, VARIABLE, variablesIn } from '../../model/variables.js';
import { code, listOf } from '../../model/words.js';
import type { Servers } from '../../providers/dependencies.js';
import { findProvider } from '../../providers/registry.js';
import { sentToServers } from '../../providers/shared/disclosures.js';
import { holdsSecret } from '../../providers/shared/secrets.js';
import { commandsIn, isInline } from '../../providers/shared/servers.js';
import { findServer } from '../../workspace/dependencies/available.js';
import { namedServers } from '../../workspace/dependencies/named.js';
import { targetKind } from '../../workspace/file-system.js';
import type { ConversionPolicy } from '../policy.js';
import { conflict, failure, type Refusal } from '../refusal.js';
import type { ConversionInput } from '../task.js';
import { type Carried, type DependencyContext, unreadableDependency } from './carried.js';
import { replacerFor } from './replacements.js';
import { withoutSecrets } from './secrets.js';

/** Each one that is carried makes a new copy of the agent. */
const MAX_CARRIED_SERVERS = 200;
/** A path that starts at the working folder, or a script in a subfolder. */
const RELATIVE_FILE = /^\.\.?\/.|^\w[\w.-]*\/[\w./-]+\.(?:[cm]?[jt]s|py|sh|rb|jar)$/;

interface Context extends ConversionInput {
  policy: ConversionPolicy;
  dependencies: DependencyContext;
  /** The servers that the agent's own file defines, by name. */
  inline: ReadonlyMap<string, McpServer>;
}

/** Sets up the servers that an agent names, if asked to, and reports those that its target will not find. */
export function carryServers(
  start: Carried,
  input: ConversionInput,
  policy: ConversionPolicy,
  dependencies: DependencyContext,
): Carried | Refusal {
  let carried = start;
  const names = namedServers(start.agent);
  if (names.length > MAX_CARRIED_SERVERS && dependencies.kinds.includes('mcp'))
    return failure(`It names over ${MAX_CARRIED_SERVERS} MCP servers, which is more than subport carries.`);
  const own = start.agent.mcpServers?.filter(isInline) ?? [];
  const inline = new Map(own.toReversed().map((server) => [server.name, server]));
  for (const name of names) {
    const next = carryServer(name, carried, { ...input, policy, dependencies, inline });
    if ('status' in next) return next;
    carried = next;
  }
  return carried;
}

function carryServer(name: string, carried: Carried, context: Context): Carried | Refusal {
  const { file, target, dependencies } = context;
  const servers = target.dependencies?.servers;
  const own = context.inline.get(name);
  const configured = own ? undefined : findServer(dependencies.atSource(file), name);
  const existing = findServer(dependencies.inTarget(target), name);
  const source =
    own ?? (configured && isInline(configured.server) ? { ...configured.server, name } : undefined);
  const isRequested = servers !== undefined && dependencies.kinds.includes('mcp');
  const isSought = isRequested && !own && !configured && !existing && !servers.builtIn?.includes(name);
  const [unreadable] = isSought ? dependencies.atSource(file).unreadableServerFiles() : [];
  if (unreadable) return unreadableDependency(`MCP server ${code(name)}`, unreadable, dependencies);
  if (!isRequested || !source) {
    // An agent that stays with its program loses nothing by a server that it never had, which lint reports.
    const isLost = !own && !existing && (configured !== undefined || file.provider !== target);
    if (isLost && !servers?.builtIn?.includes(name))
      carried.changes.push(change('mcpServers', 'server-missing', { name, canCarry: !!source && !!servers }));
    const isCopied = own && servers?.fitsInline && carried.agent.origin !== target.id;
    return isCopied && holdsSecret(own) ? withSecretsReferenced(own, carried) : carried;
  }
  if (configured && existing?.file === configured.file) return carried;
  if (own && file.provider === target && servers.fitsInline) return carried;

  const portable = portableForm(source, servers, carried, context);
  if ('status' in portable) return portable;
  if (existing && !dependencies.isWrittenTo(existing.file) && !isSameServer(existing.server, portable)) {
    const message = `${dependencies.destination.show(existing.file)} already has another MCP server named ${code(name)}. Rename or remove one of them.`;
    return conflict(message);
  }
  const lost = configured?.otherKeys().map((key) => `${name}.${key}`) ?? [];
  if (lost.length > 0) carried.changes.push(change('mcpServers', 'server-keys-left', { names: lost }));
  const absent = absentFiles(portable, dependencies);
  if (absent.length > 0)
    carried.changes.push(
      change('mcpServers', 'server-files-missing', { name, names: absent, id: target.id }),
    );
  carried.commands.push(...sentToServers(portable));
  const { agent } = carried;
  const isWhole = agent.mcpServers?.some((server) => server.name === name);
  const [filtered = portable] = isWhole ? [portable] : filterServers([portable], agent.access);
  const hasSettings = target.layout.locations?.servers?.[dependencies.destination.scope] !== undefined;
  // A file that goes to its own provider stays as it is, if the settings can take the server.
  const isInlined = servers.fitsInline?.(filtered) && !(hasSettings && file.provider === target);
  if (isInlined) return { ...carried, agent: withServer(agent, name, filtered) };
  return intoSettings(portable, hasSettings ? servers : undefined, carried, context);
}

/** An agent's own server goes into its new file even without --with mcp. */
function withSecretsReferenced(own: McpServer, carried: Carried): Carried | Refusal {
  const { name } = own;
  const safe = withoutSecrets(own);
  if (!safe) return secretInCommand(name);
  const changes = [...carried.changes, change('mcpServers', 'secrets-referenced', { names: safe.variables })];
  return { ...carried, changes, agent: withServer(carried.agent, name, safe.server) };
}

function secretInCommand(name: string): Refusal {
  return failure(
    `Its MCP server ${code(name)} has a secret in its command or URL, and secrets are never copied. Move it to \`env\` or \`headers\` in the source.`,
  );
}

/** The server with the config's replacements, and with variables in place of its secrets. */
function portableForm(
  source: McpServer,
  servers: Servers,
  { agent, changes }: Carried,
  { target, policy }: Context,
): McpServer | Refusal {
  const { name } = source;
  const replaced = mapServerTexts(source, (text) => replacerFor(target, policy.config)?.(text).text ?? text);
  const roots = Object.values(findProvider(agent.origin)?.dependencies?.rootVariables ?? {});
  const root = serverTexts(replaced)
    .flatMap(variablesIn)
    .find((variable) => roots.includes(variable));
  if (root !== undefined)
    return failure(
      `Its MCP server ${code(name)} uses ${code(`\${${root}}`)}, which is not set there. Give its value under \`replacements.${target.id}\` in subport.yaml.`,
    );
  const safe = withoutSecrets(replaced);
  if (!safe) return secretInCommand(name);
  if (safe.variables.length > 0)
    changes.push(change('mcpServers', 'secrets-referenced', { names: safe.variables }));
  if (servers.keepsDefaults) return safe.server;
  const defaulted = serverTexts(safe.server).flatMap((text) =>
    Array.from(text.matchAll(VARIABLE), ([, variable = '', fallback]) => (fallback ? [variable] : [])).flat(),
  );
  if (defaulted.length > 0) changes.push(change('mcpServers', 'defaults-lost', { names: defaulted }));
  return mapServerTexts(safe.server, (text) => text.replace(VARIABLE, (_, variable) => `\${${variable}}`));
}

/** The program starts a server in the user's project, and not in the folder where the source configured it. */
function absentFiles(
  { command = '', args = [], cwd }: McpServer,
  { destination }: DependencyContext,
): string[] {
  const { fs, root, scope } = destination;
  const paths = cwd === undefined ? [command, ...args].filter((word) => RELATIVE_FILE.test(word)) : [];
  return paths.filter((path) => scope === 'user' || targetKind(fs, join(root, path)) === undefined);
}

function isSameServer(a: McpServer, b: McpServer): boolean {
  return isDeepStrictEqual([a.command, a.args ?? [], a.url], [b.command, b.args ?? [], b.url]);
}

function withServer(agent: Agent, name: string, server: McpServer | undefined): Agent {
  const mcpServers = [
    ...(agent.mcpServers ?? []).filter((other) => other.name !== name),
    ...(server ? [server] : []),
  ];
  return { ...agent, mcpServers: mcpServers.length > 0 ? mcpServers : undefined };
}

function intoSettings(
  server: McpServer,
  servers: Servers | undefined,
  carried: Carried,
  { file, target, policy }: Context,
): Carried | Refusal {
  const { name } = server;
  const [value, key] = [servers?.entry?.(server), servers?.files[0]?.key];
  if (!servers || !value || key === undefined) {
    const settings = `${target.title}'s settings`;
    const cause = servers
      ? `${settings} cannot express ${unusualPartsOf(server)}`
      : `it cannot stand in the agent's file, and subport does not write ${settings} in this scope`;
    return failure(
      `Its MCP server ${code(name)} cannot be carried: ${cause}. Configure it there by hand, and leave out --with mcp.`,
    );
  }
  const isOwnProvider = file.provider === target;
  const named = carried.agent.mcpServers?.filter((other) => other.name === name) ?? [];
  const agent =
    isOwnProvider || named.length === 0
      ? carried.agent
      : {
          ...withServer(carried.agent, name, undefined),
          access: withServers(carried.agent.access, [server]),
        };
  const reserved = isOwnProvider
    ? undefined
    : servers.reserve?.(server, agent, policy.settingsOf?.(target) ?? []);
  const losesFilter =
    server.includeTools && holds(agent.access, mcp(name)) && !servers.read(name, value).includeTools;
  return {
    agent: reserved?.agent ?? agent,
    artefacts: [
      ...carried.artefacts,
      { kind: 'key', location: 'servers', keys: [key, name], value },
      ...(reserved?.artefacts ?? []),
    ],
    commands: [...carried.commands, ...commandsIn(server)],
    changes: [
      ...carried.changes,
      change('mcpServers', reserved ? 'server-reserved' : 'server-shared', { name }),
      ...(servers.needsTrust && policy.scope !== 'user' ? [change('mcpServers', 'servers-need-trust')] : []),
      ...(losesFilter ? [change('tools', 'server-filter-lost', { name })] : []),
    ],
  };
}

/** What to look at in a server that a program's settings cannot hold. */
function unusualPartsOf(server: McpServer): string {
  const variables = unique(serverTexts(server).flatMap(variablesIn)).map(code);
  const parts = [
    ...(variables.length > 0 ? [`the way it uses ${listOf(variables)}`] : []),
    ...(server.cwd === undefined ? [] : ['its `cwd`']),
    ...(server.transport === 'sse' ? ['its `sse` transport'] : []),
  ];
  return parts.join(', or ') || 'one of its values';
}
