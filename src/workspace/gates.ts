import type { Host } from '../providers/layout.js';
import type { Definition, Gate } from '../providers/provider.js';
import type { AgentFile } from './agent-file.js';
import { readText, realPath } from './disk.js';
import { gitRootOf } from './folders.js';

/** The step that the user must still take before the program offers this project agent. */
export function gateFor(
  { provider, folder, source }: AgentFile,
  definition: Definition,
  host: Host,
): Gate | undefined {
  if (!provider.gate || folder?.project === undefined) return undefined;
  const project = realPath(folder.project);
  return provider.gate({
    host,
    project,
    gitRoot: gitRootOf(project),
    text: source.text,
    definition,
    readText,
  });
}
