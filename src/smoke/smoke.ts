import { policyFor } from '../convert/jobs.js';
import type { SmokeOptions } from '../model/options.js';
import type { SmokeCheck, SmokeReport, SmokeResult } from '../model/reports.js';
import { UsageError } from '../model/usage-error.js';
import { unique } from '../model/values.js';
import { code, listOf } from '../model/words.js';
import type { Provider } from '../providers/provider.js';
import { PROVIDERS, providerFor } from '../providers/registry.js';
import { matcher } from '../syntax/glob.js';
import type { AgentFile, ScanContext } from '../workspace/agent-file.js';
import { loadConfig } from '../workspace/config.js';
import type { Folder } from '../workspace/folders.js';
import { gateFinder } from '../workspace/gates.js';
import { hostFrom } from '../workspace/host.js';
import { displayPath } from '../workspace/paths.js';
import { readSite } from '../workspace/site.js';
import { sitesAround } from '../workspace/site-finder.js';
import { runLive } from './live.js';
import { binVariable, findProgram } from './program.js';
import { runSession, type Subject } from './session.js';
import { chooseSubjects, hasOnlyServerTools, type Subjects, unexercisedIn } from './subjects.js';
import { judge, notLoaded } from './verdict.js';

interface Cast extends Subjects {
  provider: Provider;
  folders: Folder[];
  files: AgentFile[];
}

export async function smokeAgents(options: SmokeOptions): Promise<SmokeReport> {
  const { names = [], scope = 'project' } = options;
  const host = hostFrom(options);
  const context: ScanContext = { host, config: loadConfig(host, scope) };
  const named = options.providers && unique(options.providers).map(providerFor);
  const isWanted = names.length === 0 ? () => true : matcher(names);
  const casts = (
    named ?? PROVIDERS.filter(({ layout }) => layout.folders.some((folder) => folder.scope === 'user'))
  ).map((provider): Cast => {
    const sites = sitesAround(context, scope, named && provider).filter((site) => site.provider === provider);
    const files = sites.flatMap((site) => readSite(site, context));
    return {
      provider,
      folders: sites.flatMap((site) => site.folders),
      files,
      ...chooseSubjects(files, names, isWanted),
    };
  });
  const present = casts.filter(({ tried, eclipsed }) => tried.length + eclipsed.length > 0);
  checkRequest(present, options);
  const results: SmokeResult[] = [];
  for (const cast of present) results.push(...(await smokeProvider(cast, options, context)));
  return { version: 1, results };
}

function checkRequest(casts: readonly Cast[], { names = [], livePrompt }: SmokeOptions): void {
  const found = casts.flatMap(({ tried, eclipsed }) => [...tried, ...eclipsed].map(({ name }) => name));
  const unknown = names.filter((name) => !found.some(matcher([name])));
  if (unknown.length > 0)
    throw new UsageError(
      `Found no agent named ${listOf(unknown.map(code))}. \`subport list\` shows the names.`,
    );
  if (casts.length === 0)
    throw new UsageError("Found no agent in any provider's folder. Convert or install some first.");
  if (livePrompt === undefined) return;
  if (names.length !== 1 || unique(found).length > 1)
    throw new UsageError('A live run takes the name of exactly one agent.');
  if (casts.length > 1)
    throw new UsageError(
      `${listOf(casts.map(({ provider }) => provider.id))} each have this agent. Choose one with --provider.`,
    );
}

async function smokeProvider(
  cast: Cast,
  options: SmokeOptions,
  { host, config }: ScanContext,
): Promise<SmokeResult[]> {
  const { provider, tried, eclipsed } = cast;
  const { probe } = provider;
  const resultFor = (subject: Subject, found: Partial<SmokeResult>): SmokeResult => ({
    agent: subject.name,
    provider: provider.id,
    providerVersion: null,
    path: displayPath(host.cwd, subject.file.path),
    status: found.checks?.some(({ passed, warning }) => !passed && !warning) ? 'failed' : 'passed',
    tools: [],
    model: null,
    checks: [],
    unexercised: unexercisedIn(subject),
    ...found,
  });
  const unavailable = (message: string): Partial<SmokeResult> => ({
    status: 'unavailable',
    checks: [{ check: 'program', passed: false, message }],
  });
  const everyone = [...tried, ...eclipsed];

  const program = findProgram(provider, host);
  if (!probe || program === undefined)
    return everyone.map((subject) => resultFor(subject, unavailable(whyUnavailable(provider))));
  const { timeoutSeconds, signal, livePrompt: prompt } = options;
  const [first] = everyone;
  if (prompt !== undefined && first) {
    const gate = first.definition && gateFinder(host)(first.file, first.definition);
    const blocked: SmokeCheck | undefined = gate && { check: 'loads', passed: false, message: gate.step };
    const found = blocked
      ? { checks: [blocked] }
      : await runLive(first, { probe, program, host, prompt, timeoutSeconds, signal });
    return [resultFor(first, { ...found, unexercised: [] })];
  }
  // Settings are never copied whole, so a fault in them cannot be staged.
  if (cast.files.some((file) => file.isSettings && file.findings.withEffect('halts'))) {
    return everyone.map((subject) => resultFor(subject, { checks: [notLoaded(subject.file, NOT_RUN)] }));
  }

  const onProgress = (done: number, total: number): void => options.onProgress?.(provider.title, done, total);
  const session = await runSession({
    ...cast,
    probe,
    program,
    host,
    subjects: tried,
    timeoutSeconds,
    signal,
    onProgress,
  });
  const { allowsWider } = policyFor(config, options.allowWider);
  return everyone.map((subject) => {
    const { file, definition } = subject;
    const observation = session.observations.get(subject);
    const providerVersion = session.version;
    if (!observation && definition)
      return resultFor(subject, {
        providerVersion,
        ...unavailable(definition.userOnly ? USER_ONLY : LEFT_OUT),
      });
    if (!observation) return resultFor(subject, { providerVersion, checks: [notLoaded(file, NOT_RUN)] });
    if (observation.failure !== undefined && hasOnlyServerTools(subject))
      return resultFor(subject, { providerVersion, ...unavailable(NEEDS_SERVER) });
    const checks = judge(subject, observation, session, allowsWider(provider, subject.name));
    return resultFor(subject, {
      providerVersion,
      checks,
      tools: observation.seen?.tools ?? [],
      model: observation.seen?.model ?? null,
    });
  });
}

const USER_ONLY = 'Only a user can start it, so no delegation reaches it.';
const LEFT_OUT = 'It was left out, since loading it could fetch or run something.';
const NEEDS_SERVER = 'It cannot start without its MCP server, and a smoke run starts none.';
const NOT_RUN = 'That rests on lint alone.';

function whyUnavailable(provider: Provider): string {
  const { probe, title, basis } = provider;
  if (!probe)
    return `subport cannot run ${title}. Its support rests on ${basis.charAt(0).toLowerCase()}${basis.slice(1)}.`;
  return `${title} was not found. Install it with \`npm install --global ${probe.package}\`, or set ${binVariable(provider)}.`;
}
