import { expect, test } from 'vitest';
import { readSource } from '../../src/providers/read.js';
import { providerFor } from '../../src/providers/registry.js';
import { markdown, sandbox } from '../support/sandbox.js';

function privilegesOf(id: string, name: string, fields: string) {
  const provider = providerFor(id);
  const { definitions } = readSource(provider, { text: markdown(name, fields), relative: `${name}.md` });
  return provider.privileges(definitions[0]);
}

test.each([
  ['permission: {read: {"*.env": allow}}', true],
  ['permission: {read: {"*": deny, "app/.env.*": allow}}', true],
  ['permission: {"r*": {".env": allow}}', true],
  ['permission: {read: {"*": allow, "*.env*": ask}}', false],
  ['permission: {read: {"*.env": deny, "*.env.example": allow}}', false],
  ['permission: {"*": deny, read: allow}', false],
  ['tools: {read: true}', false],
  ['', false],
])("whether %j asks for OpenCode's question on .env files to be lifted: %s", (fields, lifts) => {
  expect(privilegesOf('opencode', 'a', fields)).toEqual(lifts ? ['read `.env` files without asking'] : []);
});

test.each([
  ['kimi', 'coder', 'override: true'],
  ['opencode', 'explore', ''],
  ['opencode', 'mine', 'mode: primary'],
])('in %s, %s with %j leaves the main agent alone', (id, name, fields) => {
  expect(privilegesOf(id, name, fields)).toEqual([]);
});

test('an agent that may read .env files is still read-only', async () => {
  const box = sandbox({
    '.opencode/agents/a.md': markdown('a', 'permission: {"*": deny, read: {"*.env": allow}}'),
  });
  expect((await box.json('list')).agents).toMatchObject([{ readOnly: true }]);
});
