import type { Change, ChangeStatus } from './change.js';
import { type Problem, wordingOf } from './rule.js';
import type { Power } from './tool.js';
import { code, count, listOf } from './words.js';

/** One way in which a conversion can change a field. `program` is the title of the target. */
interface ChangeKind<Values> {
  status: ChangeStatus;
  message(values: Values, program: string): string;
}

function kind<Values = undefined>(
  status: ChangeStatus,
  message: ChangeKind<Values>['message'],
): ChangeKind<Values> {
  return { status, message };
}

type Names = { names: readonly string[] };
type Name = { name: string };
type Missing = Name & { canCarry: boolean };
type Powers = { powers: readonly Power[] };
type Replacement = { from: string; to: string };

const quoted = ({ names }: Names): string => listOf(names.map(code));
const became = ({ from, to }: Replacement): string => `${code(from)} became ${code(to)}.`;
const respelt = (placeholders: number, program: string): string =>
  `Respelt ${count(placeholders, '`${word}` placeholder')}, which ${program} would take for inputs.`;

const KINDS = {
  unchanged: kind('kept', () => 'Unchanged.'),
  trimmed: kind('kept', (_, program) => `${program} trims the white space around it.`),
  'inherits-model': kind('kept', () => "It inherits the session's model."),
  'inherits-tools': kind('kept', () => 'It inherits every tool.'),

  rewritten: kind('translated', (_, program) => `Written in ${program}'s terms.`),
  set: kind<{ to: string }>('translated', ({ to }) => `Set to ${code(to)}.`),
  mapped: kind<Replacement>('translated', became),
  'denials-listed': kind('translated', () => 'The denials became a list of the tools that remain.'),
  'search-ignores-denial': kind<Names>(
    'widened',
    (paths, program) =>
      `${program} does not limit a search by path, so the agent can still find text in ${quoted(paths)}.`,
  ),
  replaced: kind<Names>('translated', (texts) => `Replaced ${quoted(texts)}, as subport.yaml asks.`),
  'skills-carried': kind<Names>('translated', (skills, program) => `${program} finds ${quoted(skills)}.`),
  'server-reserved': kind<Name>(
    'translated',
    ({ name }, program) => `${code(name)} is in ${program}'s settings, and denied to the other agents.`,
  ),
  'limits-stated': kind<{ isGuarded: boolean }>('translated', ({ isGuarded }) =>
    isGuarded
      ? 'A last paragraph tells the model its limits, and the guard is made from it.'
      : 'A last paragraph states the limits that the file itself cannot enforce.',
  ),
  'placeholders-respelt': kind<{ placeholders: number }>('translated', ({ placeholders }, program) =>
    respelt(placeholders, program),
  ),

  guarded: kind<Powers>(
    'enforced',
    ({ powers }, program) =>
      `${program} alone would drop the limits on ${listOf(powers)} access, so a guard enforces them.`,
  ),

  nearest: kind<Replacement>('approximated', became),
  renamed: kind<Replacement>(
    'approximated',
    ({ from, to }, program) => `${program} cannot use ${code(from)}, so it became ${code(to)}.`,
  ),
  'name-taken': kind<Replacement>(
    'approximated',
    ({ from, to }) => `It became ${code(to)}, to keep it apart from other agents named ${code(from)}.`,
  ),
  'replaces-built-in': kind<{ name: string }>(
    'approximated',
    ({ name }, program) => `Under this name it replaces ${program}'s own ${code(name)} agent.`,
  ),
  'line-breaks': kind(
    'approximated',
    (_, program) => `${program} reads its line breaks or \`\\n\` differently.`,
  ),
  undecoded: kind('approximated', () => 'The source is not valid UTF-8, so some characters became \ufffd.'),
  'outside-file-copied': kind<Name>(
    'approximated',
    ({ name }) =>
      `The text of ${code(name)}, which lies outside the project, was copied in. Check it before you share the new file.`,
  ),
  'placeholders-approximated': kind<{ placeholders: number; example: string }>(
    'approximated',
    ({ placeholders, example }, program) =>
      `${respelt(placeholders, program)} Check ${code(example)}: its language has no exact other spelling.`,
  ),
  'listed-by-search': kind<Names>(
    'approximated',
    (tools, program) => `${program}'s file search stands in for ${quoted(tools)}.`,
  ),
  'list-as-denials': kind(
    'approximated',
    () =>
      "Written as denials, since `allow` would approve. A custom or plugin tool stays available if its name has no `_` and is as long as a listed tool's: deny it by name.",
  ),
  'confirmation-added': kind<Names>(
    'approximated',
    (tools, program) =>
      `${program} will ask before each use of ${quoted(tools)}, whatever the project's rules say: its only other way to permit a part of a tool or of MCP is to approve it.`,
  ),
  'skills-offered': kind<Names>(
    'approximated',
    (skills, program) =>
      `${program} preloads no skill. The agent is offered ${quoted(skills)}, and decides when to load one.`,
  ),
  'skills-unlisted': kind<Names>(
    'approximated',
    (skills, program) =>
      `${program} shows a subagent no list of skills. Name ${quoted(skills)} in the prompt, so that it knows to load that.`,
  ),
  'secrets-referenced': kind<Names>(
    'approximated',
    (variables) => `Secrets are not copied. Set ${quoted(variables)} in the environment.`,
  ),
  'secret-copied': kind(
    'approximated',
    () =>
      'The new file holds the same secret as its source. Write a variable in its place before you commit it.',
  ),
  'placeholders-unfilled': kind<Names & { owner: string; id: string }>(
    'approximated',
    (values, program) =>
      `${values.owner} fills in ${quoted(values)}, and ${program} does not. \`replacements.${values.id}\` in subport.yaml can give a text instead.`,
  ),
  'references-unfilled': kind<Names & { owner: string }>(
    'approximated',
    (values) =>
      `${values.owner} fills in ${quoted(values)} only in its settings, so the new file has that as plain text.`,
  ),
  'defaults-lost': kind<Names>(
    'approximated',
    (variables, program) =>
      `${program} gets no default for ${quoted(variables)}, so set that in the environment.`,
  ),
  'server-files-missing': kind<Name & Names & { id: string }>(
    'approximated',
    (values, program) =>
      `${code(values.name)} needs ${quoted(values)}, which is not in the folder where ${program} starts it. \`replacements.${values.id}\` in subport.yaml can give the full path.`,
  ),
  'servers-need-trust': kind(
    'approximated',
    (_, program) => `${program} starts a project's servers only once you have trusted the folder there.`,
  ),
  'server-shared': kind<Name>(
    'approximated',
    ({ name }, program) =>
      `${code(name)} is in ${program}'s settings, where the main agent and every agent without a limit get it too.`,
  ),
  'foreign-reference': kind<Name & { equivalent: string | undefined; id: string }>(
    'approximated',
    ({ name, equivalent, id }, program) =>
      `The prompt mentions ${code(name)}, which ${program} ${equivalent === undefined ? 'does not use' : `calls ${code(equivalent)}`}. \`replacements.${id}\` in subport.yaml can reword it.`,
  ),
  'server-settings-lost': kind<Names>(
    'approximated',
    (keys, program) => `${program} has no equivalent of ${quoted(keys)}.`,
  ),
  'variables-withheld': kind<Names>(
    'approximated',
    (variables, program) =>
      `${program} may not pass ${quoted(variables)} to a server in an agent's file. It does to one in its settings, where --with mcp puts it.`,
  ),
  'variables-unexpanded': kind(
    'approximated',
    (_, program) =>
      `${program} does not expand variables in an agent's own server. It does in its settings, where --with mcp puts it.`,
  ),

  'partly-denied': kind<Names>(
    'narrowed',
    (tools, program) =>
      `${program} cannot deny only a part of ${quoted(tools)}, so the agent gets none of it.`,
  ),
  withheld: kind<Names & { reason: string }>(
    'narrowed',
    (values) => `${values.reason}, so the agent does not get ${quoted(values)}.`,
  ),
  'narrowed-by-setting': kind<{ reason: string }>('narrowed', ({ reason }) => reason),
  'narrowed-by-guard': kind<{ reason: string }>('narrowed', ({ reason }) => reason),
  'denials-narrowed': kind<Powers>(
    'narrowed',
    ({ powers }) =>
      `The denials became a list of the tools that remain, which leaves out ${listOf(powers)} access.`,
  ),

  'no-such-setting': kind('dropped', (_, program) => `${program} has no such setting.`),
  'no-such-model': kind<{ model: string }>(
    'dropped',
    ({ model }, program) =>
      `${program} has no equivalent of ${code(model)}, so the agent inherits the session's model.`,
  ),
  'no-such-tool': kind<Names>(
    'dropped',
    (tools, program) => `${program} has no equivalent of ${quoted(tools)}.`,
  ),
  'limits-lifted': kind<Names>(
    'dropped',
    (tools, program) =>
      `${program} cannot deny or confine ${quoted(tools)}. The agent gains no power by that.`,
  ),
  'unknown-denial': kind<Names>(
    'dropped',
    (tools, program) => `${program} has no known equivalent of ${quoted(tools)} to deny.`,
  ),
  'servers-lost': kind<Names & { canCarry: boolean }>(
    'dropped',
    (servers, program) =>
      `The agent's file cannot set up ${quoted(servers)} in ${program}. ${servers.canCarry ? 'Pass --with mcp, or configure' : 'Configure'} it there.`,
  ),
  'servers-not-started': kind<{ settingsFile: string }>(
    'dropped',
    ({ settingsFile }, program) =>
      `${program} never starts the servers in an agent's file. Pass --with mcp, or add them to ${settingsFile}, where every agent gets them.`,
  ),
  'not-carried': kind<Names & { owner: string }>(
    'dropped',
    (values, program) =>
      `${values.owner}'s ${quoted(values) || 'setting'} cannot be carried over to ${program}.`,
  ),
  'ignored-by-target': kind<{ problem: Problem }>(
    'dropped',
    ({ problem }, program) => wordingOf({ problem, program }).message,
  ),
  'settings-broken': kind<Names>(
    'dropped',
    (files) =>
      `No limit in ${quoted(files)} is carried over, since that is not valid. \`subport lint\` says why.`,
  ),
  'manifest-broken': kind<Name>(
    'dropped',
    ({ name }) =>
      `Its plugin does not load, because ${code(name)} is not valid, so it was read as a file on its own. \`subport lint\` on the plugin says why.`,
  ),
  'server-keys-left': kind<Names>('dropped', (keys) => `subport does not carry ${quoted(keys)}.`),
  'skill-missing': kind<Missing>(
    'dropped',
    ({ name, canCarry }, program) =>
      `${program} will not find the skill ${code(name)}. ${canCarry ? 'Pass --with skills to copy it.' : 'Install it there.'}`,
  ),
  'server-missing': kind<Missing>(
    'dropped',
    ({ name, canCarry }, program) =>
      `${program} will not find the MCP server ${code(name)}. ${canCarry ? 'Pass --with mcp to set it up.' : 'Configure it there.'}`,
  ),
  'not-packed': kind<Names>(
    'dropped',
    (dependencies) =>
      `The plugin does not include ${quoted(dependencies)}. Add that to it yourself, or tell its users to.`,
  ),
  'delegate-missing': kind<Name & { owner: string }>(
    'dropped',
    ({ name, owner }, program) =>
      `It delegates to ${owner}'s own ${code(name)}, which ${program} does not have.`,
  ),
  'restriction-unused': kind<Names>(
    'dropped',
    (limits, program) =>
      `${program} does not apply ${quoted(limits)}. The agent has no tool there that this bears on.`,
  ),

  'powers-gained': kind<Powers>(
    'widened',
    ({ powers }, program) =>
      `${program} cannot enforce the limits, so the agent gains ${listOf(powers)} access.`,
  ),
  'gained-despite-guard': kind<Powers>(
    'widened',
    ({ powers }) => `Even with the guard, the agent gains ${listOf(powers)} access.`,
  ),
  'server-filter-lost': kind<Name>(
    'widened',
    ({ name }, program) =>
      `${program}'s settings cannot limit ${code(name)} to some of its tools, so the agent gains MCP access.`,
  ),
  'restriction-lost': kind<Names & Powers>(
    'widened',
    (values, program) =>
      `${program} does not apply ${quoted(values)}, which limits ${listOf(values.powers)} access.`,
  ),
  'approved-in-advance': kind<Powers>(
    'widened',
    ({ powers }, program) => `${program} would let the agent use ${listOf(powers)} access without asking.`,
  ),
  'unknown-tools-gained': kind<Names>(
    'widened',
    (tools) => `The agent gains ${quoted(tools)}, and subport does not know what that can do.`,
  ),
  'beyond-guard': kind<{ reason: string }>('widened', ({ reason }) => reason),
  'not-enforced': kind<{ problem: Problem }>(
    'widened',
    ({ problem }, program) => `${wordingOf({ problem, program }).message} No guard can prevent that.`,
  ),
  'guard-left-behind': kind(
    'widened',
    () => 'The file depends on a guard, which is not copied with it. Pass --enforce to write that too.',
  ),
  'settings-left-behind': kind(
    'widened',
    (_, program) =>
      `Some of its limits are in ${program}'s settings, so the copy keeps them only where those settings apply.`,
  ),
  'override-adds': kind<Powers>(
    'widened',
    ({ powers }) => `The override in subport.yaml adds ${listOf(powers)} access.`,
  ),
  'gained-elsewhere': kind<Powers & { reader: { id: string; title: string } }>(
    'widened',
    ({ powers, reader }) =>
      `${reader.title} reads this file too but not its limits, so there the agent gains ${listOf(powers)} access. Convert it for ${code(reader.id)} as well: that copy takes its place.`,
  ),
};

type KindId = keyof typeof KINDS;
type ValuesOf<K extends KindId> = Parameters<(typeof KINDS)[K]['message']>[0];

/** A change as data. It is worded only when it is reported. */
export interface FieldChange<K extends KindId = KindId> {
  field: string;
  kind: K;
  status: ChangeStatus;
  values: ValuesOf<K> | undefined;
}

export function change<K extends KindId>(
  field: string,
  id: K,
  ...[values]: undefined extends ValuesOf<K> ? [] : [ValuesOf<K>]
): FieldChange<K> {
  return { field, kind: id, status: KINDS[id].status, values };
}

export function describeChange({ field, kind: id, status, values }: FieldChange, program: string): Change {
  const { message }: ChangeKind<unknown> = KINDS[id];
  return { field, status, message: message(values, program) };
}
