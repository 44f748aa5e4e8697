import { dirname, join, sep } from 'node:path';
import { sha256 } from '../../model/hash.js';
import { entriesOf, stringsIn, valueAt } from '../../model/values.js';
import { parseJsonSettings } from '../../syntax/json.js';
import type { Host } from '../layout.js';
import type { ApprovalContext, PendingApproval, UserSetup } from '../provider.js';
import { recordedFor } from '../shared/folder-keys.js';

export function geminiHome({ env, home }: Host): string {
  return join(env.GEMINI_CLI_HOME || home, '.gemini');
}

function trustFile(host: Host): string {
  return host.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(geminiHome(host), 'trustedFolders.json');
}

export function trustStep({ host, repairStep }: UserSetup): string {
  return (
    repairStep(trustFile(host), 'jsonc') ??
    'Start `gemini` in this folder, trust it, and acknowledge the new agents when it asks.'
  );
}

export function pendingApproval(question: ApprovalContext): PendingApproval | undefined {
  if (!isTrusted(question)) {
    return {
      state: 'untrusted folder',
      step: trustStep(question),
    };
  }
  const { host, project, definition, text, load, repairStep } = question;
  const record = join(geminiHome(host), 'acknowledgments', 'agents.json');
  const acknowledged = load(record, parseJsonSettings);
  const { agent_card_url: cardUrl, agent_card_json: card } = definition.agent.native.gemini ?? {};
  const expected = cardUrl ?? sha256(stringsIn([card])[0] ?? text);
  if (valueAt(recordedFor(acknowledged, project), definition.listedAs) === expected) return undefined;
  return {
    state: 'not acknowledged',
    step:
      repairStep(record, 'jsonc') ??
      'Start `gemini` in this folder and acknowledge each new or changed agent.',
  };
}

export function isTrusted({ host, project, load }: UserSetup): boolean {
  const read = (path: string): unknown => load(path, parseJsonSettings);
  if (host.env.GEMINI_RESTRICTED_MODE === 'true' || host.env.GEMINI_CLI_TRUST_WORKSPACE === 'false')
    return false;
  if (host.env.GEMINI_CLI_TRUST_WORKSPACE === 'true') return true;
  if (valueAt(read(join(geminiHome(host), 'settings.json')), 'security', 'folderTrust', 'enabled') === false)
    return true;
  const rules = entriesOf(read(trustFile(host)));
  const [closest] = rules
    .filter(([path, level]) =>
      comparable(project).startsWith(comparable(level === 'TRUST_PARENT' ? dirname(path) : path)),
    )
    .sort(([a], [b]) => b.length - a.length);
  return closest !== undefined && closest[1] !== 'DO_NOT_TRUST';
}

/** On Windows and macOS Gemini CLI records and compares folders in lower case. */
function comparable(folder: string): string {
  const path = join(folder, sep);
  return ['win32', 'darwin'].includes(process.platform) ? path.toLowerCase() : path;
}
