import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

// npm leaves a version out for an optional package that it could not find, and crashes on that once it can.
test.each(['.', 'test/clis', 'editors/vscode'])(
  'every package in the lockfile of %s has a version',
  (folder) => {
    const { packages } = JSON.parse(readFileSync(`${folder}/package-lock.json`, 'utf8'));
    expect(Object.keys(packages).filter((path) => path !== '' && !packages[path].version)).toEqual([]);
  },
);
