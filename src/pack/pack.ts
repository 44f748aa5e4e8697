import { policyFor } from '../convert/policy.js';
import type { HostOptions } from '../model/options.js';
import { type InstallReport, isProblem } from '../model/reports.js';
import { UsageError } from '../model/usage-error.js';
import { code } from '../model/words.js';
import { ActualState } from '../plan/actual-state.js';
import { Applier } from '../plan/apply.js';
import { removeEmptiedFolders } from '../plan/empty-folders.js';
import { observe } from '../plan/observe.js';
import { changesDisk, plan } from '../plan/plan.js';
import type { ArtefactRecord } from '../plan/record.js';
import { releasedGuardFinder } from '../plan/released-guards.js';
import { SourcePaths, sourceRoots } from '../plan/source-paths.js';
import { UserLinks } from '../plan/user-links.js';
import { PACKED_PLUGIN_NAME } from '../providers/plugins.js';
import { loadConfig } from '../workspace/config.js';
import { hostFrom } from '../workspace/host.js';
import { resolveOutput } from '../workspace/paths.js';
import { type PackedAgent, packAgentsFor } from './agents.js';
import { formatInventory, readInventory, saveInventory } from './inventory.js';
import { manifestsFor } from './manifests.js';
import { packTargets, Repository } from './repository.js';
import { installNotes, resultsOf } from './results.js';
import { findSources } from './sources.js';

export interface PackOptions extends HostOptions {
  /** Files or folders. */
  paths: readonly string[];
  /** The name of the plugin. */
  name: string;
  /** The root of the repository to write. */
  out: string;
  /** Provider ids. Default: every program that installs agents from a plugin. */
  to?: readonly string[];
  /** The format of the sources, where their location and content do not tell. */
  from?: string;
  allowWider?: boolean;
  /** Add a guard where a program would drop an agent's limits. */
  enforce?: boolean;
  /** Replace or remove hand-written and hand-edited files, keeping a backup. */
  force?: boolean;
  /** Write through links that subport did not make. */
  followLinks?: boolean;
  dryRun?: boolean;
  /** Change nothing. The report's `inStep` tells whether a run would. */
  check?: boolean;
}

/** Writes one set of agents as a repository of plugins, one for each program. */
export function packAgents(options: PackOptions): InstallReport {
  const { name, check, force } = options;
  const writes = !check && !options.dryRun;
  if (!PACKED_PLUGIN_NAME.test(name))
    throw new UsageError(
      `${code(name)} cannot name a plugin. Use up to 64 lower-case letters, digits and hyphens.`,
    );
  const host = hostFrom(options);
  const config = loadConfig(host, 'project');
  const targets = packTargets(options.to);
  const repository = new Repository(host, 'project', resolveOutput(host, options.out));
  const files = findSources(options, targets, repository, config);
  const policy = { ...policyFor(config, options.allowWider), enforce: options.enforce, plugin: name };
  const agents = targets.flatMap((target) => packAgentsFor(target, files, policy, repository));

  const inventory = readInventory(repository);
  const manifests = targets.map((target) => manifestsFor(target, name, inventory, repository));
  const recorded = inventory.filter(
    (record) => !manifests.some(({ handWritten }) => handWritten.includes(record.name)),
  );
  const desired = [...manifests, ...agents].flatMap((part) => part.desired);
  const links = new UserLinks(repository, options.followLinks);
  const sources = new SourcePaths(repository, () => files.map(({ path }) => path), sourceRoots(config, host));
  const context = { actual: new ActualState(repository), links, sources, isOurLink: () => false };
  const steps = plan(observe(desired, recorded, context), {
    force,
    check,
    shouldRetain: isRefused(agents),
    holdsReleasedGuard: releasedGuardFinder(repository, { inPlugin: true }),
  });

  const applied = writes ? new Applier(repository, links).apply(steps, host.progress) : undefined;
  const records = steps.flatMap((step) => (applied?.failures.has(step) ? step.before : step.after) ?? []);
  if (writes && formatInventory(records) !== formatInventory(inventory)) saveInventory(records, repository);
  if (writes) removeEmptiedFolders(steps, repository, links);
  const results = resultsOf(agents, steps, { destination: repository, links, applied });
  const inStep = !steps.some(changesDisk) && !results.some(isProblem);
  const run = results.some(isProblem) ? 'Resolve the problems, then run' : 'Run';
  const stale = `The packed files are out of date. ${run} this command without --check, and commit the result.`;
  const notes = writes ? installNotes(targets, name, repository) : check && !inStep ? [stale] : [];
  return { version: 1, results, inStep, notes };
}

/** An agent that is broken or held back keeps the files that an earlier run wrote for it. */
function isRefused(agents: readonly PackedAgent[]): (record: ArtefactRecord) => boolean {
  const refused = agents.filter(({ outcome }) => outcome.status !== 'ready').map(({ identity }) => identity);
  return (record) =>
    refused.some(({ provider, agent }) => provider === record.provider && record.agents.includes(agent));
}
