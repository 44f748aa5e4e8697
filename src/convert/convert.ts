import { posix, resolve } from 'node:path';
import type { ConvertOptions } from '../model/options.js';
import type { AgentResult, ConvertReport } from '../model/reports.js';
import { UsageError } from '../model/usage-error.js';
import { groupBy, once, unique } from '../model/values.js';
import { code, listOf } from '../model/words.js';
import type { Provider } from '../providers/provider.js';
import { providerFor } from '../providers/registry.js';
import { slug } from '../providers/shared/spelling.js';
import { type AgentFile, isProse, nameOf, type ScanContext } from '../workspace/agent-file.js';
import { loadConfig } from '../workspace/config.js';
import { realPath } from '../workspace/disk.js';
import { primaryFolder } from '../workspace/folders.js';
import { hostFrom } from '../workspace/host.js';
import { displayPath, toPosix } from '../workspace/paths.js';
import { scan } from '../workspace/scan.js';
import { errandsFor, policyFor, refuseCollisions } from './jobs.js';
import { Outlet } from './outlet.js';
import { translate } from './translate.js';

export async function convertAgents(options: ConvertOptions): Promise<ConvertReport> {
  const { paths = [] } = options;
  const host = hostFrom(options);
  const targets = unique(options.to).map(providerFor);
  if (targets.length === 0) throw new UsageError('Name at least one provider to convert to.');
  const context: ScanContext = { host, config: loadConfig(host, 'project'), alone: true };
  const provider = options.from === undefined ? undefined : providerFor(options.from);
  for (const target of targets) checkOut(options.out, target);
  const found = scan({ paths, provider, scope: 'project' }, context).filter((file) => !isProse(file));
  const files = paths.length === 0 ? withoutEarlierOutput(found, targets) : found;
  if (files.length === 0) throw new UsageError(`Found no agent file in ${listOf(paths) || 'this project'}.`);
  const results: AgentResult[][] = [];
  for (const target of targets) results.push(await convertTo(target, files, options, context));
  return { version: 1, results: results.flat() };
}

function checkOut(out: string | undefined, { layout }: Provider): void {
  const own = layout.folders.find((folder) => folder.primary && folder.scope === 'project')?.path;
  if (typeof own !== 'string' || !`/${posix.normalize(`${toPosix(out ?? '')}/`)}`.endsWith(`/${own}/`))
    return;
  throw new UsageError(
    `\`--out\` names the project, and subport adds ${code(own)} itself. Leave that part off.`,
  );
}

/** With no path given, what an earlier run wrote to a target must not come back as a rival source. */
function withoutEarlierOutput(files: readonly AgentFile[], targets: readonly Provider[]): AgentFile[] {
  return [...groupBy(files, (file) => slug(nameOf(file)) || file.path).values()].flatMap((namesakes) => {
    const sources = namesakes.filter(({ provider }) => !targets.includes(provider));
    return sources.length > 0
      ? sources
      : namesakes.filter(({ provider }) => provider === namesakes[0].provider);
  });
}

/** `polish` has the last word on each converted text. */
export async function convertTo(
  target: Provider,
  files: readonly AgentFile[],
  options: Omit<ConvertOptions, 'to'>,
  context: ScanContext,
  polish: (content: string | Buffer) => string | Buffer = (content) => content,
): Promise<AgentResult[]> {
  const { host, config } = context;
  const show = (path: string): string => displayPath(host.cwd, path);
  const folder = primaryFolder(target, host, 'project', resolve(host.cwd, options.out ?? '.')) ?? '';
  const policy = policyFor(config, options.allowWider);
  const isInPlace = (file: AgentFile): boolean =>
    !options.inMemory && file.provider === target && file.folder?.path === folder;
  const all = files.flatMap((file) => errandsFor(file, target));
  const errands = refuseCollisions(
    all.filter(({ file }) => !isInPlace(file)),
    ({ file }) => show(file.path),
  );
  const sources = once(() => new Set(files.map((file) => realPath(file.path))));
  const outlet = new Outlet(target, folder, errands, sources, options, context);

  const results = [...all.filter(({ file }) => isInPlace(file)), ...errands].map((errand): AgentResult => {
    const { agent, file, job } = errand;
    const source = show(file.path);
    const identity = {
      agent,
      source,
      provider: target.id,
      path: isInPlace(file) ? source : show(outlet.pathOf(errand)),
    };
    if (job && isInPlace(file)) return { ...identity, status: 'unchanged', changes: [] };
    const translation = job ? translate(job, policy) : errand.refusal;
    if (translation.status !== 'ready') return { ...identity, ...translation };
    const { changes } = translation;
    const content = polish(translation.content);
    if (options.inMemory) return { ...identity, status: 'written', changes, content: content.toString() };
    return { ...identity, ...outlet.deliver(errand, content), changes };
  });
  const failures = await outlet.close();
  return failures.size === 0
    ? results
    : results.map((result) => ({ ...result, ...failures.get(result.path) }));
}
