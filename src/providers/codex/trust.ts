import { join } from 'node:path';
import { valueAt } from '../../model/values.js';
import { parseToml } from '../../syntax/toml.js';
import type { Host } from '../layout.js';
import type { ApprovalContext, PendingApproval, UserSetup } from '../provider.js';
import { recordedFor } from '../shared/folder-keys.js';

export function codexHome({ env, home }: Host): string {
  return env.CODEX_HOME || join(home, '.codex');
}

export function isTrusted({ host, project, gitRoot, mainCheckout, load }: UserSetup): boolean {
  const data = load(join(codexHome(host), 'config.toml'), (text) => parseToml(text).data);
  const levels = [project, gitRoot, mainCheckout].map((folder) =>
    valueAt(recordedFor(valueAt(data, 'projects'), folder ?? project), 'trust_level'),
  );
  return levels.find((level) => level !== undefined) === 'trusted';
}

/** Codex records trusted folders and approved hooks in the user's config. */
export function configRepairStep({ host, repairStep }: UserSetup): string | undefined {
  return repairStep(join(codexHome(host), 'config.toml'), 'toml');
}

export function pendingApproval(question: ApprovalContext): PendingApproval | undefined {
  if (isTrusted(question)) return undefined;
  return {
    state: 'untrusted folder',
    step:
      configRepairStep(question) ??
      'Start `codex` in this folder and trust it; until then it skips project agents silently.',
  };
}
