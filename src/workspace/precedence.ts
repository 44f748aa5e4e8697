import { code } from '../model/words.js';
import { type AgentFile, listedBy } from './agent-file.js';
import { displayPath } from './paths.js';

/**
 * Marks each agent that loses to an earlier file. `files` share a provider and come highest precedence first.
 * Where only the winner is reported, as in a commit hook, the clash is shown on the winner.
 */
export function markShadowed(
  files: readonly AgentFile[],
  cwd: string,
  isReported: (file: AgentFile) => boolean,
): void {
  const winners = new Map<string, AgentFile>();
  for (const file of files) {
    if (listedBy(file).length === 0 && file.shadowed.length === 0)
      file.isTaken = (name) => {
        const winner = winners.get(`name ${name}`);
        return winner !== undefined && winner.folder === file.folder;
      };
    const identity = file.provider.layout.identity?.(file.source.relative);
    for (const definition of listedBy(file)) {
      const keys = [`name ${definition.listedAs}`, ...(identity === undefined ? [] : [`file ${identity}`])];
      const winner = keys.map((key) => winners.get(key)).find((found) => found !== undefined);
      if (winner) {
        file.shadowed.push(definition);
        reportClash(code(definition.listedAs), winner, file, cwd, isReported);
      } else {
        for (const key of keys) winners.set(key, file);
      }
    }
  }
}

function reportClash(
  name: string,
  winner: AgentFile,
  loser: AgentFile,
  cwd: string,
  isReported: (file: AgentFile) => boolean,
): void {
  const { title, layout } = loser.provider;
  const rule = winner.folder === loser.folder ? 'duplicate-name' : 'shadowed-name';
  const remedy = 'Rename or remove one of them.';
  const outcome = layout.merges ? 'merges the two, and its settings win' : 'uses that file instead';
  loser.findings.add(
    rule,
    ['name'],
    `${displayPath(cwd, winner.path)} also defines ${name}, so ${title} ${outcome}.`,
    remedy,
  );
  if (isReported(loser) || loser.folder?.borrowed) return;
  winner.findings.add(
    rule,
    ['name'],
    `${displayPath(cwd, loser.path)} also defines ${name}, and in ${title} this file wins over it.`,
    remedy,
  );
}
