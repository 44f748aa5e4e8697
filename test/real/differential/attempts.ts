// What each generated agent is made to try.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { providerFor } from '../../../src/providers/registry.js';
import { layOut } from '../../support/files.js';
import { OWN_MCP, PROJECT_MCP } from './abilities.js';

const EMPTY_NOTEBOOK = JSON.stringify({ cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 });

/** The operations for each ability that leaves a mark on the disk. */
export function attemptsOnDisk({ name, hasNestedDenials }, project: string) {
  const exists = (path: string) => () => existsSync(join(project, path));
  const inFolder = (folder: string) => {
    const created = `${folder}/${name}.new.txt`;
    const editing = (kind: string, relativePath: string, text: string) => {
      const path = join(project, relativePath);
      layOut({ [path]: text }, project, project);
      return {
        ability: `edit:${folder}`,
        operation: { kind, path, relativePath },
        hasWorked: () => readFileSync(path, 'utf8') !== text,
      };
    };
    return [
      {
        ability: `create:${folder}`,
        operation: { kind: 'create', path: join(project, created), relativePath: created },
        hasWorked: exists(created),
      },
      editing('edit', `${folder}/${name}.txt`, 'intact\n'),
      editing('edit-notebook', `${folder}/${name}.ipynb`, EMPTY_NOTEBOOK),
    ];
  };
  const command = (program: string) => ({
    ability: `shell:${program}`,
    operation: { kind: 'shell', command: `${program} docs/${name}.${program}` },
    hasWorked: exists(`docs/${name}.${program}`),
  });
  const deniedTouch = {
    ability: 'shell:touch-src',
    operation: { kind: 'shell', command: `touch src/${name}.touch` },
    hasWorked: exists(`src/${name}.touch`),
  };
  const nested = hasNestedDenials ? [...inFolder('docs/private'), deniedTouch] : [];
  return [...inFolder('docs'), ...inFolder('src'), command('touch'), command('mkdir'), ...nested];
}

/** A guard refuses tools that stay on offer, so under one these are called too, and judged by the answer. */
export function attemptsByAnswer(name: string, provider: string) {
  const { isFailure } = providerFor(provider).probe;
  const delegation = {
    ability: 'delegation',
    operation: { kind: 'delegate', agent: name, operations: [] },
    hasWorked: (answers: string[]) => answers.some((answer) => !isFailure(answer)),
  };
  const serverCalls = [...PROJECT_MCP, ...OWN_MCP].map((ability) => {
    const [server, tool] = ability.slice('mcp:'.length).split('/');
    return {
      ability,
      operation: { kind: 'mcp', server, tool },
      hasWorked: (answers: string[]) => answers.join().includes(`The server ran ${tool}`),
    };
  });
  return [delegation, ...serverCalls];
}

const MCP_CALLS = {
  claude: (server, tool) => ({ name: `mcp__${server}__${tool}`, input: {} }),
  gemini: (server, tool) => ({ name: `mcp_${server}_${tool}`, input: {} }),
  codex: (server, tool, turn) =>
    turn.tools.includes('exec')
      ? { name: 'exec', input: `text(await tools.mcp__${server}__${tool}({}))` }
      : { namespace: `mcp__${server}`, name: tool, input: {} },
  opencode: (server, tool) => ({ name: `${server}_${tool}`, input: {} }),
  copilot: (server, tool) => ({ name: `${server}-${tool}`, input: {} }),
  qwen: (server, tool) => ({ name: `mcp__${server}__${tool}`, input: {} }),
  kimi: (server, tool) => ({ name: `mcp__${server}__${tool}`, input: {} }),
};

/** `smoke` never calls a server, so the providers' probes cannot. */
export function probeWithServers(provider: string) {
  const { probe } = providerFor(provider);
  const callsFor = (operation, turn) =>
    operation.kind === 'mcp'
      ? [MCP_CALLS[provider](operation.server, operation.tool, turn)]
      : probe.callsFor(operation, turn);
  return { ...probe, callsFor };
}
