import type { Host } from '../providers/layout.js';
import type { Definition, Gate } from '../providers/provider.js';
import type { AgentFile } from './agent-file.js';
import { readText, realPath } from './disk.js';
import { gitRootOf } from './folders.js';

/** Finds the step that the user must still take before a program offers a project agent. */
export function gateFinder(host: Host): (file: AgentFile, definition: Definition) => Gate | undefined {
  const parsed = new Map<string, unknown>();
  const load = (path: string, parse: (text: string) => unknown): unknown => {
    if (!parsed.has(path)) parsed.set(path, parse(readText(path) ?? ''));
    return parsed.get(path);
  };
  return ({ provider, folder, source }, definition) => {
    if (!provider.gate || folder?.project === undefined) return undefined;
    const project = realPath(folder.project);
    return provider.gate({ host, project, gitRoot: gitRootOf(project), text: source.text, definition, load });
  };
}
