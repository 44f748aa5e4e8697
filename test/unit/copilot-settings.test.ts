import { describe, expect, test } from 'vitest';
import { providerFor } from '../../src/providers/registry.js';
import { setupFinder } from '../../src/workspace/approvals.js';
import { markdown, rulesOf, sandbox } from '../support/sandbox.js';

const FILE = '.github/agents/a.agent.md';
const json = JSON.stringify;
const trusting = (box) => ({
  '~/.copilot/config.json': `// Managed.\n${json({ trustedFolders: [box.path('.')] })}`,
});

async function loaded(box, ...args) {
  const { files } = await box.json('lint', ...args, '--provider', 'copilot', '--scope', 'all');
  // A file that the plugin leaves out is checked on its own, under its plain name.
  return files.flatMap(({ agents }) => agents).filter((name) => name.includes(':'));
}

test('the name of a secret is no secret', async () => {
  const server = (value) => `mcp-servers: {s: {command: x, args: [], tools: [], env: {KEY: ${value}}}}`;
  const rules = async (value) =>
    rulesOf((await sandbox({ [FILE]: markdown('a', server(value)) }).json('lint')).files[0]);
  expect([await rules('COPILOT_MCP_KEY'), await rules('K8Q2ZP7LM4')]).toEqual([[], ['literal-secret']]);
});

test("VS Code's extra folders are checked, and its broken settings are its own business", async () => {
  const box = sandbox({
    '.vscode/settings.json': `// Shared.\n${json({ 'chat.agentFilesLocations': { team: true, old: false } })}`,
    'team/a.md': markdown('a', 'tools: {read: true}'),
    'old/b.md': markdown('b'),
  });
  const { files } = await box.json('lint');
  expect(files.map(({ path, provider, verdict }) => [path, provider, verdict])).toEqual([
    ['team/a.md', 'copilot', 'skipped'],
  ]);
  box.write({ '.vscode/settings.json': '{', [FILE]: markdown('a') });
  expect((await box.run('lint', '--strict')).code).toBe(0);
});

describe('plugins', () => {
  const agents = Object.fromEntries(
    ['agents/a.agent.md', 'agents/deep/b.md', 'x/c.md', 'com.github.copilot/agents/d.md'].map((path) => [
      `kit/${path}`,
      markdown('any'),
    ]),
  );

  test.each([
    [{ 'plugin.json': json({ name: 'k' }) }, ['k:a']],
    [{ '.claude-plugin/plugin.json': json({ name: 'k', agents: ['./x/c.md'] }) }, ['k:c']],
    [{ '.github/plugin/plugin.json': json({ name: 'k', agents: './x' }) }, ['k:c']],
    [
      { '.plugin/plugin.json': json({ name: 'first' }), 'plugin.json': json({ name: 'second' }) },
      ['first:a'],
    ],
    [{ '.plugin/plugin.json': '{' }, ['kit:a']],
    [{ '.plugin/plugin.json': json({ name: 'k', agents: 5 }) }, []],
    [
      {
        'plugin.json': json({
          $schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json',
          name: 'k',
        }),
      },
      ['k:d'],
    ],
  ])('%j', async (manifests, expected) => {
    const box = sandbox({
      ...agents,
      ...Object.fromEntries(Object.entries(manifests).map(([path, text]) => [`kit/${path}`, text])),
    });
    expect(await loaded(box, 'kit')).toEqual(expected);
  });

  test("a repository's settings turn one on or off, once the folder is trusted", async () => {
    const box = sandbox({
      'market/.claude-plugin/marketplace.json': json({ name: 'm', plugins: [{ name: 'k', source: './k' }] }),
      'market/k/agents/a.md': markdown('any'),
      '.claude/settings.json': json({
        extraKnownMarketplaces: { m: { source: { source: 'directory', path: './market' } } },
        enabledPlugins: { 'k@m': true },
      }),
    });
    expect(await loaded(box)).toEqual([]);
    box.write(trusting(box));
    expect(await loaded(box)).toEqual(['k:a']);
    box.write({ '.github/copilot/settings.json': json({ enabledPlugins: { 'k@m': false } }) });
    expect(await loaded(box)).toEqual([]);
  });
});

describe('the guard', () => {
  async function guarded() {
    const box = sandbox({ 'agents/a.md': markdown('a', 'tools: Read, Bash(git diff *)') });
    const { code, results } = await box.json('install', 'agents', '--to', 'copilot', '--enforce');
    expect([code, results[0].artefacts]).toEqual([0, expect.arrayContaining(['.github/subport/guard.cjs'])]);
    return box;
  }
  function stepIn(box, project = box.path('.')) {
    const question = { ...setupFinder(box.host)(project), scope: 'project', gitRoot: box.path('.') };
    return providerFor('copilot').guard.pendingStep(question);
  }

  test('waits for trust, and for hooks to be on', () => {
    const box = sandbox();
    expect(stepIn(box)).toContain('trust the folder');
    box.write({ ...trusting(box), '~/.copilot/settings.json': json({ disableAllHooks: true }) });
    expect(stepIn(box)).toBeUndefined();
    expect(stepIn(box, box.path('packages/api'))).toContain('Copilot runs hooks there');
    box.write({ '.claude/settings.json': json({ disableAllHooks: true }) });
    expect(stepIn(box)).toContain('Remove `disableAllHooks`');
  });

  test('does not travel to another program as a hook', async () => {
    const [{ content }] = (await (await guarded()).json('convert', FILE, '--to', 'canonical', '--stdout'))
      .results;
    expect(content).toContain('shell(git diff *)');
    expect(content).not.toContain('guard.cjs');
  });
});
