import { hostFrom } from '../workspace/host.js';
import type { Io } from './io.js';

/** The width that a table should fit: the terminal's, or else `COLUMNS`. Undefined if neither is known. */
export function columnsOf(io: Io): number | undefined {
  return io.columns?.() || Number(hostFrom(io.host).env.COLUMNS) || undefined;
}
