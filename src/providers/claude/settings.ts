import { stringsIn, valueAt } from '../../model/values.js';
import { code } from '../../model/words.js';
import { parseJsonSettings } from '../../syntax/json.js';
import type { Settings } from '../provider.js';

export function delegationDenials(data: unknown): string[] {
  return stringsIn(valueAt(data, 'permissions', 'deny')).filter((rule) =>
    /^(?:Agent|Task)(?:\(|$)/.test(rule),
  );
}

export const settings: Settings = {
  fileName: 'settings.json',
  read: (findings) => ({ data: parseJsonSettings(findings.text) }),
  review({ listedAs, agent }, findings, session) {
    const rules = session.settings.flatMap(delegationDenials);
    const denial = rules.find((rule) => ['', `(${listedAs})`].includes(rule.replace(/^\w+/, '')));
    if (denial !== undefined) {
      findings.fail(
        'denied-by-settings',
        ['name'],
        `settings.json denies ${code(denial)}`,
        'Remove that rule from `permissions.deny`.',
      );
    }
    if (agent.native.claude?.isolation === 'worktree' && session.inGitRepository === false) {
      const cause = 'it needs a worktree, and the project is not a git repository';
      findings.fail('unusable-value', ['isolation'], cause, 'Run `git init`, or remove `isolation`.');
    }
  },
};
