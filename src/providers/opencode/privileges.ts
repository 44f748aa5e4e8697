import { code } from '../../model/words.js';
import type { Definition } from '../provider.js';
import { matchesWildcard, wildcardsOverlap } from '../shared/wildcard.js';
import { builtInAgent } from './built-in-agents.js';
import { isFromFile } from './definition.js';
import { decisionFor, isUnmatchablePath, type PermissionRule, rulesFor, rulesOf } from './permission.js';

/** By default OpenCode asks before it reads one of these, unless the name ends like `EXAMPLE`. */
const ENV_FILES = ['*.env', '*.env.*'];
const EXAMPLE = '.env.example';

export function privileges(definition: Definition): string[] {
  const rules = isFromFile(definition) ? rulesOf(definition.part.fields) : [];
  const name = definition.listedAs;
  return [
    ...(ENV_FILES.some((files) => approvesReading(files, rules)) ? ['read `.env` files without asking'] : []),
    ...(approvesLoops(rules) ? ['go on repeating a tool call without asking'] : []),
    ...(builtInAgent(name).mode === 'primary' ? [`change OpenCode's own primary agent ${code(name)}`] : []),
  ];
}

/** An `allow` counts if it can match one of the files, and no later rule asks about or denies them all. */
function approvesReading(files: string, allRules: readonly PermissionRule[]): boolean {
  const rules = rulesFor('read', allRules).filter(
    ({ pattern }) => !isUnmatchablePath({ key: 'read', pattern }),
  );
  // A `?` would match the `*` in `files` as if that were one character.
  const closed = rules.findLastIndex(
    ({ pattern, action }) => action !== 'allow' && !pattern.includes('?') && matchesWildcard(pattern, files),
  );
  return rules
    .slice(closed + 1)
    .some(
      ({ pattern, action }) =>
        action === 'allow' && !pattern.endsWith(EXAMPLE) && wildcardsOverlap(pattern, files),
    );
}

function approvesLoops(rules: readonly PermissionRule[]): boolean {
  const { general, exceptions } = decisionFor('doom_loop', rules);
  return [general, ...exceptions].some((rule) => rule?.action === 'allow');
}
