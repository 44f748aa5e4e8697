import type { AuditedAgent, AuditNote, AuditReport } from '../model/reports.js';
import { groupBy, unique } from '../model/values.js';
import { listOf } from '../model/words.js';
import { findProvider } from '../providers/registry.js';
import { rowsByAgent } from './audit-copies.js';
import {
  describeLabel,
  headline,
  notesOn,
  policySections,
  powersLabel,
  programLabel,
  remarksOn,
  runsCommands,
  skippedSentence,
} from './audit-words.js';
import {
  type Cell,
  DEFAULT_COLUMNS,
  displayWidth,
  fitsScreen,
  type Paint,
  paragraphs,
  printable,
  type Style,
  table,
} from './terminal.js';

const MIN_COLUMNS = 60;
/** How many reasons for the shell, and how many notes on the policy, go above the table. */
const MAX_LEADING_ROWS = 6;
const GAP = 2;
const MIN_NAME_WIDTH = 20;
const MIN_NOTES_WIDTH = 22;

export function auditText(report: AuditReport, paint: Paint, columns = DEFAULT_COLUMNS): string {
  const page = new Page(paint, Math.max(columns, MIN_COLUMNS));
  const { agents, base } = report;
  const rows = base
    ? rowsByAgent(agents)
        .flat()
        .flatMap((agent) => page.change(agent))
    : page.table(agents);
  const policy = policySections(report).map(([title, notes]) => page.section(title, notes));
  const [leading, trailing] = policy.flat().length > 2 * MAX_LEADING_ROWS ? [[], policy] : [policy, []];
  const pointer = trailing.length > 0 ? page.wrap(pointerTo(report), 0, 'red') : [];
  const scrolls = !fitsScreen([rows]);
  const reasons = scrolls && !base ? page.reasons(agents) : [];
  const skipped = page.wrap(skippedSentence(report) ?? '', 0, 'dim');
  const summary = page.wrap(headline(report), 0, 'bold');
  const top = [...summary, ...pointer];
  // A log is read from the top and a terminal from the bottom, so a long report has its summary at both ends.
  return paragraphs([top, ...leading, reasons, rows, ...trailing, skipped, scrolls ? summary : []]);
}

function pointerTo(report: AuditReport): string {
  const parts = policySections(report).map(([title, { length }]) => `${title}: ${length}.`);
  return `${parts.join(' ')} The details are at the end.`;
}

class Page {
  constructor(
    private readonly paint: Paint,
    private readonly columns: number,
  ) {}

  /** The agents that can run commands, grouped by the reason. It goes above a table that is longer than a screen. */
  reasons(agents: readonly AuditedAgent[]): string[] {
    const hasSeveralPrograms = unique(agents.map(({ provider }) => provider)).length > 1;
    const all = agents.flatMap((agent) =>
      reasonsForCommands(agent, hasSeveralPrograms).map((reason) => ({ agent: agent.agent, reason })),
    );
    if (all.length === 0) return [];
    const groups = [...groupBy(all, ({ reason }) => reason)].sort(([, a], [, b]) => b.length - a.length);
    const lines = groups.slice(0, MAX_LEADING_ROWS).flatMap(([reason, group]) => {
      const names = group.map(({ agent }) => agent);
      const lineWith = (most: number): string => `${group.length} × ${reason}: ${listOf(names, most)}`;
      const most = [4, 3, 2].find((amount) => displayWidth(lineWith(amount)) + GAP <= this.columns);
      return this.wrap(lineWith(most ?? 1), GAP);
    });
    const rest =
      groups.length > MAX_LEADING_ROWS ? this.wrap('The table has the other reasons.', GAP, 'dim') : [];
    return [this.paint('Why they can run commands', 'bold'), ...lines, ...rest];
  }

