import { basename, dirname, join, posix } from 'node:path';
import { heldTools } from '../model/access.js';
import type { Agent } from '../model/agent.js';
import type { ScopeChoice } from '../model/options.js';
import type { McpTool } from '../model/tool.js';
import { detachedCopy, groupBy, memoised, unique } from '../model/values.js';
import type { Provider } from '../providers/provider.js';
import { loadedBy } from '../providers/read.js';
import { missingScript } from '../providers/rules/missing-script.js';
import { unknownDelegate } from '../providers/rules/unknown-delegate.js';
import { unknownServer } from '../providers/rules/unknown-server.js';
import { unknownSkill } from '../providers/rules/unknown-skill.js';
import type { Place } from '../providers/shared/findings.js';
import { commandsIn, isInline } from '../providers/shared/servers.js';
import { nearest } from '../providers/shared/spelling.js';
import type { UnknownName } from '../providers/shared/unknown-name.js';
import { matcher } from '../syntax/glob.js';
import { type AgentFile, listedBy, type ScanContext } from '../workspace/agent-file.js';
import {
  type Available,
  findServer,
  findSkill,
  findUnreadableSkill,
  type UnreadableFile,
} from '../workspace/dependencies/available.js';
import { dependencyFinder } from '../workspace/dependencies/finder.js';
import {
  mayNameDependencies,
  namedDelegates,
  namedServers,
  namedSkills,
  serverLabel,
} from '../workspace/dependencies/named.js';
import { type FileSystem, fsOf, namesIn } from '../workspace/file-system.js';
import type { Folder } from '../workspace/folders.js';
import { displayPath } from '../workspace/paths.js';
import { scanEach } from '../workspace/scan.js';

/** A server's name is looked for only this far into a tool's. */
const MAX_NAME_LENGTH = 256;
/** Enough to see the key that a line starts with. */
const LINE_CONTEXT = 2000;

/** Checks what agents name. One outside every program's folders has no project yet, and so nothing to check against. */
export function dependencyChecker(context: ScanContext, scope: ScopeChoice): (file: AgentFile) => void {
  const { host, config } = context;
  const availableTo = dependencyFinder(host, { user: scope !== 'project' });
  const agentsOf = memoised(
    ({ provider, folder }: AgentFile) => `${provider.id} ${folder?.path}`,
    (file) => agentNames(file, context, scope),
  );
  const { knownSkills, knownServers, knownAgents, knownScripts } = config.lint ?? {};
  const isKnown = {
    skill: matcher(knownSkills),
    server: matcher(knownServers),
    agent: matcher(knownAgents),
    script: matcher(knownScripts),
  };
  const shown = (file: UnreadableFile | undefined): UnreadableFile | undefined =>
    file && { ...file, path: displayPath(host.cwd, file.path) };
  const check = (file: AgentFile, folder: Folder, agent: Agent): void => {
    const { provider, findings } = file;
    const report = (
      message: typeof unknownSkill,
      names: string[],
      isDeclared: (name: string) => boolean,
      advise: (name: string) => Omit<UnknownName, 'name'>,
    ): void => {
      for (const name of names) {
        if (findings.isFull(message.rule)) return;
        if (!isDeclared(name)) findings.report(message({ name, ...advise(name) }), placeOf(name, file));
      }
    };
    // Another plugin's skills and agents are the user's to install.
    const isOwn = (name: string): boolean =>
      !name.includes(':') || name.startsWith(`${folder.plugin?.name}:`);
    const available = (): Available => availableTo(file);
    const skills = namedSkills(agent).filter((name) => isOwn(name) && !findSkill(available(), name));
    report(unknownSkill, skills, isKnown.skill, (name) => ({
      guess: nearest(name, namesOf(available().skills())),
      unreadable: shown(findUnreadableSkill(available(), name)),
    }));
    report(unknownServer, missingServers(agent, provider, available), isKnown.server, (name) => ({
      guess: nearest(name, namesOf(available().servers())),
      unreadable: shown(available().unreadableServerFiles()[0]),
    }));
    const delegates = namedDelegates(agent).filter((name) => isOwn(name) && !agentsOf(file).has(name));
    report(unknownDelegate, delegates, isKnown.agent, (name) => ({
      guess: nearest(name, [...agentsOf(file)]),
    }));
    checkScripts(agent, file, fsOf(host), isKnown.script);
  };
  return (file) => {
    if (!file.folder || !file.provider.dependencies) return;
    for (const { agent } of listedBy(file)) if (mayNameDependencies(agent)) check(file, file.folder, agent);
  };
}

