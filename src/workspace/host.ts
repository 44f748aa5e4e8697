import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Host } from '../providers/layout.js';

export interface HostOptions {
  /** The working folder. Default: that of the process. */
  cwd?: string;
  /** The user's home folder. Default: that of the process. */
  home?: string;
  /** Default: the environment of the process. */
  env?: Readonly<Record<string, string | undefined>>;
}

export function hostFrom({ cwd = process.cwd(), home = homedir(), env = process.env }: HostOptions): Host {
  return { cwd: resolve(cwd), home: resolve(home), env };
}
