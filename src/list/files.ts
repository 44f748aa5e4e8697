import type { Scope, ScopeChoice } from '../model/options.js';
import { uniqueBy } from '../model/values.js';
import type { Provider } from '../providers/provider.js';
import { PROVIDERS } from '../providers/registry.js';
import { type AgentFile, isProse, type ScanContext } from '../workspace/agent-file.js';
import { borrowsFolders, isInUse } from '../workspace/borrowed.js';
import { readSearchPath } from '../workspace/scan.js';
import { pluginSourcesAround, searchPathOf } from '../workspace/search/search-path.js';

/** What is kept of a file once its text has been freed. */
export interface ListedFile<T> {
  provider: Provider;
  path: string;
  scope: Scope;
  holdsAgents: boolean;
  /** It stops the whole program. */
  halts: boolean;
  pluginFile: AgentFile['pluginFile'];
  facts: T;
}

export interface ListedFiles<T> {
  /** Those that get a row. */
  shown: ListedFile<T>[];
  /** Of those, the ones in the source of a plugin that is not installed from here. */
  pluginSources: ReadonlySet<ListedFile<T>>;
  /** All that the programs read, in both scopes, since either can shadow or switch off the other's agents. */
  everywhere: ListedFile<T>[];
}

export function filesToList<T>(
  scope: ScopeChoice,
  context: ScanContext,
  factsOf: (file: AgentFile) => T,
): ListedFiles<T> {
  const keep = (file: AgentFile): ListedFile<T> => ({
    provider: file.provider,
    path: file.path,
    scope: file.folder?.scope ?? 'project',
    holdsAgents: holdsAgents(file),
    halts: file.findings.withEffect('halts') !== undefined,
    pluginFile: file.pluginFile,
    facts: factsOf(file),
  });
  const everywhere = PROVIDERS.flatMap((provider) => {
    const borrowed = borrowsFolders(provider) && isInUse(provider, context, scope);
    return readSearchPath(searchPathOf(provider, context, 'all', { borrowed }), context, keep);
  });
  const inScope = everywhere.filter((file) => scope === 'all' || file.scope === scope);
  const inPlugins = (scope === 'user' ? [] : pluginSourcesAround(context)).flatMap((searchPath) =>
    readSearchPath(searchPath, context, keep),
  );
  const known = new Set(inScope.map(keyOf));
  // Two plugins can list one file.
  const pluginSources = new Set(uniqueBy(inPlugins, keyOf).filter((file) => !known.has(keyOf(file))));
  const all = [...inScope, ...pluginSources];
  const agentFiles = all.filter((file) => file.holdsAgents);
  // Its agents may be in that very file, so the program would otherwise go unmentioned.
  const halting = all.filter(
    ({ halts, provider }) => halts && !agentFiles.some((file) => file.provider === provider),
  );
  // The agents that these hide get no row. A record in the home folder holds the project's plugins too.
  const hiding = everywhere.filter(
    (file) => file.pluginFile === 'record' || (file.pluginFile === 'manifest' && known.has(keyOf(file))),
  );
  return { shown: [...agentFiles, ...halting, ...hiding], pluginSources, everywhere };
}

function keyOf({ provider, path }: ListedFile<unknown>): string {
  return `${provider.id} ${path}`;
}

function holdsAgents(file: AgentFile): boolean {
  const isHidden = file.folder?.borrowed && file.shadowed.length > 0;
  return !isProse(file) && !isHidden && !(file.isSettings && file.definitions.length === 0);
}
