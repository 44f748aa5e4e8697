import { byCodeUnit, detachedCopy, groupBy, unique } from '../model/values.js';
import type { Provider } from '../providers/provider.js';
import { descriptionBudget } from '../providers/rules/description-budget.js';
import { sharedName } from '../providers/rules/shared-name.js';
import { similarDescription } from '../providers/rules/similar-description.js';
import type { Fault } from '../providers/shared/findings.js';
import { type AgentFile, listedBy } from '../workspace/agent-file.js';
import { comparedPart, type Described, groupAlike } from './descriptions.js';

/** Claude Code warns at this size, and every provider sends all descriptions with each request. */
const BUDGET_TOKENS = 15_000;
const CHARACTERS_PER_TOKEN = 4;

/** All that the rules on whole sets of agents need to know of a file. */
export interface SetMember {
  /** As reports show it. */
  path: string;
  provider: Provider;
  /** It is in a collection or a plugin, so it may be installed beside any other agent. */
  isDistributed: boolean;
  plugin: string | undefined;
  agents: MemberAgent[];
}

interface MemberAgent extends Described {
  member: SetMember;
  descriptionLength: number;
  userOnly: boolean | undefined;
}

export interface SetFault extends Fault {
  member: SetMember;
}

export function memberOf(file: AgentFile, path: string): SetMember {
  const member: SetMember = {
    path,
    provider: file.provider,
    isDistributed: !file.folder || file.folder.plugin !== undefined,
    plugin: file.folder?.plugin?.root,
    agents: [],
  };
  member.agents = listedBy(file).map(({ agent, userOnly }) => ({
    member,
    name: detachedCopy(agent.name),
    description: detachedCopy(comparedPart(agent.description)),
    userOnly,
    descriptionLength: agent.description.length,
  }));
  return member;
}

/** The rules that look at all of a provider's agents together. */
export function checkSets(members: readonly SetMember[]): SetFault[] {
  return [...groupBy(members, ({ provider }) => provider).values()].flatMap((group) => [
    ...checkBudget(group),
    ...checkSharedNames(group),
    // Plugins are installed one by one, and often each has its own copy of an agent.
    ...[...groupBy(group, ({ plugin }) => plugin).values()].flatMap(checkSimilarDescriptions),
  ]);
}

function checkBudget(members: readonly SetMember[]): SetFault[] {
  const agents = members.flatMap((member) => member.agents);
  const characters = agents.reduce((sum, { descriptionLength }) => sum + descriptionLength, 0);
  const tokens = Math.round(characters / CHARACTERS_PER_TOKEN);
  if (tokens <= BUDGET_TOKENS) return [];
  const largest = longestOf(agents, 3);
  const problem = descriptionBudget({
    agents: agents.length,
    tokens,
    longest: largest.map(({ name }) => name),
  });
  return largest.slice(0, 1).map(({ member }) => ({ member, problem, place: { key: ['description'] } }));
}

/** Of equally long ones, the earlier comes first. Sorting thousands would take longer. */
function longestOf(agents: readonly MemberAgent[], count: number): MemberAgent[] {
  let longest: MemberAgent[] = [];
  for (const agent of agents) {
    if (agent.descriptionLength <= (longest[count - 1]?.descriptionLength ?? -1)) continue;
    longest = [...longest, agent].sort((a, b) => b.descriptionLength - a.descriptionLength).slice(0, count);
  }
  return longest;
}

/** Separate folders of a collection load well apart, but clash once they are installed together. */
function checkSharedNames(members: readonly SetMember[]): SetFault[] {
  const firsts = new Map<string, SetMember>();
  return members
    .filter(({ isDistributed }) => isDistributed)
    .flatMap((member) =>
      member.agents.flatMap(({ name }) => {
        const first = firsts.get(name) ?? member;
        firsts.set(name, first);
        if (first === member) return [];
        return [{ member, problem: sharedName({ name, path: first.path }), place: { value: ['name'] } }];
      }),
    );
}

/** One finding for each group. Copies of one agent are for the rules on names to report. */
function checkSimilarDescriptions(members: readonly SetMember[]): SetFault[] {
  const agents = members.flatMap((member) => member.agents).filter(({ userOnly }) => !userOnly);
  return groupAlike(agents.sort((a, b) => byCodeUnit(a.member.path, b.member.path))).flatMap(
    ([first, ...rest]) => {
      const others = unique(rest.map(({ name }) => name)).filter((name) => name !== first.name);
      if (others.length === 0) return [];
      return [
        { member: first.member, problem: similarDescription({ others }), place: { value: ['description'] } },
      ];
    },
  );
}
