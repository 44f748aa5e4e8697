import { basename, dirname, join } from 'node:path';
import { code } from '../model/words.js';
import type { Provider } from '../providers/provider.js';
import { contextFor } from '../providers/read.js';
import { Findings } from '../providers/shared/findings.js';
import type { AgentFile, ReadRequest, ScanContext } from './agent-file.js';
import { readText } from './disk.js';
import { readPlaced } from './folder-files.js';
import type { Folder } from './folders.js';
import { resolveWritten } from './paths.js';
import { entryAt } from './walk.js';

export interface FolderSettings {
  data: unknown;
  /** The settings file itself, if there is anything to say about it, and the files that it names. */
  files: AgentFile[];
}

export function settingsPath(provider: Provider, folder: Folder): string | undefined {
  return provider.settings && folder.bundle === undefined
    ? join(dirname(folder.path), provider.settings.fileName)
    : undefined;
}

export function readSettings(
  provider: Provider,
  folder: Folder,
  context: ScanContext,
  outranked: ReadRequest['outranked'],
): FolderSettings | undefined {
  const path = settingsPath(provider, folder);
  const text = path && readText(path, context.confineTo);
  if (!provider.settings || path === undefined || text === undefined) return undefined;
  const findings = new Findings(text, provider.title);
  const {
    data,
    definitions = [],
    declarations = [],
  } = provider.settings.read(findings, contextFor(provider, { outranked }));
  const declared = declarations.flatMap((declaration) => {
    const { name, file = '' } = declaration;
    const entry = entryAt(resolveWritten(dirname(path), file, context.host.home), basename(file));
    if (entry) return [readPlaced({ provider, entry, folder, declaration, outranked }, context)];
    findings.reject(
      'unreadable-file',
      Math.max(0, text.indexOf(file)),
      `${code(name)}: ${code(file)} does not exist`,
      'Correct the path.',
    );
    return [];
  });
  const source = { text, relative: basename(path) };
  const own: AgentFile = {
    path,
    provider,
    source,
    folder,
    findings,
    definitions,
    isSettings: true,
    shadowed: [],
  };
  return { data, files: definitions.length + findings.list.length > 0 ? [own, ...declared] : declared };
}
