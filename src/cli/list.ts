import type { Command } from 'commander';
import type { ScopeChoice } from '../model/options.js';
import { UsageError } from '../model/usage-error.js';
import { code, listOf } from '../model/words.js';
import { writeJson } from '../report/json-pieces.js';
import { painter } from '../report/terminal.js';
import { columnsOf } from './columns.js';
import { examples, providersHelp } from './help.js';
import type { Io } from './io.js';
import { formatOption, scopeOption, sharedOption } from './options.js';

interface Flags {
  provider?: string[];
  scope: ScopeChoice;
  format: 'text' | 'json';
}

export function addList(program: Command, io: Io): void {
  program
    .command('list')
    .description('show each agent in each provider, and why one does not show up')
    .argument('[name...]', 'names or glob patterns (default: every agent)')
    .addOption(sharedOption('--provider <ids>'))
    .addOption(scopeOption('all'))
    .addOption(formatOption())
    .addHelpText('after', providersHelp)
    .addHelpText(
      'after',
      examples({
        'subport list': 'Does each program offer my agents, and do their guards run?',
        'subport list reviewer --provider codex': 'Why does Codex not show this one?',
        'subport list --scope all': 'With your own agents and installed plugins',
      }),
    )
    .action(async (names: string[], flags: Flags) => {
      const { listAgents } = await import('../list/list.js');
      const { listText } = await import('../report/list-text.js');
      const report = listAgents({ ...io.host, names, providers: flags.provider, scope: flags.scope });
      if (flags.format === 'json') writeJson(report, io.out);
      if (report.agents.length === 0) throw nothingFound(names, flags);
      if (flags.format === 'text') io.out(listText(report.agents, painter(io.colour), columnsOf(io)));
    });
}

function nothingFound(names: readonly string[], { provider, scope }: Flags): UsageError {
  const named = names.length > 0 ? ` named ${listOf(names.map(code))}` : '';
  const where = provider ? ` for ${listOf(provider)}` : '';
  if (scope === 'all') return new UsageError(`Found no agent${named}${where}.`);
  const collection =
    named || where
      ? ''
      : ' For a collection that is not installed, run `subport lint .` or `subport audit .`';
  return new UsageError(
    `Found no agent${named}${where} in the ${scope} scope. Try \`--scope all\`.${collection}`,
  );
}
