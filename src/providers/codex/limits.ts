import { type Access, allExcept, FULL_ACCESS, powersOf, READ_ONLY } from '../../model/access.js';
import { mcp, neutral, powerOf, type Tool, type ToolId } from '../../model/tool.js';
import { entriesOf, type Fields, omit, stringsIn, valueAt } from '../../model/values.js';
import { statedAccess } from '../shared/stated-limits.js';

export function readOnlyKey(data: Fields): string | undefined {
  if (data.sandbox_mode === 'read-only') return 'sandbox_mode';
  return data.default_permissions === ':read-only' ? 'default_permissions' : undefined;
}

/** A read-only sandbox is taken to rule out delegates too, unless the limits paragraph lists them. */
function readOnlyDenials({ developer_instructions: prompt }: Fields): Tool[] {
  const stated = typeof prompt === 'string' ? statedAccess(prompt) : undefined;
  const delegates = stated && stated.allow !== 'all' && powersOf(stated).includes('delegation');
  return READ_ONLY.deny.filter((tool) => !delegates || powerOf(tool) !== 'delegation');
}

/** What a role's author switched off. Codex obeys only `shell_tool`, but another program may obey the rest. */
export function switchedOffIn(data: Fields): Access {
  const isOff = (table: unknown, key: string): boolean =>
    table !== undefined && valueAt(table, key) === false;
  const deny: Tool[] = readOnlyKey(data) ? readOnlyDenials(data) : [];
  if (isOff(data.features, 'shell_tool')) deny.push(neutral('shell'));
  if (isOff(data.features, 'multi_agent') || isOff(data.agents, 'enabled')) deny.push(neutral('delegate'));
  if (data.web_search === 'disabled') deny.push(neutral('web-search'), neutral('web-fetch'));
  for (const [name, server] of entriesOf(data.mcp_servers))
    if (isOff(server, 'enabled')) deny.push(mcp(name));
  return allExcept(deny);
}

/** What config.toml takes from every agent. Its sandbox binds a delegate too, so delegation stays. */
export function sessionLimits(config: Fields): Access {
  const { deny } = switchedOffIn(omit(config, ['features', 'agents']));
  const disabledTools = entriesOf(config.mcp_servers).flatMap(([server, settings]) =>
    stringsIn(valueAt(settings, 'disabled_tools')).map((name) => mcp(server, name)),
  );
  const shell = valueAt(config, 'features', 'shell_tool') === false ? [neutral('shell')] : [];
  return {
    allow: 'all',
    deny: [...deny.filter((tool) => powerOf(tool) !== 'delegation'), ...disabledTools, ...shell],
  };
}

/** Reading needs the shell, and without it only `apply_patch` writes. */
export function grantedTo(offered: readonly string[]): Access {
  if (offered.includes('exec_command')) return FULL_ACCESS;
  const lost: ToolId[] = ['shell', 'read', 'list', 'glob', 'grep'];
  if (!offered.includes('apply_patch')) lost.push('write', 'edit');
  return allExcept(lost.map((id) => neutral(id)));
}
