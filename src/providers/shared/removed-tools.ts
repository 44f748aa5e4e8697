import { heldTools } from '../../model/access.js';
import { type Tool, uniqueTools } from '../../model/tool.js';
import { anyCovers } from '../../model/tool-search.js';
import type { Definition } from '../provider.js';
import { accessOfLists, type ToolSet } from './tool-lists.js';

/** Applies settings that take whole tools from every agent. `names` may name MCP tools too. */
export function removeTools(definition: Definition, names: readonly string[], set: ToolSet): void {
  if (names.length === 0) return;
  const { agent, granted, offered = [] } = definition;
  const left = offered.filter((name) => !names.includes(name));
  const grantedBy = (allowed: readonly string[]): readonly Tool[] =>
    heldTools(accessOfLists({ allowed, denied: [] }, set).granted);
  // A power stays while another tool that is still offered gives it.
  const kept = grantedBy(left);
  const lost = grantedBy(names).filter((tool) => !anyCovers(kept, tool));
  const denied = accessOfLists({ allowed: undefined, denied: names }, set).declared.deny;
  const deny = uniqueTools([...agent.access.deny, ...denied.filter((tool) => tool.kind !== 'native')]);
  definition.agent = { ...agent, access: { ...agent.access, deny } };
  definition.granted = { ...granted, deny: [...granted.deny, ...lost] };
  definition.offered = left;
}
