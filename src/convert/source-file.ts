import { UsageError } from '../model/usage-error.js';
import { areDistinct, detachedCopy, groupBy, stringsIn } from '../model/values.js';
import { listOf } from '../model/words.js';
import type { Provider } from '../providers/provider.js';
import { type AgentFile, isProse, nameOf, type ScanContext } from '../workspace/agent-file.js';
import { type FileSystem, fsOf } from '../workspace/file-system.js';
import type { Folder } from '../workspace/folders.js';
import { bestReading, scanEach } from '../workspace/scan.js';
import type { ScanRequest } from '../workspace/search/discover.js';
import { stopsConversion } from '../workspace/search/search-path.js';
import { type Refusal, refusalFor } from './refusal.js';

/** What it takes to name an agent in a target, and to tell it from others. */
export interface SourceAgent {
  name: string;
  origin: string | undefined;
  listedAs: string;
  /** Its program uses another file's agent of this name. */
  isShadowed: boolean;
  /** By provider, the name among that provider's own fields. */
  ownNames: [provider: string, name: string][];
}

/** A file to convert, without its text, so that a large collection need not be in memory all at once. */
export interface SourceFile {
  path: string;
  /** Below its folder, with `/` between the parts. */
  relative: string;
  provider: Provider;
  folder: Folder | undefined;
  /** The name to report, even if the file does not load. */
  name: string;
  agents: SourceAgent[];
  /** A file that its provider skips, or in which a mistake cancels a limit, is not converted. */
  refusal: Refusal | undefined;
  /** Undefined if the file has gone since it was first read. */
  open(): AgentFile | undefined;
}

type Summary = Omit<SourceFile, 'open'>;

/** A collection with more text than this is not kept, and each file is read again when its turn comes. */
const MAX_CHARACTERS_HELD = 16_000_000;

/** Finds the files that a command was pointed at, less READMEs and the like. */
export function scanSources(request: ScanRequest, context: ScanContext): SourceFile[] {
  const held = new Map<Summary, AgentFile>();
  let characters = 0;
  const { files } = scanEach(request, context, (file): Summary | SourceFile | undefined => {
    if (isProse(file)) return undefined;
    // Its agents are converted, and their changes name it.
    if (file.pluginFile === 'manifest' && !stopsConversion(file)) return undefined;
    // A file of many agents would otherwise be read again for each.
    if (file.definitions.length > 1) return sourceFileOf(file);
    const summary = summaryOf(file);
    characters += file.source.text.length;
    if (characters <= MAX_CHARACTERS_HELD) held.set(summary, file);
    else held.clear();
    return summary;
  });
  const sources: SourceFile[] = [];
  for (const { value, reopen } of files) {
    if (!value) continue;
    const file = held.get(value);
    sources.push('open' in value ? value : Object.assign(value, { open: file ? () => file : reopen }));
  }
  const byPath = areDistinct(sources.map(({ path }) => path))
    ? sources
    : bestByKey(sources, ({ path }) => path);
  // Only files that share a name can be links to one another.
  if (areDistinct(byPath.map(({ name }) => name))) return byPath;
  return bestByKey(byPath, sourceKeyFinder(byPath, fsOf(context.host)));
}

function bestByKey(sources: readonly SourceFile[], keyOf: (source: SourceFile) => string): SourceFile[] {
  return [...groupBy(sources, keyOf).values()].map(bestOf);
}

function bestOf(readings: readonly [SourceFile, ...SourceFile[]]): SourceFile {
  const [first, ...others] = readings.length > 1 ? readings.flatMap((reading) => reading.open() ?? []) : [];
  return first ? sourceFileOf(bestReading([first, ...others])) : readings[0];
}

/**
 * A file and the links to it are one source. Resolving paths is slow, so it is done only for files that share a name.
 */
function sourceKeyFinder(files: readonly SourceFile[], fs: FileSystem): (file: SourceFile) => string {
  const byName = groupBy(files, ({ name }) => name);
  return ({ name, path, refusal }) =>
    refusal || byName.get(name)?.length === 1 ? `as read ${path}` : fs.realPath(path);
}

/** With `open`, the result does not hold the file's text. */
export function sourceFileOf(file: AgentFile, open?: SourceFile['open']): SourceFile {
  return Object.assign(summaryOf(file), { open: open ?? (() => file) });
}

function summaryOf(file: AgentFile): Summary {
  const { path, provider, folder, source, findings, definitions, shadowed } = file;
  const fault = findings.withEffect('halts', 'skips', 'ignores-restriction');
  const agents = definitions.map((definition): SourceAgent => {
    const { agent, listedAs } = definition;
    const name = detachedCopy(agent.name);
    return {
      name,
      origin: agent.origin,
      listedAs: listedAs === name ? name : detachedCopy(listedAs),
      isShadowed: shadowed.includes(definition),
      ownNames: Object.entries(agent.native).flatMap(([id, fields]) =>
        stringsIn([fields?.name]).map((own): [string, string] => [id, detachedCopy(own)]),
      ),
    };
  });
  return {
    path,
    relative: source.relative,
    provider,
    folder,
    name: agents[0]?.listedAs ?? detachedCopy(nameOf(file)),
    agents,
    refusal: fault && detachedCopy(refusalFor(fault, `Line ${fault.line}`)),
  };
}

export function noAgentsIn(paths: readonly string[]): UsageError {
  return new UsageError(
    paths.length > 0
      ? `Found no agent file in ${listOf(paths)}. \`subport lint --verbose\` on that path says why.`
      : "Found no agent file in this project's provider folders. For a collection, name its folder.",
  );
}
