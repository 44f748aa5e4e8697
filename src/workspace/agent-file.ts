import { basename, extname } from 'node:path';
import type { Verdict } from '../model/finding.js';
import type { Problem } from '../model/rule.js';
import { without } from '../model/values.js';
import type { Definition, Provider, Source } from '../providers/provider.js';
import {
  findingsFor,
  loadedBy,
  type ReaderOptions,
  type Reading,
  readSource,
  verdictOf,
} from '../providers/read.js';
import { PROVIDERS } from '../providers/registry.js';
import { foreignFormat } from '../providers/rules/foreign-format.js';
import { undecodedBytes } from '../providers/rules/lost-text.js';
import { rule as missingFrontmatter } from '../providers/rules/missing-frontmatter.js';
import { proseFile } from '../providers/rules/not-an-agent.js';
import { detect, sampleOf } from './collections/detect.js';
import { hasProseName } from './collections/other-files.js';
import { type Config, knownTo } from './config.js';
import type { FileContent, FileHost } from './file-system.js';
import type { Folder } from './folders.js';
import type { WalkEntry } from './walk.js';

export interface AgentFile extends Reading {
  path: string;
  provider: Provider;
  source: Source;
  /** The file's own bytes, when they are not UTF-8. */
  bytes?: Buffer;
  /** Undefined for a file outside every provider's folder. */
  folder?: Folder;
  /** It is a settings file or a manifest, and defines agents only among other things. */
  isSettings?: true;
  /** Of those, it is the manifest of a plugin or marketplace, or a program's record of its plugins. */
  pluginFile?: 'manifest' | 'record';
  /** For a source: the invalid manifest of the plugin that holds it. */
  brokenManifest?: string;
  /** The settings files that would apply to it, if the program could read them. */
  brokenSettings?: string[];
  /** Its agents that lose to another file's. */
  shadowed: Definition[];
  /** For a skipped file: whether another in its folder loads under this name. */
  isTaken?(name: string): boolean;
}

export interface ScanContext {
  host: FileHost;
  config: Config;
  /** The files are sources to convert: their settings count, but files that were not asked for do not. */
  asSources?: boolean;
  /** Leave out personal settings, so that the result is the same for everyone on a team. */
  sharedSettingsOnly?: boolean;
  /** A real path that no link may lead out of. */
  confineTo?: string;
  /** Files to pass over unread. */
  skips?(path: string): boolean;
}

export function listedBy(file: AgentFile): Definition[] {
  const loaded = loadedBy(file);
  return file.shadowed.length === 0 ? loaded : without(loaded, file.shadowed);
}

export function fileVerdict(file: AgentFile): Verdict {
  const isShadowed = file.shadowed.length > 0 && loadedBy(file).length > 0 && listedBy(file).length === 0;
  return isShadowed ? 'shadowed' : verdictOf(file);
}

/** A README or the like, which no command should treat as a failed agent. */
export function isProse(file: AgentFile): boolean {
  return file.findings.list.some(
    ({ rule }) => rule === 'not-an-agent' || (rule === 'accidental-agent' && hasProseName(file.path)),
  );
}

/** The name to report, even for a file that does not load. */
export function nameOf(file: AgentFile): string {
  const written = /^name *[:=] *["']?([\w.-]{1,100})["']?\s*$/m.exec(file.source.text.slice(0, 2000))?.[1];
  return file.definitions[0]?.listedAs ?? written ?? basename(file.path, extname(file.path));
}

/** A file that the provider never gets to parse. */
export function unreadFile(
  provider: Provider,
  entry: WalkEntry,
  problem: Problem,
  folder?: Folder,
): AgentFile {
  const findings = findingsFor(provider, '');
  findings.report(problem, 'file');
  return {
    path: entry.path,
    provider,
    source: { text: '', relative: entry.relative },
    folder,
    findings,
    definitions: [],
    shadowed: [],
  };
}

export interface ReadRequest {
  provider: Provider;
  entry: WalkEntry;
  content: FileContent;
  folder?: Folder;
  declaration?: Source['declaration'];
  outranked?: ReaderOptions['outranked'];
}

export function readAgentFile(
  { provider, entry, content, folder, declaration, outranked }: ReadRequest,
  config: Config,
): AgentFile {
  const { text, bytes } = content;
  const source = {
    text,
    relative: entry.relative,
    lossy: bytes !== undefined,
    plugin: folder?.plugin?.name,
    folderKind: folder?.kind,
    declaration,
  };
  // Spreading objects here would take a twentieth of the time of a large run.
  const { knownTools, knownModels } = knownTo(provider, config);
  const { findings, definitions } = readSource(provider, source, { knownTools, knownModels, outranked });
  const file: AgentFile = {
    findings,
    definitions,
    path: entry.path,
    provider,
    source,
    bytes,
    folder,
    shadowed: [],
  };
  if (loadedBy(file).length === 0) explainSkip(file);
  else if (bytes) {
    const start = text.indexOf('\ufffd');
    file.findings.report(undecodedBytes(), { start, end: start + 1 });
  }
  return file;
}

/** By how much another provider's score must exceed the reader's own before the file is called foreign. */
const FOREIGN_FORMAT_MARGIN = 2;

/** Adds the underlying reason for a skipped file: it is prose, or it was written for another provider. */
function explainSkip({ path, provider, source, findings }: AgentFile): void {
  if (hasProseName(path) && findings.has(missingFrontmatter)) {
    findings.retract(missingFrontmatter);
    const hidden = `_${basename(path)}`;
    findings.report(proseFile({ ignoredName: provider.layout.ignores?.(hidden) && hidden }), 'file');
    return;
  }
  const sample = sampleOf(path, source.text);
  const owner = detect(
    sample,
    PROVIDERS.filter(({ format }) => format.syntax === (sample.syntax ?? provider.format.syntax)),
  );
  const [other] = owner.candidates;
  const ownScore = provider.recognise(sample) + (provider.recogniseShared?.(sample) ?? 0);
  if (!other || owner.score <= ownScore + FOREIGN_FORMAT_MARGIN) return;
  if (verdictOf(readSource(other, source)) === 'skipped') return;
  findings.report(writtenFor(other, provider), 'file');
}

export function writtenFor(owner: Provider, reader: Provider): Problem {
  return foreignFormat({ owner: owner.title, from: owner.id, to: reader.id });
}
