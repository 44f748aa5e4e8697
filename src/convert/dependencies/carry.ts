import type { Agent } from '../../model/agent.js';
import { change, type FieldChange } from '../../model/change-kinds.js';
import { canonical } from '../../providers/canonical/index.js';
import { isInline } from '../../providers/shared/servers.js';
import { mayNameDependencies, namedServers, namedSkills } from '../../workspace/dependencies/named.js';
import type { ConversionPolicy } from '../policy.js';
import type { Refusal } from '../refusal.js';
import type { ConversionInput } from '../task.js';
import type { Carried } from './carried.js';
import { unresolvedReferences } from './references.js';
import { replacerFor } from './replacements.js';
import { carryServers } from './servers.js';
import { carrySkills } from './skills.js';

/** Prepares what an agent depends on for its target. The agent is the very same object if nothing in it changes. */
export function carry(source: Agent, input: ConversionInput, policy: ConversionPolicy): Carried | Refusal {
  const { target } = input;
  const reworded = replacerFor(target, policy.config)?.(source.prompt);
  const agent = reworded?.replaced.length ? { ...source, prompt: reworded.text } : source;
  const changes: FieldChange[] = reworded?.replaced.length
    ? [change('prompt', 'replaced', { names: reworded.replaced })]
    : [];
  const start: Carried = { agent, artefacts: [], commands: [], changes };
  // The canonical format is no program, so everything in it still means what it did.
  if (target === canonical) return start;
  changes.push(...unresolvedReferences(agent, target));
  if (policy.plugin !== undefined) changes.push(...leftOutOfPlugin(agent));
  const { dependencies } = policy;
  if (!dependencies || !mayNameDependencies(agent)) return start;
  const withSkills = carrySkills(start, input, dependencies);
  return 'status' in withSkills ? withSkills : carryServers(withSkills, input, policy, dependencies);
}

function leftOutOfPlugin(agent: Agent): FieldChange[] {
  const own = new Set(agent.mcpServers?.filter(isInline).map(({ name }) => name));
  const named = {
    skills: namedSkills(agent),
    mcpServers: namedServers(agent).filter((name) => !own.has(name)),
  };
  return Object.entries(named).flatMap(([field, names]) =>
    names.length > 0 ? [change(field, 'not-packed', { names })] : [],
  );
}
