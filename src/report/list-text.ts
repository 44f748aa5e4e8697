import { spellingsOf } from '../convert/naming.js';
import type { ListedAgent } from '../model/reports.js';
import { groupBy, unique } from '../model/values.js';
import { listOf } from '../model/words.js';
import { PROVIDERS } from '../providers/registry.js';
import { type BreakableCell, fittedTable } from './fitted-table.js';
import { DEFAULT_COLUMNS, fitsScreen, type Paint, paragraphs } from './terminal.js';

/** How many explanations go above a table that fills the screen. */
const MAX_LEADING_ROWS = 5;
const HEADINGS = ['agent', 'scope'];

export function listText(agents: readonly ListedAgent[], paint: Paint, columns = DEFAULT_COLUMNS): string {
  const rows = fittedTable(matrix(agents), HEADINGS.length, columns, paint);
  const reasons = explanations(agents, paint);
  if (fitsScreen([rows])) return paragraphs([rows, reasons.flat()]);
  const [leading, rest] = [reasons.slice(0, MAX_LEADING_ROWS).flat(), reasons.slice(MAX_LEADING_ROWS).flat()];
  if (rest.length > 0) leading.push(paint('The other reasons follow the table.', 'dim'));
  // A log is read from the top and a terminal from the bottom.
  const summary = tallies(agents, paint);
  const pointer = leading.length > 0 ? [paint('The reasons and next steps are above the table.', 'dim')] : [];
  return paragraphs([summary, leading, rows, rest, [...summary, ...pointer]]);
}

function tallies(agents: readonly ListedAgent[], paint: Paint): string[] {
  return PROVIDERS.flatMap(({ id, title }) => {
    const states = agents.flatMap((agent) => (agent.provider === id ? agent.states : []));
    const parts = [...groupBy(states, (state) => state)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([state, { length }]) => `${length} ${length > 1 ? state.replace(/^works/, 'work') : state}`);
    return parts.length > 0 ? `${paint(title, 'bold')}: ${parts.join(', ')}` : [];
  });
}

function matrix(agents: readonly ListedAgent[]): BreakableCell[][] {
  const ids = PROVIDERS.map(({ id }) => id).filter((id) => agents.some(({ provider }) => provider === id));
  const header = [...HEADINGS, ...ids].map((text): BreakableCell => ({ parts: [text], style: 'bold' }));
  const rows = [
    ...groupBy(agents, ({ agent, scope }) => `${scope} ${spellingsOf(agent).at(-1) || agent}`).values(),
  ].flatMap((group) => {
    const columns = ids.map((id) => group.filter(({ provider }) => provider === id));
    // Two files of one name in one provider take a row each.
    return Array.from({ length: Math.max(...columns.map((column) => column.length)) }, (_, index) => [
      { parts: [(index === 0 ? group[0] : columns.find((column) => column[index])?.[index])?.agent ?? ''] },
      { parts: [group[0].scope] },
      ...columns.map((column) => cellFor(column[index])),
    ]);
  });
  return [header, ...rows];
}

/** Each message once, under the files that it is about. The one that affects most comes first. */
function explanations(agents: readonly ListedAgent[], paint: Paint): string[][] {
  const all = agents.flatMap(({ path, messages }) => messages.map((message) => ({ path, message })));
  return [...groupBy(all, ({ message }) => message)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([message, group]) => [
      paint(listOf(unique(group.map(({ path }) => path)), 3), 'bold'),
      ...message.split('\n').map((line) => `  ${paint(line)}`),
    ]);
}

function cellFor(agent: ListedAgent | undefined): BreakableCell {
  if (!agent) return { parts: ['-'], style: 'dim' };
  const { installed, states } = agent;
  const details = [strongestPowerOf(agent), agent.guard === 'active' && 'guard active', installed]
    .filter(Boolean)
    .join(', ');
  return {
    parts: [
      ...states.map((state, index) => (index < states.length - 1 ? `${state},` : state)),
      ...(details ? [`(${details})`] : []),
    ],
    style: states.includes('works') ? 'green' : 'yellow',
  };
}

/** The most that the agent can do, in a word. */
function strongestPowerOf({ access, readOnly }: ListedAgent): string | undefined {
  if (access.length === 0) return undefined;
  if (readOnly) return 'read-only';
  return (
    ['shell', 'write', 'MCP', 'delegation'].find((power) => access.includes(power)) ??
    'commands or unknown tools'
  );
}
