// What the table, the Markdown and the annotations of an audit all say.

import type { AuditedAgent, AuditNote, AuditReport } from '../model/reports.js';
import { POWERS } from '../model/tool.js';
import { byCodeUnit, groupBy, unique } from '../model/values.js';
import { count, listOf } from '../model/words.js';
import { rowsByAgent } from './audit-copies.js';

const MOST_DANGEROUS_FIRST = ['shell', 'write', 'delegation', 'MCP', 'web', 'read'];

export function runsCommands({ access, commands }: AuditedAgent): boolean {
  return access.includes('shell') || commands.length > 0;
}

/** The report's summary, in a sentence or two. */
export function headline({ agents, base }: AuditReport): string {
  if (!base)
    return [
      ...groupBy(agents, ({ convertedFrom, provider }) => (convertedFrom === undefined ? '' : provider)),
    ]
      .sort(([a], [b]) => byCodeUnit(a, b))
      .map(([target, group]) => (target === '' ? tally(group) : `Converted to ${target}, ${tally(group)}`))
      .join(' ');
  const since = `since ${base.commit.slice(0, 7)}`;
  const wider = agents.filter(({ gained = [] }) => gained.length > 0);
  const narrower = agents.filter(({ gained = [] }) => gained.length === 0);
  const first =
    wider.length > 0
      ? changeSentence(wider, `can do more ${since}`)
      : `No agent can do more ${since} (${count(base.agents, 'definition')} compared).`;
  return narrower.length > 0 ? `${first} ${changeSentence(narrower, 'can do less')}` : first;
}

/** One edit of a source changes each installed copy, and must not read as several agents. */
function changeSentence(rows: readonly AuditedAgent[], predicate: string): string {
  const agents = rowsByAgent(rows).length;
  const programs = unique(rows.map(({ provider }) => provider)).length;
  const spread = agents < rows.length ? `, in ${count(programs, 'program')}` : '';
  return `${count(agents, 'agent')} ${predicate}${spread}.`;
}

function tally(agents: readonly AuditedAgent[]): string {
  const others = agents.filter((agent) => !runsCommands(agent));
  const writers = others.filter(({ access }) => access.includes('write')).length;
  const parts = [
    `${agents.length - others.length || 'none'} can run commands`,
    writers > 0 && `${writers} can write files but run no command`,
    others.length > writers &&
      `${others.length - writers} can ${writers > 0 ? 'do neither' : 'neither write nor run them'}`,
  ];
  return `${count(agents.length, 'agent')}: ${parts.filter(Boolean).join(', ')}.`;
}

export function powersLabel({ access }: AuditedAgent): string {
  if (access.length === POWERS.length) return 'all';
  return MOST_DANGEROUS_FIRST.filter((power) => access.includes(power)).join(' ') || 'none';
}

export function programLabel({ provider, convertedFrom }: AuditedAgent): string {
  return convertedFrom === undefined ? provider : `${convertedFrom}>${provider}`;
}

/** What stands out about an agent besides its powers and commands. */
export function remarksOn(agent: AuditedAgent): string[] {
  if (agent.change === 'removed') return ['removed'];
  return [
    agent.change === 'added' && 'new',
    agent.skipsApproval && 'skips approvals',
    agent.guard !== 'none' && `guard ${agent.guard}`,
    agent.held && 'would be held back',
    !agent.canStart && 'cannot start',
    agent.scope === 'user' && "user's",
    // Unknown tools add no risk to an agent that has the shell.
    agent.unknownTools.length > 0 &&
      !agent.access.includes('shell') &&
      `unknown powers: ${listOf(agent.unknownTools, 3)}`,
  ].filter((remark) => typeof remark === 'string');
}

/** The remarks on an agent, and why it can run commands. */
export function notesOn(agent: AuditedAgent): string[] {
  return [...remarksOn(agent), ...(agent.shellReason ? [agent.shellReason] : [])];
}

/** An entry of the report's `gained` or `lost`, in words. */
export function describeLabel(label: string): string {
  return label === 'skipsApproval'
    ? 'the right to skip approvals'
    : label.replace(/^(command|server|tool): /, 'the $1 ');
}

/** The sections about the policy that are not empty: loosened rules, violations and unchecked files. */
export function policySections({
  violations,
  skipped,
  base,
}: AuditReport): [title: string, notes: AuditNote[]][] {
  const sections: [string, AuditNote[]][] = [
    ['The policy was loosened', base?.loosened ?? []],
    ['Against the policy', violations],
    [
      'Could not be checked',
      skipped.filter(({ unchecked }) => unchecked).map(({ path, message }) => ({ path, message, line: 1 })),
    ],
  ];
  return sections.filter(([, notes]) => notes.length > 0);
}

export function skippedSentence({ skipped }: AuditReport): string | undefined {
  const checked = skipped.filter(({ unchecked }) => !unchecked);
  if (checked.length === 0) return undefined;
  const paths = listOf(unique(checked.map(({ path }) => path)), 2);
  return `Not counted, since they do not load or convert: ${paths}. \`--format json\` says why.`;
}
