import { PROGRAM_FILE, SCRIPT_FILE } from '../../guard/data.js';
import released from '../../guard/released.json' with { type: 'json' };
import { sha256 } from '../../model/hash.js';

// Users commit a guard, and it must stay valid when a later release writes another script. `npm run generate` adds
// each script's digest to `released.json`. Taking one out makes that script a `broken-guard`, as a flaw in it may require.

const RELEASED: Record<string, string[]> = released;

/** The script and its description of the program belong together, so that no release's can be mixed with another's. */
const SHARED_FILES = [SCRIPT_FILE, PROGRAM_FILE];

/** Reads a file in a program's guard folder, by name. */
type GuardReader = (name: string) => string | undefined;

export function isGuardScript(location: string, name: string): boolean {
  return location === 'guard' && SHARED_FILES.includes(name);
}

/** git can change the line ends of a file that it checks out. */
export function guardDigest(read: GuardReader): string {
  return sha256(JSON.stringify(SHARED_FILES.map((name) => read(name)?.replaceAll('\r\n', '\n'))));
}

/** A plugin's guard can describe its program differently, so it has digests of its own. */
export function pluginGuardKey(provider: string): string {
  return `${provider} plugin`;
}

/** Whether these files are exactly what some release wrote. `key` is a provider's id, or its `pluginGuardKey`. */
export function isReleasedGuard(key: string, read: GuardReader): boolean {
  return read(SCRIPT_FILE) !== undefined && (RELEASED[key]?.includes(guardDigest(read)) ?? false);
}
