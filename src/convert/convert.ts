import { join, resolve, sep } from 'node:path';
import type { ConvertOptions } from '../model/options.js';
import type { AgentResult, ConvertReport } from '../model/reports.js';
import { UsageError } from '../model/usage-error.js';
import { unique } from '../model/values.js';
import { listOf } from '../model/words.js';
import type { Provider } from '../providers/provider.js';
import { providerFor } from '../providers/registry.js';
import { type AgentFile, isProse, type ScanContext } from '../workspace/agent-file.js';
import { writeAtomically } from '../workspace/atomic-write.js';
import { loadConfig } from '../workspace/config.js';
import { linkStatOf, readContent, realPath, systemReason } from '../workspace/disk.js';
import { primaryFolder } from '../workspace/folders.js';
import { hostFrom } from '../workspace/host.js';
import { displayPath } from '../workspace/paths.js';
import { scan } from '../workspace/scan.js';
import { type Errand, errandsFor, policyFor, refuseCollisions, residentAgents } from './jobs.js';
import { type Ready, translate } from './translate.js';

type Outcome = Pick<AgentResult, 'status' | 'message' | 'content'>;

export function convertAgents(options: ConvertOptions): ConvertReport {
  const { paths = [] } = options;
  const host = hostFrom(options);
  const targets = unique(options.to).map(providerFor);
  if (targets.length === 0) throw new UsageError('Name at least one provider to convert to.');
  const context: ScanContext = { host, config: loadConfig(host, 'project'), alone: true };
  const provider = options.from === undefined ? undefined : providerFor(options.from);
  const files = scan({ paths, provider, scope: 'project' }, context).filter((file) => !isProse(file));
  if (files.length === 0) throw new UsageError(`Found no agent file in ${listOf(paths) || 'this project'}.`);
  return { version: 1, results: targets.flatMap((target) => convertTo(target, files, options, context)) };
}

/** `polish` has the last word on each converted text. */
export function convertTo(
  target: Provider,
  files: readonly AgentFile[],
  options: ConvertOptions,
  context: ScanContext,
  polish: (ready: Ready) => Ready = (ready) => ready,
): AgentResult[] {
  const { host, config } = context;
  const show = (path: string): string => displayPath(host.cwd, path);
  const folder = primaryFolder(target, host, 'project', resolve(host.cwd, options.out ?? '.')) ?? '';
  const policy = policyFor(config, options.allowWider);
  const isInPlace = (file: AgentFile): boolean =>
    !options.inMemory && file.provider === target && file.folder?.path === folder;
  const errands = refuseCollisions(
    files.filter((file) => !isInPlace(file)).flatMap((file) => errandsFor(file, target)),
    ({ file }) => show(file.path),
  );
  const pathOf = ({ fileName }: Errand): string => folder + sep + fileName;
  const outputs = new Set(errands.map(pathOf));
  const residents = options.inMemory
    ? new Map<string, string>()
    : residentAgents(target, folder, (path) => outputs.has(path), context);
  const isNewFolder = !linkStatOf(folder);
  let sources: Set<string> | undefined;

  const deliver = (errand: Errand, { content }: Ready): Outcome => {
    const { name, fileName } = errand;
    if (options.inMemory) return { status: 'written', content: content.toString() };
    const path = pathOf(errand);
    const resident = residents.get(name);
    if (resident !== undefined)
      return {
        status: 'conflict',
        message: `${show(resident)} already defines this name. Rename or remove it.`,
      };
    const existing = isNewFolder ? undefined : linkStatOf(path);
    if (existing) {
      const works = !existing.isSymbolicLink() || target.layout.linkedFile === 'loads';
      if (works && hasContent(path, content)) return { status: 'unchanged' };
      sources ??= new Set(files.map((file) => realPath(file.path)));
      if (sources.has(join(realPath(folder), fileName)))
        return {
          status: 'conflict',
          message: 'The file there is one of the sources, and a source is never rewritten.',
        };
      if (!options.force)
        return {
          status: 'conflict',
          message: 'A different file is already there. Pass --force to replace it.',
        };
    }
    return options.dryRun ? { status: 'written' } : write(path, content);
  };

  const inPlace = files.filter(isInPlace).flatMap((file) => errandsFor(file, target));
  return [...inPlace, ...errands].map((errand) => {
    const { agent, file, job } = errand;
    const identity = {
      agent,
      source: show(file.path),
      provider: target.id,
      path: show(isInPlace(file) ? file.path : pathOf(errand)),
    };
    if (job && isInPlace(file)) return { ...identity, status: 'unchanged', changes: [] };
    const translation = job ? translate(job, policy) : errand.refusal;
    if (translation.status !== 'ready') return { ...identity, ...translation };
    return { ...identity, ...deliver(errand, polish(translation)), changes: translation.changes };
  });
}

function hasContent(path: string, content: string | Buffer): boolean {
  const existing = readContent(path);
  return 'text' in existing && Buffer.from(existing.bytes ?? existing.text).equals(Buffer.from(content));
}

function write(path: string, content: string | Buffer): Outcome {
  try {
    writeAtomically(path, content);
    return { status: 'written' };
  } catch (error) {
    return { status: 'failed', message: `It could not be written: ${systemReason(error)}.` };
  }
}
