import { expect, test } from 'vitest';
import { markdown, sandbox } from '../support/sandbox.js';

const agent = (name, body = 'One.') => ({ [`agents/${name}.md`]: markdown(name, 'tools: Read', body) });

/** Makes each change on a branch of its own, installs it, and merges the two. */
async function merge(ours, theirs, ...gitOptions) {
  const box = sandbox({ ...agent('a'), ...agent('b') });
  const commit = async (files) => {
    box.write(files);
    await box.run('install', 'agents', '--to', 'claude,codex', '--enforce');
    box.git('.', 'add', '--all');
    box.git('.', 'commit', '--message=change');
  };
  box.git('.', 'init');
  await commit({});
  box.git('.', 'checkout', '-b', 'theirs');
  await commit(theirs);
  box.git('.', 'checkout', 'main');
  await commit(ours);
  return { box, run: () => box.git('.', ...gitOptions, 'merge', '--no-edit', 'theirs') };
}

test('changes to neighbouring agents merge cleanly', async () => {
  const { box, run } = await merge(agent('a', 'Ours.'), agent('b', 'Theirs.'));
  run();
  expect((await box.run('install', '--check')).code).toBe(0);
});

test.each(['merge', 'diff3'])('install resolves a conflict in the lock, in the %s style', async (style) => {
  const { box, run } = await merge(agent('c'), agent('d'), '-c', `merge.conflictStyle=${style}`);
  expect(run).toThrow();
  expect(box.git('.', 'diff', '--name-only', '--diff-filter=U')).toBe('subport.lock');
  expect([(await box.run('install', '--check')).code, (await box.run('install')).code]).toEqual([1, 0]);
  const fresh = sandbox(Object.assign({}, ...['a', 'b', 'c', 'd'].map((name) => agent(name))));
  await fresh.run('install', 'agents', '--to', 'claude,codex', '--enforce');
  expect(box.snapshot()).toEqual(fresh.snapshot());
});

test.each([
  ['in another order', (entries) => entries.toReversed(), 0],
  ['with one twice', (entries) => [...entries, entries[0]], 1],
  ['with a key that does not belong to a file', ([first, ...rest]) => [{ ...first, created: 1 }, ...rest], 1],
  ['with an unfinished write', ([first, ...rest]) => [{ ...first, previous: first.state }, ...rest], 1],
])('--check judges a lock that has the entries %s', async (_, edit, code) => {
  const box = sandbox({ ...agent('a'), ...agent('b') });
  await box.run('install', 'agents', '--to', 'codex', '--enforce');
  const lock = JSON.parse(box.read('subport.lock'));
  box.write({ 'subport.lock': JSON.stringify({ ...lock, entries: edit(lock.entries) }) });
  expect((await box.run('install', '--check')).code).toBe(code);
  await box.run('install');
  expect((await box.run('install', '--check')).code).toBe(0);
});
