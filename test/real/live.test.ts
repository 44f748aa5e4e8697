// `--live` uses whatever login the environment holds. Here that is a dummy key and a scripted server.
import { expect, onTestFinished, test } from 'vitest';
import { providerFor } from '../../src/providers/registry.js';
import { startMockServer } from '../../src/smoke/mock-server.js';
import { Script } from '../../src/smoke/script.js';
import { PINNED, RUNNABLE } from '../support/programs.js';
import { markdown, sandbox } from '../support/sandbox.js';

const SETTINGS = { gemini: '~/.gemini/settings.json', codex: '~/.codex/config.toml' };

test.each(RUNNABLE)('a live run in %s reaches the agent and prints its answer', async (id) => {
  const { probe } = providerFor(id);
  const box = sandbox({ 'a.md': markdown('a', 'model: inherit', 'The prompt of a.') }, PINNED);
  await box.run('install', 'a.md', '--to', id, '--scope', 'user');

  const runsDirectly = probe.live('a', '').some((argument) => argument.startsWith('--agent'));
  const script = new Script(
    probe,
    runsDirectly ? [] : [{ name: 'a' }],
    undefined,
    () => {},
    new AbortController().signal,
  );
  const requests = [];
  const server = await startMockServer((request) => {
    requests.push(JSON.stringify(request.body ?? ''));
    return script.respond(request);
  });
  onTestFinished(server.close);
  const stage = { host: box.host, project: box.host.cwd, url: server.url, agents: [], bundles: [] };
  Object.assign(box.host.env, probe.launch(stage).env);
  if (SETTINGS[id]) box.write({ [SETTINGS[id]]: probe.settings({}, 'user', stage) });

  const { code, out } = await box.run('smoke', 'a', '--scope', 'user', '--live', '--prompt', '-a task');
  expect([code, out]).toEqual([0, expect.stringMatching(/\n\ndone\n$/)]);
  for (const text of ['The prompt of a.', '-a task']) expect(requests.join()).toContain(text);
});
