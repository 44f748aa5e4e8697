import { groupBy } from '../model/values.js';
import { vagueDescription } from '../providers/rules/vague-description.js';
import { type AgentFile, listedBy } from '../workspace/agent-file.js';
import { HASH_MASK, keywordHashes, keywordsOf } from './keywords.js';

/** A longer description is never all filler, and differences further on rarely decide a choice. */
const MAX_VAGUE_LENGTH = 100;
const MAX_COMPARED_LENGTH = 2000;
/** Shorter descriptions are too often alike by chance. */
const MIN_WORDS_IF_EQUAL = 3;
const MIN_WORDS_IF_CLOSE = 8;

export interface Described {
  name: string;
  description: string;
}

export function checkDescriptions(file: AgentFile): void {
  for (const { agent, userOnly, keyPath = [] } of listedBy(file)) {
    const { name, description } = agent;
    if (userOnly || description === '' || description.length > MAX_VAGUE_LENGTH) continue;
    const inName = keywordsOf(name);
    if (keywordsOf(description).every((word) => inName.includes(word)))
      file.findings.report(vagueDescription(), { value: [...keyPath, 'description'] });
  }
}

/** Groups agents whose descriptions have the same keywords, or all but one that is in neither name. */
export function groupAlike<T extends Described>(agents: readonly T[]): [T, ...T[]][] {
  if (agents.length < 2) return [];
  return [...groupBy(agents, firstAlikeFinder()).values()].filter((group) => group.length > 1);
}

/**
 * Finds the first agent of each agent's group. That one is filed under the hash of its keywords with each one left out
 * in turn, so no two need to be compared unless their hashes meet.
 */
function firstAlikeFinder(): (agent: Described) => Described {
  const firsts = new Map<number | undefined, Described>();
  const wholeHashes = new Map<string, number>();
  const alikeAt = (hash: number | undefined, agent: Described): Described | undefined => {
    const first = firsts.get(hash);
    return first && isAlike(first, agent) ? first : undefined;
  };
  const search = (agent: Described): Described => {
    const hashes = hashesOf(agent);
    if (hashes[0] !== undefined) wholeHashes.set(agent.description, hashes[0]);
    for (const hash of hashes) {
      const first = alikeAt(hash, agent);
      if (first) return first;
    }
    for (const hash of hashes) firsts.set(hash, agent);
    return agent;
  };
  // A copy of an earlier description need not be split into words again.
  return (agent) => alikeAt(wholeHashes.get(agent.description), agent) ?? search(agent);
}

/** Enough of a description for `groupAlike`. */
export function comparedPart(description: string): string {
  return description.slice(0, MAX_COMPARED_LENGTH);
}

/** The hash of all its keywords comes first. */
function hashesOf({ name, description }: Described): number[] {
  const keywords = keywordHashes(description);
  if (keywords.length < MIN_WORDS_IF_EQUAL) return [];
  const whole = keywords.reduce((sum, hash) => (sum + hash) & HASH_MASK, 0);
  const hashes = [whole];
  if (keywords.length < MIN_WORDS_IF_CLOSE) return hashes;
  const inName = keywordHashes(name);
  for (const omitted of keywords) if (!inName.includes(omitted)) hashes.push((whole - omitted) & HASH_MASK);
  return hashes;
}

/** Hashes can also meet by chance. */
function isAlike(a: Described, b: Described): boolean {
  if (a.description === b.description) return true;
  const known = new Set(keywordsOf(a.description));
  return keywordsOf(b.description).filter((word) => !known.has(word)).length <= 1;
}
