import { extname } from 'node:path';
import { sameAccess } from '../model/access.js';
import { groupBy } from '../model/values.js';
import { listOf } from '../model/words.js';
import type { Provider } from '../providers/provider.js';
import { loadedBy, verdictOf } from '../providers/read.js';
import { type AgentFile, readAgentFile, type ScanContext, unreadFile } from './agent-file.js';
import { type Detection, detect, hasProseName, isMeantAsAgent, sampleOf } from './detect.js';
import { type Content, readContent } from './disk.js';
import type { Entry } from './walk.js';

/** A file outside every provider's folder. `shown` is the part of its path that says what it is. */
export interface LooseEntry extends Entry {
  shown: string;
  /** The user named this very file. */
  named: boolean;
}

interface Candidate extends Detection {
  entry: Entry;
  content: Content;
}

/** A score that rests on a key or value of the provider's own. */
const REAL_CLUE = 2;

/** Picks out the agents among a collection's files, and works out whose format each is in. */
export function readLoose(
  entries: readonly LooseEntry[],
  forced: Provider | undefined,
  context: ScanContext,
): AgentFile[] {
  const unread: AgentFile[] = [];
  const found: Candidate[] = [];
  for (const entry of entries) {
    const insisted = entry.named && forced !== undefined && !hasProseName(entry.path);
    const [likeliest] = forced
      ? [forced]
      : detect({ fileName: entry.isFolder ? 'folder.md' : entry.relative, values: new Map() }).candidates;
    if (
      !likeliest ||
      !(insisted || entry.isFolder || extname(entry.path).toLowerCase() === likeliest.layout.extension)
    )
      continue;
    const content = entry.fault ?? readContent(entry.path, context.confineTo);
    if ('rule' in content) {
      if (!hasProseName(entry.path)) unread.push(unreadFile(likeliest, entry, content));
      continue;
    }
    const sample = sampleOf(entry.path, content.text);
    if (!insisted && !isMeantAsAgent(entry.shown, content.text, sample)) continue;
    found.push({ entry, content, ...(forced ? { candidates: [forced], score: 0 } : detect(sample)) });
  }
  const certain = groupBy(
    found.filter(({ score, candidates }) => score >= REAL_CLUE && candidates.length === 1),
    ({ candidates }) => candidates[0],
  );
  const [usual] = [...certain].sort(([, a], [, b]) => b.length - a.length).map(([provider]) => provider);
  return [...found.flatMap((candidate) => readCandidate(candidate, usual, context) ?? []), ...unread];
}

/** `usual` is the format of most files in the collection. It decides for a file that gives too few clues. */
function readCandidate(
  { entry, content, candidates }: Candidate,
  usual: Provider | undefined,
  context: ScanContext,
): AgentFile | undefined {
  const providers = usual && candidates.includes(usual) ? [usual] : candidates;
  const readings = providers.map((provider) => readAgentFile({ provider, entry, content }, context.config));
  const loading = readings.filter((reading) => loadedBy(reading).length > 0);
  const chosen = loading[0] ?? readings[0];
  const access = chosen?.definitions[0]?.agent.access;
  if (!chosen || readings.length === 1) return chosen;
  const titles = listOf(providers.map((provider) => provider.title));
  const remedy = 'Name its format with `--provider` for lint, or `--from` for convert and install.';
  if (
    access &&
    loading.some((reading) => reading.definitions.some(({ agent }) => !sameAccess(agent.access, access)))
  ) {
    chosen.findings.add(
      'ambiguous-provider',
      0,
      `This file fits ${titles}, which would give it different tools.`,
      remedy,
    );
  } else if (readings.some((reading) => verdictOf(reading) !== verdictOf(chosen))) {
    chosen.findings.add(
      'assumed-provider',
      0,
      `This file could be meant for ${titles}, which treat it differently. It was read as ${chosen.provider.title}'s.`,
      remedy,
    );
  }
  return chosen;
}