function namesOf(items: readonly { names: readonly string[] }[]): string[] {
  return items.flatMap(({ names }) => names);
}

function missingServers(agent: Agent, { dependencies }: Provider, available: () => Available): string[] {
  const named = namedServers(agent);
  if (named.length === 0) return [];
  const inline = (agent.mcpServers ?? []).filter(isInline).map(({ name }) => name);
  const present = new Set([...inline, ...(dependencies?.servers?.builtIn ?? [])]);
  const labels = new Set(inline.map(serverLabel));
  const exists = (label: string): boolean =>
    labels.has(label) || findServer(available(), label) !== undefined;
  const tools = groupBy(
    heldTools(agent.access).filter((tool) => tool.kind === 'mcp'),
    ({ server }) => server,
  );
  return named.filter(
    (name) =>
      // A name with a dot is an editor's extension, as in `ms-python.python/getEnvironment`.
      !present.has(name) &&
      !name.includes('.') &&
      !findServer(available(), name) &&
      !tools.get(name)?.some((tool) => possibleServers(tool).some(exists)),
  );
}

/** Where one sign joins a server to its tool, `my_kb_lookup` may be a tool of `my` or of `my_kb`. */
function possibleServers({ server, name }: McpTool): string[] {
  const joined = serverLabel(`${server}_${name}`).slice(0, MAX_NAME_LENGTH);
  return Array.from(joined.matchAll(/_/g), ({ index }) => joined.slice(0, index));
}

function agentNames({ provider, folder }: AgentFile, context: ScanContext, scope: ScopeChoice): Set<string> {
  const host = { ...context.host, cwd: folder?.project ?? context.host.cwd };
  const paths = folder?.plugin ? [folder.plugin.root] : [];
  const { files } = scanEach(
    { paths, provider, scope: folder?.scope === 'user' ? 'all' : scope },
    { ...context, host, asSources: true },
    (file) => detachedCopy(loadedBy(file).flatMap(({ listedAs, agent }) => [listedAs, agent.name])),
  );
  return new Set([...files.flatMap(({ value }) => value), ...(provider.dependencies?.builtInAgents ?? [])]);
}

/** A path from the project's root, as the command itself or as the script that an interpreter runs. */
const SCRIPT =
  /^(?:(?:(?:ba|z)?sh|node|python3?|ruby|perl|bun|tsx|uv run) +)?["']?(?:\$\{?(\w+)\}?"?\/)?([\w.][\w.-]*(?:\/[\w.-]+)*)["']?(?=\s|$)/;

function checkScripts(
  { native }: Agent,
  file: AgentFile,
  fs: FileSystem,
  isDeclared: (path: string) => boolean,
): void {
  const { id, format, dependencies } = file.provider;
  const project = file.folder?.project;
  if (project === undefined || format.hooksKey === undefined) return;
  for (const command of unique(commandsIn(native[id]?.[format.hooksKey]))) {
    if (file.findings.isFull(missingScript.rule)) return;
    const [, variable, name = ''] = SCRIPT.exec(command) ?? [];
    const isInProject =
      variable === undefined ? name.includes('/') : variable === dependencies?.rootVariables?.project;
    const path = join(project, name);
    if (!isInProject || fs.kindAt(path) || isDeclared(posix.normalize(name))) continue;
    const guess = nearest(basename(path), namesIn(fs, dirname(path)));
    file.findings.report(missingScript({ name, guess }), placeOf(name, file));
  }
}

/** Each format has these names under keys of its own, so the first mention outside the name and description serves. */
function placeOf(name: string, { source: { text } }: AgentFile): Place {
  for (let start = text.indexOf(name); start !== -1; start = text.indexOf(name, start + 1)) {
    const end = start + name.length;
    if (/[A-Za-z\d-]/.test(text.charAt(start - 1) + text.charAt(end))) continue;
    const near = text.slice(Math.max(0, start - LINE_CONTEXT), start);
    if (!/^(?:name|description)\b|^\s*#/.test(near.slice(near.lastIndexOf('\n') + 1))) return { start, end };
  }
  return 'file';
}
