import { basename } from 'node:path';
import { isReadOnly, powersOf } from '../model/access.js';
import { fullMessage } from '../model/finding.js';
import type { ScopeChoice } from '../model/options.js';
import type { ListedAgent } from '../model/reports.js';
import { detachedCopy } from '../model/values.js';
import { listOf } from '../model/words.js';
import type { Definition, Provider } from '../providers/provider.js';
import { loadedBy } from '../providers/read.js';
import { type AgentFile, listedBy, nameOf, type ScanContext } from '../workspace/agent-file.js';
import { approvalFinder } from '../workspace/approvals.js';
import { weakerReaderFinder } from '../workspace/borrowed.js';
import { guardFinder } from '../workspace/guard-state.js';
import { type AgentProblem, faultOf, guardProblem } from './states.js';

/** What a file says of one agent, before other files are taken into account. */
export interface AgentFacts extends Pick<ListedAgent, 'agent' | 'access' | 'readOnly' | 'guard'> {
  isListed: boolean;
  fault: AgentProblem | undefined;
  /** A project agent that still waits for approval does not shadow the user's agent of that name. */
  faultIfRivalWaits: AgentProblem | undefined;
  approval: AgentProblem | undefined;
  guardProblem: AgentProblem | undefined;
}

export interface FileFacts {
  /** One for each agent, or one for a file that defines none. */
  agents: AgentFacts[];
  /** Says which settings would bear on the file, if they could be read. */
  brokenSettings: AgentProblem | undefined;
  /** The programs that borrow the file, and give it more power than its folder's owner does. */
  weakerReaders: { reader: Provider; message: string }[];
}

export function factFinder(scope: ScopeChoice, context: ScanContext): (file: AgentFile) => FileFacts {
  const approvalFor = approvalFinder(context.host);
  const guardOf = guardFinder(context.host);
  const weakerReadersOf = weakerReaderFinder(context, scope);
  const agentFacts = (file: AgentFile, definition: Definition | undefined, isListed: boolean): AgentFacts => {
    const loaded = loadedBy(file).length > 0 ? definition : undefined;
    const approval = loaded && approvalFor(file, loaded);
    const guard = loaded && guardOf(file, loaded);
    const granted = guard?.state === 'active' ? guard.granted : loaded?.granted;
    return {
      // Without its extension, a settings file would pass for an agent.
      agent: detachedCopy(definition?.listedAs ?? (file.isSettings ? basename(file.path) : nameOf(file))),
      access: [...(granted ? powersOf(granted) : [])],
      readOnly: loaded !== undefined && granted !== undefined && isReadOnly({ ...loaded, granted }),
      guard: guard?.state ?? 'none',
      isListed,
      fault: faultOf(file, definition, false),
      faultIfRivalWaits: faultOf(file, definition, file.folder?.scope === 'user'),
      approval: approval && { state: approval.state, message: approval.step },
      guardProblem: guard && guardProblem(guard),
    };
  };
  return (file) => {
    const listed = new Set<Definition | undefined>(listedBy(file));
    const definitions = file.definitions.length > 0 ? file.definitions : [undefined];
    const weaker = file.folder?.borrowed ? [] : weakerReadersOf(file);
    return {
      agents: definitions.map((definition) => agentFacts(file, definition, listed.has(definition))),
      brokenSettings: file.brokenSettings && {
        message: `No limit in ${listOf(file.brokenSettings)} is counted, since that cannot be read. \`subport lint\` says why.`,
      },
      weakerReaders: weaker.map((one) => ({ reader: one.reader, message: fullMessage(one) })),
    };
  };
}
