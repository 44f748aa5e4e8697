// An audit has a row for each program that an agent is in, while a reviewer thinks of those rows as one agent.

import type { AuditedAgent } from '../model/reports.js';
import { groupBy } from '../model/values.js';
import { slug } from '../providers/shared/spelling.js';

/** The rows of each agent, in the order of its first. Namesakes within one program are different agents. */
export function rowsByAgent(rows: readonly AuditedAgent[]): AuditedAgent[][] {
  const seen = new Map<string, number>();
  const groups = groupBy(rows, ({ agent, scope, provider, convertedFrom }) => {
    // A conversion respells a name that its target would refuse.
    const name = `${scope} ${slug(agent) || agent}`;
    const inProgram = `${convertedFrom} ${provider} ${name}`;
    const earlier = seen.get(inProgram) ?? 0;
    seen.set(inProgram, earlier + 1);
    return `${earlier} ${name}`;
  });
  return [...groups.values()];
}
