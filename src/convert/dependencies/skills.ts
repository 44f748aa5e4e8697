import { dirname } from 'node:path';
import { holds } from '../../model/access.js';
import type { Agent } from '../../model/agent.js';
import { change } from '../../model/change-kinds.js';
import { neutral } from '../../model/tool.js';
import { omit, unique } from '../../model/values.js';
import { code } from '../../model/words.js';
import type { Provider } from '../../providers/provider.js';
import { findProvider } from '../../providers/registry.js';
import { findSkill, findUnreadableSkill, type Skill } from '../../workspace/dependencies/available.js';
import { namedSkills, preloadedSkills } from '../../workspace/dependencies/named.js';
import { conflict, failure, type Refusal } from '../refusal.js';
import type { ConversionInput } from '../task.js';
import { type Carried, type DependencyContext, unreadableDependency } from './carried.js';
import { commandsOfSkill, SkillError, skillFiles } from './skill-files.js';

/** Copies the skills that an agent names, if asked to, and reports those that its target will not find. */
export function carrySkills(
  carried: Carried,
  { file, target }: ConversionInput,
  dependencies: DependencyContext,
): Carried | Refusal {
  const names = namedSkills(carried.agent);
  if (names.length === 0) return carried;
  const isRequested = dependencies.kinds.includes('skills') && target.dependencies?.skills !== undefined;
  const { artefacts, commands, changes } = carried;
  const arrived = new Map<string, string>();
  for (const name of names) {
    const skill = findSkill(dependencies.atSource(file), name);
    const existing = findSkill(dependencies.inTarget(target), name);
    const unreadable =
      isRequested && !skill ? findUnreadableSkill(dependencies.atSource(file), name) : undefined;
    if (unreadable) return unreadableDependency(`skill ${code(name)}`, unreadable, dependencies);
    if (!isRequested || !skill) {
      if (existing) arrived.set(name, name);
      else if (skill || file.provider !== target)
        changes.push(
          change('skills', 'skill-missing', { name, canCarry: !!skill && !!target.dependencies?.skills }),
        );
      continue;
    }
    const copy = copyOf(skill, target, dependencies);
    if ('status' in copy) return copy;
    arrived.set(name, name.slice(name.indexOf(':') + 1));
    artefacts.push(...copy);
    commands.push(...commandsOfSkill(copy));
  }
  if (!isRequested || arrived.size === 0) return carried;
  changes.push(change('skills', changeKindFor(carried.agent, target), { names: unique(arrived.values()) }));
  return { ...carried, agent: withSkills(carried.agent, arrived, target) };
}

function changeKindFor(
  agent: Agent,
  target: Provider,
): 'skills-carried' | 'skills-offered' | 'skills-unlisted' {
  const { preloadKey, unlisted } = target.dependencies?.skills ?? {};
  if (unlisted) return 'skills-unlisted';
  return preloadKey === undefined && preloadedSkills(agent).length > 0 ? 'skills-offered' : 'skills-carried';
}

/** Empty if the target reads this very folder already. */
function copyOf(
  skill: Skill,
  target: Provider,
  dependencies: DependencyContext,
): ReturnType<typeof skillFiles> | Refusal {
  const { fs } = dependencies.destination;
  const [name] = skill.names;
  const namesakes = dependencies
    .inTarget(target)
    .skills()
    .filter(({ names }) => names.includes(name));
  if (namesakes.some(({ folder }) => fs.realPath(folder) === fs.realPath(skill.folder))) return [];
  const rival = namesakes.find(({ folder }) => !dependencies.isWrittenTo(dirname(folder)));
  if (rival) {
    const message = `${dependencies.destination.show(rival.folder)} is already a skill named ${code(name)}. Rename or remove one of them.`;
    return conflict(message);
  }
  try {
    return skillFiles(fs, skill.folder, name);
  } catch (error) {
    if (error instanceof SkillError)
      return failure(`Its skill ${code(name)} cannot be copied: ${error.message}.`);
    throw error;
  }
}

/** The agent as its target must have it to reach the skills: with them listed, or with the tool that loads one. */
function withSkills(agent: Agent, arrived: ReadonlyMap<string, string>, target: Provider): Agent {
  const preloaded = preloadedSkills(agent);
  const renamed = preloaded.map((name) => arrived.get(name) ?? name);
  if (preloaded.length === 0 || (agent.origin === target.id && renamed.join() === preloaded.join()))
    return agent;
  const native = Object.fromEntries(
    Object.entries(agent.native).map(([id, fields]) => [
      id,
      omit(fields, [findProvider(id)?.dependencies?.skills?.preloadKey ?? '']),
    ]),
  );
  const key = target.dependencies?.skills?.preloadKey;
  if (key !== undefined)
    return { ...agent, native: { ...native, [target.id]: { ...native[target.id], [key]: renamed } } };
  const { allow, deny } = agent.access;
  const loader = neutral('skill');
  const needsLoader =
    allow !== 'all' && !holds(agent.access, loader) && target.tools.nameOf(loader) !== undefined;
  return { ...agent, native, access: needsLoader ? { allow: [...allow, loader], deny } : agent.access };
}
