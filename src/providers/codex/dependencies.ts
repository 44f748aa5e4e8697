import { join } from 'node:path';
import type { McpServer } from '../../model/agent.js';
import { type Fields, stringAt, without, withoutUndefined } from '../../model/values.js';
import { serverTexts, soleVariable, variablesIn } from '../../model/variables.js';
import type { Dependencies } from '../dependencies.js';
import {
  isBearerVariable,
  listIn,
  mapIn,
  mapOf,
  readServerEntry,
  SHARED_SKILLS,
  sharedUserSkills,
} from '../shared/server-entries.js';
import { BUILT_IN_ROLES } from './rules.js';
import { codexHome } from './trust.js';

export const dependencies: Dependencies = {
  skills: {
    project: [SHARED_SKILLS, '.codex/skills'],
    user: (host) => [sharedUserSkills(host), join(codexHome(host), 'skills')],
  },
  servers: {
    files: [
      {
        format: 'toml',
        key: 'mcp_servers',
        project: '.codex/config.toml',
        user: (host) => join(codexHome(host), 'config.toml'),
      },
    ],
    read,
    entry,
  },
  builtInAgents: BUILT_IN_ROLES,
  instructionFiles: ['AGENTS.md'],
  ownPaths: ['.codex/'],
};

function read(name: string, settings: unknown): McpServer {
  const entriesAt = (key: string): [string, string][] => Object.entries(mapIn(settings, key) ?? {});
  const passed = (listIn(settings, 'env_vars') ?? []).map((variable): [string, string] => [
    variable,
    `\${${variable}}`,
  ]);
  const named = entriesAt('env_http_headers').map(([header, variable]): [string, string] => [
    header,
    `\${${variable}}`,
  ]);
  const token = stringAt(settings, 'bearer_token_env_var');
  if (token !== undefined) named.push(['Authorization', `Bearer \${${token}}`]);
  return readServerEntry(name, settings, {
    env: mapOf([...entriesAt('env'), ...passed]),
    headers: mapOf([...entriesAt('http_headers'), ...named]),
    includeTools: listIn(settings, 'enabled_tools'),
    excludeTools: listIn(settings, 'disabled_tools'),
  });
}

/** Codex fills in no variables. It can pass one on under its own name, or send one as a header or a bearer token. */
function entry(server: McpServer): Fields | undefined {
  const [env, headers] = [Object.entries(server.env ?? {}), Object.entries(server.headers ?? {})];
  const passed = env.filter(([name, value]) => soleVariable(value) === name);
  const named = headers.filter(([, value]) => soleVariable(value));
  const bearer = headers.find(isBearerVariable);
  const rest = {
    ...server,
    env: mapOf(without(env, passed)),
    headers: mapOf(without(headers, named).filter((pair) => pair !== bearer)),
  };
  if (server.transport === 'sse' || serverTexts(rest).flatMap(variablesIn).length > 0) return undefined;
  const { command, args, cwd, url } = server;
  const local = {
    command,
    args,
    cwd,
    env: rest.env,
    env_vars: passed.length > 0 ? passed.map(([name]) => name) : undefined,
  };
  const remote = {
    url,
    http_headers: rest.headers,
    env_http_headers: mapOf(named.map(([header, value]) => [header, soleVariable(value) ?? ''])),
    bearer_token_env_var: bearer && variablesIn(bearer[1])[0],
  };
  return withoutUndefined({
    ...(url === undefined ? local : remote),
    enabled_tools: server.includeTools,
    disabled_tools: server.excludeTools,
  });
}
