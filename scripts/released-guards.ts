import { SCRIPT_FILE } from '../src/guard/data.js';
import released from '../src/guard/released.json' with { type: 'json' };
import { FULL_ACCESS } from '../src/model/access.js';
import { unique } from '../src/model/values.js';
import type { GuardedAgent } from '../src/providers/guard.js';
import { PROVIDERS } from '../src/providers/registry.js';
import { guardDigest, pluginGuardKey } from '../src/providers/shared/released-guards.js';

const AGENT = { name: 'a', description: '', prompt: '', access: FULL_ACCESS, native: {} };

/** By provider, the digests that are listed already and that of this script. Any build may end up in a project. */
export function releasedGuards(script: string): Record<string, string[]> {
  const digests: Record<string, string[]> = { ...released };
  const record = (key: string, { artefacts }: Pick<GuardedAgent, 'artefacts'> = { artefacts: [] }): void => {
    const files = artefacts.filter((one) => one.kind === 'file');
    const texts = new Map(files.map(({ name, content }) => [name, content.toString()]));
    if (!texts.has(SCRIPT_FILE)) return;
    texts.set(SCRIPT_FILE, script);
    digests[key] = unique([...(digests[key] ?? []), guardDigest((name) => texts.get(name))]);
  };
  for (const { id, guard } of PROVIDERS) {
    record(id, guard?.add('', AGENT, 'project'));
    record(pluginGuardKey(id), guard?.addInPlugin?.('', AGENT, 'kit'));
  }
  return digests;
}
