import { gains, isDangerous, sameAccess } from '../model/access.js';
import { type Agent, declaredAccess } from '../model/agent.js';
import type { Change } from '../model/change.js';
import { type Finding, fullMessage } from '../model/finding.js';
import type { RuleId } from '../model/rules.js';
import { valueAt } from '../model/values.js';
import { listOf } from '../model/words.js';
import type { Definition, Provider, Written } from '../providers/provider.js';
import { loadedBy, readSource } from '../providers/read.js';
import { stateLimits } from '../providers/shared/stated-limits.js';
import type { AgentFile } from '../workspace/agent-file.js';
import { type Config, knownTo } from '../workspace/config.js';
import { compareFields } from './compare.js';
import { compareTools } from './compare-tools.js';
import { fileNameIn, nameIn } from './naming.js';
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

export function refusalFor(finding: Finding, where: string): Refusal {
  return {
    status: 'failed',
    rule: finding.rule,
    message: `${where} (${finding.rule}): ${fullMessage(finding)}`,
    changes: [],
  };
}

/** Writes an agent for its target, reads the text back as the target would, and compares. */
export function translate(
  { file, definition, target }: Job,
  { config, allowsWider }: Policy,
): Ready | Refusal {
  const declared = withOverrides(definition.agent, config);
  const agent = withMappings(declared, target, config);
  const name = nameIn(target, agent);
  const readBack = (written: Written): Definition | Refusal =>
    readAsTarget(written.text, name, target, config);
  const write = (prompt: string): Written => target.write({ ...agent, name, prompt });

  if (
    file.provider === target &&
    agent === definition.agent &&
    file.definitions.length === 1 &&
    !file.isSettings
  ) {
    const same = readBack(file.source);
    if ('listedAs' in same && same.listedAs === agent.name) {
      const changes = [
        ...compareFields(agent, same.agent, target),
        { field: 'tools', status: 'kept' as const, message: 'Unchanged.' },
      ];
      return {
        status: 'ready',
        content: file.bytes ?? file.source.text,
        changes,
        verbatim: true,
        consented: false,
        commands: same.commands,
      };
    }
  }

  let written = write(agent.prompt);
  const result = readBack(written);
  if (agent.remote && valueAt(result, 'agent', 'remote') !== true) {
    return { status: 'failed', message: `It is a remote agent, and ${target.title} has none.`, changes: [] };
  }
  if ('status' in result) return result;
  const isHome =
    agent.origin === target.id && sameAccess(declaredAccess(agent), declaredAccess(result.agent));
  const gained = isHome ? [] : gains(declaredAccess(declared), result.granted);
  const changes = listChanges(
    agent,
    result,
    written,
    file,
    compareTools(agent, result, target, gained),
    target,
  );
  const dangerous = gained.filter(isDangerous);
  if (dangerous.length > 0) {
    if (!allowsWider(target, agent.name)) {
      return {
        status: 'held',
        message: `It would gain ${listOf(dangerous)} access in ${target.title}. Pass --allow-wider to accept that.`,
        changes,
      };
    }
    written = write(stateLimits(agent.prompt, agent.access, gained));
    changes.push({
      field: 'prompt',
      status: 'translated',
      message: 'A last paragraph states the limits that are not enforced.',
    });
  }
  return {
    status: 'ready',
    content: written.text,
    changes: withoutRedundantKept(changes),
    verbatim: false,
    consented: dangerous.length > 0,
    commands: result.commands,
  };
}

function readAsTarget(text: string, name: string, target: Provider, config: Config): Definition | Refusal {
  const reading = readSource(target, { text, relative: fileNameIn(target, name) }, knownTo(target, config));
  const [definition] = loadedBy(reading);
  const fault = reading.findings.withEffect('halts', 'skips', 'fails', 'unlimits');
  if (fault) return refusalFor(fault, 'The converted file would not work');
  return (
    definition ?? {
      status: 'failed',
      message: `${target.title} would find no agent in the converted file.`,
      changes: [],
    }
  );
}

function listChanges(
  agent: Agent,
  result: Definition,
  written: Written,
  file: AgentFile,
  tools: Change[],
  target: Provider,
): Change[] {
  const explained = written.changes ?? [];
  const compared = compareFields(agent, result.agent, target).filter(
    ({ field }) => !explained.some((change) => change.field === field),
  );
  const undecoded: Change[] = file.bytes
    ? [
        {
          field: 'prompt',
          status: 'approximated',
          message: 'The source is not valid UTF-8, so some characters became \ufffd.',
        },
      ]
    : [];
  return [...compared, ...explained, ...undecoded, ...tools];
}

function withoutRedundantKept(changes: readonly Change[]): Change[] {
  const changed = new Set(changes.filter(({ status }) => status !== 'kept').map(({ field }) => field));
  return changes.filter(({ field, status }) => status !== 'kept' || !changed.has(field));
}
