import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { HostOptions } from '../model/options.js';
import type { Host } from '../providers/layout.js';

export function hostFrom({ cwd = process.cwd(), home = homedir(), env = process.env }: HostOptions): Host {
  return { cwd: resolve(cwd), home: resolve(home), env };
}
