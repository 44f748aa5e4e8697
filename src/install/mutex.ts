import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { threadId } from 'node:worker_threads';
import { UsageError } from '../model/usage-error.js';
import { errorCode, namesIn, removeIfEmpty } from '../workspace/disk.js';

const CLAIM = /^running-(\d+)-\d+$/;
const PATIENCE_MS = 120_000;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/**
 * Runs a synchronous job while no other run works in this folder. Each run first leaves its claim and then looks
 * for others, so two can never both see none. The claim of a killed run is simply that of a dead process.
 */
export async function exclusively<T>(folder: string, job: () => T): Promise<T> {
  const own = `running-${process.pid}-${threadId}`;
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const claimed = claim(folder, own);
    const claims = namesIn(folder).filter((name) => name !== own && CLAIM.test(name));
    const rival = claims.find((name) => isAlive(Number(CLAIM.exec(name)?.[1])));
    try {
      if (claimed && rival === undefined) {
        for (const stale of claims) rmSync(join(folder, stale), { force: true });
        return job();
      }
    } finally {
      rmSync(join(folder, own), { force: true });
      removeIfEmpty(folder);
    }
    if (Date.now() > deadline)
      throw new UsageError(
        `Another subport is still at work here. If it is not, delete ${join(folder, rival ?? '')}.`,
      );
    await sleep(20 + 80 * Math.random());
  }
}

function claim(folder: string, name: string): boolean {
  mkdirSync(folder, { recursive: true });
  try {
    writeFileSync(join(folder, name), '');
    return true;
  } catch (error) {
    // A run that has just finished may have removed the empty folder.
    if (errorCode(error) === 'ENOENT') return false;
    throw error;
  }
}
