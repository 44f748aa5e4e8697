import { memoised } from '../model/values.js';
import type { Definition, PendingApproval, UserSetup } from '../providers/provider.js';
import type { AgentFile } from './agent-file.js';
import { type FileHost, fsOf, readText } from './file-system.js';
import { repairStep } from './repair-step.js';
import { gitRootOf, mainCheckoutOf } from './repository.js';

export type ApprovalFinder = (file: AgentFile, definition: Definition) => PendingApproval | undefined;

/** Finds the step that the user must still take before a program offers a project agent. */
export function approvalFinder(host: FileHost): ApprovalFinder {
  const setupFor = setupFinder(host);
  return ({ provider, folder, source }, definition) =>
    folder?.project === undefined
      ? undefined
      : provider.pendingApproval?.({ ...setupFor(folder.project), text: source.text, definition });
}

/** What a provider needs to look up the user's trust in a project. Each file is parsed once. */
export function setupFinder(host: FileHost): (project: string) => UserSetup {
  const fs = fsOf(host);
  const parsed = new Map<string, unknown>();
  const load = (path: string, parse: (text: string) => unknown): unknown => {
    if (!parsed.has(path)) parsed.set(path, parse(readText(fs, path) ?? ''));
    return parsed.get(path);
  };
  const steps = new Map<string, string | undefined>();
  const repairOnce: UserSetup['repairStep'] = (path, syntax) => {
    if (!steps.has(path)) steps.set(path, repairStep(fs, path, syntax));
    return steps.get(path);
  };
  return memoised(String, (folder: string): UserSetup => {
    const project = fs.realPath(folder);
    const gitRoot = gitRootOf(fs, project);
    const mainCheckout = gitRoot === undefined ? undefined : mainCheckoutOf(fs, gitRoot);
    return { host, project, gitRoot, mainCheckout, load, repairStep: repairOnce };
  });
}
