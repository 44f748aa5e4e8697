import type { Worker } from 'node:worker_threads';
import { TEMPORARY_ENDING, writeAtomically } from './atomic-write.js';

type File = [path: string, content: string | Uint8Array];

/** For fewer files than this, starting a thread costs more than it saves. */
const WORTH_A_THREAD = 500;
const BATCH_SIZE = 50;

/** Writes the files of one folder atomically. Many are written on a second thread while the next are made. */
export class BatchWriter {
  private readonly failures = new Map<string, unknown>();
  private readonly thread: { worker: Worker; rejected: Promise<File[]> } | undefined;
  private batch: File[] = [];

  constructor(expectedFiles: number) {
    if (expectedFiles < WORTH_A_THREAD) return;
    const { Worker } = process.getBuiltinModule('node:worker_threads');
    const worker = new Worker(`(${writeBatches})()`, {
      eval: true,
      execArgv: [],
      workerData: `.${process.pid}${TEMPORARY_ENDING}`,
    });
    const rejected = new Promise<File[]>((resolve, reject) =>
      worker.once('message', resolve).once('error', reject),
    );
    this.thread = { worker, rejected };
  }

  add(...file: File): void {
    if (!this.thread) this.writeHere(file);
    else if (this.batch.push(file) === BATCH_SIZE) this.thread.worker.postMessage(this.batch.splice(0));
  }

  /** Resolves to the error of each path that could not be written. */
  async finish(): Promise<Map<string, unknown>> {
    this.thread?.worker.postMessage(this.batch);
    this.thread?.worker.postMessage(null);
    for (const file of (await this.thread?.rejected) ?? []) this.writeHere(file);
    return this.failures;
  }

  private writeHere([path, content]: File): void {
    try {
      writeAtomically(path, content);
    } catch (error) {
      this.failures.set(path, error);
    }
  }
}

/** Runs on the thread from its source text, so it can use nothing around it. What it cannot write, it hands back. */
function writeBatches(): void {
  const { mkdirSync, renameSync, writeFileSync } = process.getBuiltinModule('node:fs');
  const { dirname, join } = process.getBuiltinModule('node:path');
  const { parentPort, workerData: temporaryName } = process.getBuiltinModule('node:worker_threads');
  const rejected: File[] = [];
  let temporary: string | undefined;
  parentPort?.on('message', (batch: File[] | null) => {
    for (const [path, content] of batch ?? []) {
      try {
        if (temporary === undefined) mkdirSync(dirname(path), { recursive: true });
        temporary ??= join(dirname(path), temporaryName);
        writeFileSync(temporary, content, { encoding: 'utf8', flag: 'wx' });
        renameSync(temporary, path);
      } catch {
        rejected.push([path, content]);
      }
    }
    if (batch) return;
    parentPort.postMessage(rejected);
    parentPort.close();
  });
}
