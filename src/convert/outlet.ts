import { join, sep } from 'node:path';
import type { ConvertOptions } from '../model/options.js';
import type { AgentResult } from '../model/reports.js';
import { once } from '../model/values.js';
import type { Provider } from '../providers/provider.js';
import type { ScanContext } from '../workspace/agent-file.js';
import { BatchWriter } from '../workspace/batch-writer.js';
import { rootOf } from '../workspace/config.js';
import { linkStatOf, readContent, realPath, systemReason } from '../workspace/disk.js';
import { displayPath, isInside, resolveWritten } from '../workspace/paths.js';
import { type Errand, residentAgents } from './jobs.js';

type Outcome = Pick<AgentResult, 'status' | 'message'>;

/** A provider's folder, as `convert` writes to it. */
export class Outlet {
  private readonly isNew: boolean;
  private readonly residents: Map<string, string>;
  private readonly writer: () => BatchWriter;
  private hasWritten = false;

  constructor(
    private readonly target: Provider,
    private readonly folder: string,
    errands: readonly Errand[],
    private readonly sources: () => ReadonlySet<string>,
    private readonly options: Pick<ConvertOptions, 'force' | 'dryRun'>,
    private readonly context: ScanContext,
  ) {
    const outputs = once(() => new Set(errands.map((errand) => this.pathOf(errand))));
    this.isNew = !linkStatOf(folder);
    this.residents = residentAgents(target, folder, (path) => outputs().has(path), context);
    this.writer = once(() => new BatchWriter(errands.length));
  }

  pathOf({ fileName }: Errand): string {
    return this.folder + sep + fileName;
  }

  deliver(errand: Errand, content: string | Buffer): Outcome {
    const obstacle = this.isNew ? undefined : this.obstacleTo(errand, content);
    if (obstacle) return obstacle;
    if (!this.options.dryRun) {
      this.hasWritten = true;
      this.writer().add(this.pathOf(errand), content);
    }
    return { status: 'written' };
  }

  /** Waits for the writes, and resolves to the outcome of each path that failed after all. */
  async close(): Promise<Map<string, Outcome>> {
    const failures = this.hasWritten ? await this.writer().finish() : [];
    return new Map(
      [...failures].map(([path, error]) => [
        this.show(path),
        { status: 'failed', message: `It could not be written: ${systemReason(error)}.` },
      ]),
    );
  }

  private show(path: string): string {
    return displayPath(this.context.host.cwd, path);
  }

  private obstacleTo(errand: Errand, content: string | Buffer): Outcome | undefined {
    const conflict = (message: string): Outcome => ({ status: 'conflict', message });
    const path = this.pathOf(errand);
    const resident = this.residents.get(errand.name);
    if (resident !== undefined)
      return conflict(`${this.show(resident)} already defines this name. Rename or remove it.`);
    const existing = linkStatOf(path);
    if (!existing) return undefined;
    const works = !existing.isSymbolicLink() || this.target.layout.linkedFile === 'loads';
    if (works && hasContent(path, content)) return { status: 'unchanged' };
    const real = join(realPath(this.folder), errand.fileName);
    if (this.sources().has(real))
      return conflict(
        'The file there is one of the sources, and a source is never rewritten. Pass --out to write elsewhere.',
      );
    const isThroughLink = linkStatOf(this.folder)?.isSymbolicLink();
    if (isThroughLink && this.isInstallSource(real))
      return conflict(
        `The file there is really ${this.show(real)}, and a source is never rewritten. Edit that file, or give the agent another name.`,
      );
    const where = isThroughLink ? `there, as ${this.show(real)}` : 'there';
    return this.options.force
      ? undefined
      : conflict(`A different file is already ${where}. Pass --force to replace it.`);
  }

  private isInstallSource(real: string): boolean {
    const { config, host } = this.context;
    return (config.sources ?? []).some(
      ({ path }) =>
        path !== undefined && isInside(realPath(resolveWritten(rootOf(config), path, host.home)), real),
    );
  }
}

function hasContent(path: string, content: string | Buffer): boolean {
  const existing = readContent(path);
  if ('rule' in existing) return false;
  return typeof content === 'string'
    ? !existing.bytes && existing.text === content
    : (existing.bytes?.equals(content) ?? false);
}