  table(agents: readonly AuditedAgent[]): string[] {
    const widest = (cell: (agent: AuditedAgent) => string, title: string): number =>
      agents.reduce((most, agent) => Math.max(most, cell(agent).length), title.length);
    const fixed = widest(programLabel, 'program') + widest(powersLabel, 'powers') + 3 * GAP;
    const room = Math.max(MIN_NAME_WIDTH, this.columns - fixed - MIN_NOTES_WIDTH);
    const names = agents.map(({ agent }) => shortened(agent, room));
    const cells = agents.map((agent, index): Cell[] => [
      { text: names[index] ?? '' },
      { text: programLabel(agent) },
      { text: powersLabel(agent), style: styleOf(agent) },
      // `table` trims each row, so this placeholder keeps the padding before the notes. It is cut off below.
      { text: '|' },
    ]);
    const header = ['agent', 'program', 'powers'].map((text): Cell => ({ text, style: 'bold' }));
    const [top = '', ...rows] = table([[...header, { text: '|' }], ...cells], this.paint).map((row) =>
      row.slice(0, -1),
    );
    const left =
      this.columns - fixed - names.reduce((most, name) => Math.max(most, displayWidth(name)), 'agent'.length);
    const lines = agents.flatMap((agent, index) => {
      const row = rows[index] ?? '';
      const notes = notesOn(agent).join('; ');
      const own =
        displayWidth(notes) <= left
          ? [(row + this.paint(notes)).trimEnd()]
          : [row.trimEnd(), ...this.wrap(notes, 2 * GAP)];
      return [...own, ...this.started(agent)];
    });
    return [left >= 'notes'.length ? top + this.paint('notes', 'bold') : top.trimEnd(), ...lines];
  }

  change(agent: AuditedAgent): string[] {
    const { causes = [], lost = [] } = agent;
    const about = [programLabel(agent), ...remarksOn(agent)].join(', ');
    return [
      ...this.wrap(`${agent.agent} (${about})`, 0, 'bold'),
      ...causes.flatMap((cause) => this.note(cause, '+ ', 'red')),
      ...(lost.length > 0 ? this.wrap(`- It loses ${listOf(lost.map(describeLabel))}.`, GAP, 'green') : []),
    ];
  }

  section(title: string, notes: readonly AuditNote[]): string[] {
    return [this.paint(title, 'bold'), ...notes.flatMap((note) => this.note(note, '', 'red'))];
  }

  /** Later lines are indented further, so that no text of a definition can pass for a row. */
  wrap(text: string, indent: number, style?: Style): string[] {
    const lines: string[] = [];
    // Masked whole, since a part of a secret would no longer be recognised.
    for (let rest = printable(text); rest !== ''; ) {
      const margin = ' '.repeat(lines.length === 0 ? indent : indent + GAP);
      const line = firstLineOf(rest, this.columns - margin.length);
      lines.push(margin + this.paint(line.trimEnd(), style));
      rest = rest.slice(line.length);
    }
    return lines;
  }

  /** A command is never cut short, since its end can matter most. */
  private started({ commands, servers }: AuditedAgent): string[] {
    return [
      ...commands.flatMap((command) => this.wrap(`$ ${command}`, 2 * GAP, 'red')),
      ...servers.flatMap((url) => this.wrap(`connects to ${url}`, 2 * GAP)),
    ];
  }

  private note({ message, path, line }: AuditNote, mark: string, style: Style): string[] {
    return [...this.wrap(mark + message, GAP, style), ...this.wrap(`${path}:${line}`, 2 * GAP, 'dim')];
  }
}

function reasonsForCommands(
  { provider, commands, shellReason }: AuditedAgent,
  namesProgram: boolean,
): string[] {
  const title = findProvider(provider)?.title ?? provider;
  return [commands.length > 0 && 'its hooks or servers start commands', shellReason]
    .filter((reason) => typeof reason === 'string')
    .map((reason) => (namesProgram ? `${title}: ${reason}` : reason));
}

function styleOf(agent: AuditedAgent): Style | undefined {
  if (runsCommands(agent)) return 'red';
  return agent.access.includes('write') ? 'yellow' : undefined;
}

/** The longest start of the text that fits, up to a space if there is one in its second half. */
function firstLineOf(text: string, width: number): string {
  const characters = [...text.slice(0, 2 * width)].slice(0, width);
  while (characters.length > 1 && displayWidth(characters.join('')) > width) characters.pop();
  const line = characters.join('');
  const space = line.lastIndexOf(' ');
  return line.length < text.length && space > line.length / 2 ? line.slice(0, space + 1) : line;
}

/** Keeps the end, since the start of a long name is usually its plugin's. */
function shortened(name: string, width: number): string {
  if (displayWidth(name) <= width) return name;
  const characters = [...printable(name)].slice(-(width - 1));
  while (displayWidth(characters.join('')) >= width) characters.shift();
  return `…${characters.join('')}`;
}
