import { basename, extname, join } from 'node:path';
import { code } from '../model/words.js';
import type { Layout } from '../providers/layout.js';
import type { Provider } from '../providers/provider.js';
import { type Fault, skipFor } from '../providers/shared/document.js';
import {
  type AgentFile,
  convertHint,
  type ReadRequest,
  readAgentFile,
  type ScanContext,
  unreadFile,
} from './agent-file.js';
import { detect, hasProseName, sampleOf } from './detect.js';
import { fault, namesIn, readContent, readText } from './disk.js';
import type { Folder } from './folders.js';
import { isInside, posixRelative } from './paths.js';
import { DANGLING, type Entry, entryAt, walk } from './walk.js';

const NEAR_EXTENSION = /^(?:|\.(?:md|markdown|mdx|mdc|txt|toml|json|ya?ml))$/i;
const HAS_DESCRIPTION = /(?:^|[{,])\s?["']?description["']?\s?[:=]/m;
const HALT_REMEDY = 'Delete it.';

function hasExtension(layout: Layout, name: string): boolean {
  return (layout.anyCaseExtension ? name.toLowerCase() : name).endsWith(layout.extension);
}

/** Every file in a provider's folder that it loads, or that someone would expect it to. */
export function readFolder(
  provider: Provider,
  folder: Folder,
  context: ScanContext,
  outranked?: ReadRequest['outranked'],
): AgentFile[] {
  const root = entryAt(folder.path, basename(folder.path));
  if (!root) return [];
  if (!root.isFolder) {
    const rule = provider.layout.haltsOn === 'file-for-folder' ? 'stops-program' : 'wrong-folder';
    return [
      unreadFile(
        provider,
        root,
        root.fault ?? fault(rule, 'this is a file, where a folder belongs', HALT_REMEDY),
        folder,
      ),
    ];
  }
  const impostors = provider.layout.haltsOn === 'broken-link' ? foldersNamedAsFiles(provider, folder) : [];
  return [...impostors, ...entriesIn(folder, context)]
    .filter((entry) => !context.skips?.(entry.path))
    .flatMap((entry) => readEntry({ provider, entry, folder, outranked }, context) ?? []);
}

function entriesIn(folder: Folder, context: ScanContext): Entry[] {
  const { parts = [] } = context;
  const inside = parts.filter((part) => isInside(folder.path, part.path));
  if (inside.length === 0 || parts.some((part) => isInside(part.path, folder.path)))
    return walk(folder.path, context);
  return inside
    .flatMap((part) => (part.isFolder ? walk(part.path, context) : part))
    .map((entry) => ({ ...entry, relative: posixRelative(folder.path, entry.path) }));
}

/** A program that opens every name with its extension trips over these as it does over a broken link. */
function foldersNamedAsFiles({ layout }: Provider, folder: Folder): Entry[] {
  const problem = fault('stops-program', 'this is a folder with the name of an agent file', 'Rename it.');
  return namesIn(folder.path)
    .filter((name) => hasExtension(layout, name))
    .flatMap((name) => entryAt(join(folder.path, name), name) ?? [])
    .filter((entry) => entry.isFolder)
    .map((entry) => ({ ...entry, fault: problem }));
}

function readEntry(request: Omit<ReadRequest, 'content'>, context: ScanContext): AgentFile | undefined {
  const { provider, entry, folder } = request;
  const { layout } = provider;
  const fits = hasExtension(layout, entry.relative);
  if (entry.fault) {
    const halts = fits && entry.fault === DANGLING && layout.haltsOn === 'broken-link';
    const problem = halts ? { ...DANGLING, rule: 'stops-program' as const } : entry.fault;
    return fits || entry.isFolder ? unreadFile(provider, entry, problem, folder) : undefined;
  }
  if (!fits) {
    const problem = extensionFault(provider, entry, context);
    return problem && unreadFile(provider, entry, problem, folder);
  }
  const passedOver = placementFault(layout, entry);
  if (!passedOver) return readPlaced(request, context);
  // Templates and notes that the provider never opens are no one's problem.
  const text = readText(entry.path, context.confineTo) ?? '';
  const isDependency = entry.relative.includes('node_modules/') && hasProseName(entry.path);
  return HAS_DESCRIPTION.test(text) && !isDependency
    ? unreadFile(provider, entry, passedOver, folder)
    : undefined;
}

/** Reads a file that the provider opens, and adds what follows from its being a link. */
export function readPlaced(request: Omit<ReadRequest, 'content'>, context: ScanContext): AgentFile {
  const { provider, entry, folder } = request;
  const content = entry.fault ?? readContent(entry.path, context.confineTo);
  if ('rule' in content) return unreadFile(provider, entry, content, folder);
  const file = readAgentFile({ ...request, content }, context.config);
  const remedy = 'Put a copy in its place, or link the folder instead, as `subport install --link` does.';
  if (entry.linked && provider.layout.linkedFile === 'skipped') {
    skipFor(fault('link-not-followed', 'it is a symbolic link', remedy), file.findings);
  } else if (entry.linked && provider.layout.linkedFile === 'fails') {
    file.findings.fail('linked-role', 0, 'its file is a symbolic link', remedy);
  }
  return file;
}

function placementFault(layout: Layout, { relative }: Entry): Fault | undefined {
  if (!layout.subfolders && relative.includes('/')) {
    return fault('wrong-folder', 'it reads no subfolders', 'Move the file up into the agents folder.');
  }
  const reason = layout.ignores?.(relative);
  return reason === undefined
    ? undefined
    : fault('ignored-file', reason, 'Rename or move it, if it is meant to load.');
}

function extensionFault(provider: Provider, { path }: Entry, context: ScanContext): Fault | undefined {
  const text = hasProseName(path) ? undefined : readText(path, context.confineTo);
  if (text === undefined || !HAS_DESCRIPTION.test(text)) return undefined;
  const { extension } = provider.layout;
  const cause = `it reads only files that end in ${code(extension)}`;
  if (!NEAR_EXTENSION.test(extname(path))) {
    return path.includes(extension)
      ? fault('ignored-file', cause, 'Rename it, if it is meant to load.')
      : undefined;
  }
  const sample = sampleOf(path, text);
  const [owner] = detect(sample).candidates;
  const isForeign =
    owner &&
    owner.layout.extension !== extension &&
    sample.values.size > 0 === (owner.layout.extension === '.md');
  if (isForeign)
    return fault('foreign-format', `it is written for ${owner.title}`, convertHint(owner, provider));
  return fault(
    'wrong-extension',
    cause,
    `Save it in ${provider.title}'s format, under a name that ends in ${code(extension)}.`,
  );
}

/** The agents in a folder that the provider would read if it were named `expected`. */
export function readLookalike(
  provider: Provider,
  path: string,
  expected: Folder,
  context: ScanContext,
): AgentFile[] {
  const problem = fault(
    'wrong-folder',
    `it does not read a folder named ${code(basename(path))}`,
    `Move the file to ${code(basename(expected.path))}.`,
  );
  return walk(path, context)
    .filter(
      (entry) =>
        hasExtension(provider.layout, entry.relative) &&
        HAS_DESCRIPTION.test(readText(entry.path, context.confineTo) ?? ''),
    )
    .map((entry) => unreadFile(provider, entry, problem, expected));
}
