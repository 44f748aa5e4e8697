// A stand-in for a user's machine, which is the same when a release is recorded and when the recording is replayed.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../src/model/hash.js';
import { type Content, layOut } from '../../test/support/files.js';
import { GIT_URL } from './projects.js';

export type Recorded = Record<string, string | { symlink: string }>;

/** Stands for the scratch folder, which the user's lock and links spell out. */
const ROOT = '<root>';
/** Above every system's limit, so it is never the id of a live process. */
const DEAD_PID = '2147483646';

/** GIT_URL leads to a local repository, and git may use no other transport. */
export function gitEnv(root: string): Record<string, string> {
  return {
    GIT_ALLOW_PROTOCOL: 'file',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: `url.file://${root}/upstream.insteadOf`,
    GIT_CONFIG_VALUE_0: GIT_URL,
  };
}

/** With a fixed author and date, the same files always give the same commit id. */
export function commitUpstream(root: string, files: Record<string, Content>): void {
  const cwd = join(root, 'upstream');
  layOut(files, cwd, cwd);
  const identity = ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'test'],
    [`GIT_${role}_EMAIL`, 'test@example.com'],
    [`GIT_${role}_DATE`, '2026-01-01T00:00:00Z'],
  ]);
  const env = { PATH: process.env.PATH, ...gitEnv(root), ...Object.fromEntries(identity) };
  for (const command of ['init --initial-branch=main', 'add --all', 'commit --message=change'])
    execFileSync('git', command.split(' '), { cwd, env, stdio: 'pipe' });
}

export function initProject(root: string): void {
  mkdirSync(join(root, 'home'), { recursive: true });
  execFileSync('git', ['init', '--quiet', '--template=', join(root, 'project')], { stdio: 'pipe' });
}

/** Every file and link in the project and the home folder, less git's own. */
export function capture(root: string): Recorded {
  const walk = (folder: string): [string, Recorded[string]][] =>
    readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
      const name = `${folder}/${entry.name}`;
      if (folder === 'project/.git' && entry.name !== 'subport') return [];
      if (entry.isDirectory()) return walk(name);
      const path = join(root, name);
      const content = entry.isSymbolicLink() ? { symlink: readlinkSync(path) } : readFileSync(path, 'utf8');
      return [[name, content]];
    });
  const files = Object.fromEntries(['project', 'home'].flatMap(walk));
  let json = JSON.stringify(files);
  for (const { hash, standIn } of hashesThatVary(files, root)) json = json.replaceAll(hash, standIn);
  return JSON.parse(json.replaceAll(root, ROOT));
}

/** A generated file can spell out the scratch folder, and a lock holds that file's hash. */
function hashesThatVary(files: Recorded, root: string): { hash: string; standIn: string }[] {
  return Object.entries(files).flatMap(([name, file]) =>
    typeof file === 'string' && file.includes(root)
      ? { hash: sha256(file), standIn: `<hash of ${name}>` }
      : [],
  );
}

export function withoutPid(files: Recorded, pid: number): Recorded {
  const pattern = new RegExp(`\\b${pid}\\b`);
  return Object.fromEntries(
    Object.entries(files).map(([name, file]) => [name.replace(pattern, DEAD_PID), file]),
  );
}

export function restore(root: string, files: Recorded): void {
  let json = JSON.stringify(files).replaceAll(ROOT, root);
  for (const { hash, standIn } of hashesThatVary(JSON.parse(json), root))
    json = json.replaceAll(standIn, hash);
  layOut(JSON.parse(json), root, root);
}
