import { powersOf } from '../model/access.js';
import { code, count, listOf } from '../model/words.js';
import { type AgentFile, isProse, listedBy, nameOf } from '../workspace/agent-file.js';
import type { Subject } from './session.js';

export interface Subjects {
  /** One for each name, to delegate to. */
  tried: Subject[];
  /** Files whose name another file holds, so that a delegation would tell nothing about them. */
  eclipsed: Subject[];
}

/** With no names, every agent but those that are switched off or overridden on purpose. */
export function chooseSubjects(
  files: readonly AgentFile[],
  names: readonly string[],
  isWanted: (name: string) => boolean,
): Subjects {
  const working = files.flatMap((file) =>
    listedBy(file).map((definition) => ({ name: definition.listedAs, file, definition })),
  );
  const broken = files
    .filter((file) => listedBy(file).length === 0 && !isProse(file))
    .map((file) => ({ name: nameOf(file), file }))
    .filter(
      ({ name, file }) =>
        file.findings.list.some(({ severity }) => severity === 'error') ||
        (names.includes(name) && file.shadowed.length === 0),
    );
  const subjects: Subjects = { tried: [], eclipsed: [] };
  const taken = new Set<string>();
  for (const subject of [...working, ...broken].filter(({ name }) => isWanted(name))) {
    const isTaken =
      taken.has(subject.name) ||
      subject.file.shadowed.length > 0 ||
      subject.file.findings.list.some(({ rule }) => rule === 'reserved-name');
    subjects[isTaken && !('definition' in subject) ? 'eclipsed' : 'tried'].push(subject);
    taken.add(subject.name);
  }
  return subjects;
}

export function hasOnlyServerTools({ definition, file }: Subject): boolean {
  return (
    definition?.offered?.length === 0 &&
    powersOf(definition.granted).includes('MCP') &&
    !file.findings.withEffect('fails')
  );
}

export function unexercisedIn({ definition }: Subject): string[] {
  if (!definition) return [];
  const { mcpServers = [], remote, access, native, origin = '' } = definition.agent;
  const listsMcp = access.allow !== 'all' && access.allow.some((tool) => tool.kind === 'mcp');
  return [
    ...(remote ? ['its remote card'] : []),
    ...(native[origin]?.hooks ? ['its hooks'] : []),
    ...(native[origin]?.skills ? ['its skills'] : []),
    ...(mcpServers.length > 0
      ? [`${count(mcpServers.length, 'MCP server')} (${listOf(mcpServers.map(({ name }) => code(name)))})`]
      : listsMcp
        ? ['its MCP tools']
        : []),
  ];
}
