import { gains, isDangerous, sameAccess } from '../model/access.js';
import { declaredAccess } from '../model/agent.js';
import type { Change } from '../model/change.js';
import { type Finding, fullMessage } from '../model/finding.js';
import type { RuleId } from '../model/rules.js';
import { valueAt } from '../model/values.js';
import { listOf } from '../model/words.js';
import type { Definition, Provider } from '../providers/provider.js';
import { loadedBy, readSource } from '../providers/read.js';
import { stateLimits } from '../providers/shared/stated-limits.js';
import type { AgentFile } from '../workspace/agent-file.js';
import { type Config, knownTo } from '../workspace/config.js';
import { compareFields } from './compare.js';
import { compareTools } from './compare-tools.js';
import { fileNameIn, nameIn } from './naming.js';
import { overrideGains, supersedes, targetRemarks } from './remarks.js';
import { withMappings, withOverrides } from './tune.js';

export interface Job {
  file: AgentFile;
  definition: Definition;
  target: Provider;
}

export interface Ready {
  status: 'ready';
  content: string | Buffer;
  changes: Change[];
  /** The content is the source file, byte for byte. */
  verbatim: boolean;
  /** It gains write or shell access, with the user's consent. */
  consented: boolean;
  /** The commands that the target would start for it. */
  commands: string[];
}

export interface Refusal {
  status: 'held' | 'failed' | 'conflict';
  message: string;
  rule?: RuleId;
  changes: Change[];
}

export interface Policy {
  config: Config;
  allowsWider(target: Provider, name: string): boolean;
}

const TOOLS_KEPT: Change = { field: 'tools', status: 'kept', message: 'Unchanged.' };
const LIMITS_STATED: Change = {
  field: 'prompt',
  status: 'translated',
  message: 'A last paragraph states the limits that are not enforced.',
};
const UNDECODED: Change = {
  field: 'prompt',
  status: 'approximated',
  message: 'The source is not valid UTF-8, so some characters became \ufffd.',
};

export function refusalFor(finding: Finding, where: string): Refusal {
  return {
    status: 'failed',
    rule: finding.rule,
    message: `${where} (${finding.rule}): ${fullMessage(finding)}`,
    changes: [],
  };
}

/** Writes an agent for its target, reads the text back as the target would, and compares. */
export function translate(job: Job, { config, allowsWider }: Policy): Ready | Refusal {
  const { file, definition, target } = job;
  const declared = withOverrides(definition.agent, config);
  const agent = withMappings(declared, target, config);
  const copy = agent === definition.agent ? copyOf(job, config) : undefined;
  if (copy) return copy;

  const name = nameIn(target, agent);
  const written = target.write({ ...agent, name });
  const result = readAsTarget(written.text, name, target, config);
  if (agent.remote && valueAt(result, 'agent', 'remote') !== true) {
    return { status: 'failed', message: `It is a remote agent, and ${target.title} has none.`, changes: [] };
  }
  if ('status' in result) return result;
  const gained = gains(declaredAccess(declared), result.granted);
  const explained = [
    ...(written.changes ?? []),
    ...(file.bytes ? [UNDECODED] : []),
    ...targetRemarks(agent, result.findings, target),
  ];
  const compared = compareFields(agent, result.agent, target).filter(
    (change) => !explained.some((explanation) => supersedes(explanation, change)),
  );
  const changes = [
    ...compared,
    ...explained,
    ...overrideGains(definition.agent, declared),
    ...compareTools(agent, result, target, gained),
  ];
  const ready: Ready = {
    status: 'ready',
    content: written.text,
    changes,
    verbatim: false,
    consented: false,
    commands: result.commands,
  };

  const dangerous = gained.filter(isDangerous);
  // Back in the provider that it was written for, it is no wider than it ever was.
  const isHome = (): boolean =>
    agent.origin === target.id &&
    agent.access === definition.agent.access &&
    sameAccess(declaredAccess(agent), declaredAccess(result.agent));
  if (dangerous.length === 0 || isHome()) return ready;
  if (!allowsWider(target, agent.name)) {
    const message = `It would gain ${listOf(dangerous)} access in ${target.title}. Pass --allow-wider to accept that.`;
    return { status: 'held', message, changes };
  }
  return {
    ...ready,
    content: target.write({ ...agent, name, prompt: stateLimits(agent.prompt, agent.access, gained) }).text,
    changes: [
      ...changes.filter(({ field, status }) => field !== 'prompt' || status !== 'kept'),
      LIMITS_STATED,
    ],
    consented: true,
  };
}

/** A file goes to its own provider byte for byte, provided that it means the same in its new place. */
function copyOf({ file, definition: { agent }, target }: Job, config: Config): Ready | undefined {
  if (file.provider !== target || file.definitions.length > 1 || file.isSettings) return undefined;
  const same = readAsTarget(file.source.text, agent.name, target, config);
  if ('status' in same || same.listedAs !== agent.name) return undefined;
  const changes = [...compareFields(agent, same.agent, target), TOOLS_KEPT];
  return {
    status: 'ready',
    content: file.bytes ?? file.source.text,
    changes,
    verbatim: true,
    consented: false,
    commands: same.commands,
  };
}

function readAsTarget(
  text: string,
  name: string,
  target: Provider,
  config: Config,
): (Definition & { findings: Finding[] }) | Refusal {
  const reading = readSource(target, { text, relative: fileNameIn(target, name) }, knownTo(target, config));
  const [definition] = loadedBy(reading);
  const fault = reading.findings.withEffect('halts', 'skips', 'fails', 'unlimits');
  if (fault) return refusalFor(fault, 'The converted file would not work');
  if (definition) return { ...definition, findings: reading.findings.list };
  return {
    status: 'failed',
    message: `${target.title} would find no agent in the converted file.`,
    changes: [],
  };
}
