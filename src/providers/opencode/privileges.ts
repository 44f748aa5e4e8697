import { code } from '../../model/words.js';
import type { Definition } from '../provider.js';
import { builtInAgent } from './built-in-agents.js';
import { isFromFile } from './definition.js';
import { decisionFor, type PermissionRule, rulesFor, rulesOf } from './permission.js';

export function privileges(definition: Definition): string[] {
  const rules = isFromFile(definition) ? rulesOf(definition.part.fields) : [];
  const name = definition.listedAs;
  return [
    ...(approvesEnvFiles(rules) ? ['read `.env` files without asking'] : []),
    ...(approvesLoops(rules) ? ['go on repeating a tool call without asking'] : []),
    ...(builtInAgent(name).mode === 'primary' ? [`change OpenCode's own primary agent ${code(name)}`] : []),
  ];
}

/** OpenCode asks before it reads one, unless it is an example. A plain `read: allow` is too usual to hold an agent back. */
function approvesEnvFiles(rules: readonly PermissionRule[]): boolean {
  return rulesFor('read', rules).some(
    ({ pattern, action }) =>
      action === 'allow' && /\.env\b/i.test(pattern) && !pattern.endsWith('.env.example'),
  );
}

function approvesLoops(rules: readonly PermissionRule[]): boolean {
  const { general, exceptions } = decisionFor('doom_loop', rules);
  return [general, ...exceptions].some((rule) => rule?.action === 'allow');
}
