import { toolName } from '../convert/tune.js';
import { fullMessage } from '../model/finding.js';
import type { SmokeCheck } from '../model/reports.js';
import type { Effect, RuleId } from '../model/rules.js';
import { unique } from '../model/values.js';
import { code, listOf } from '../model/words.js';
import type { Definition } from '../providers/provider.js';
import type { AgentFile } from '../workspace/agent-file.js';
import { complaintAbout, lastWords } from './program-output.js';
import type { Observation, Session, Subject } from './session.js';

const pass = (check: string, message: string): SmokeCheck => ({ check, passed: true, message });
const fail = (check: string, ...sentences: string[]): SmokeCheck => ({
  check,
  passed: false,
  message: sentences.filter(Boolean).join(' '),
});
const warn = (check: string, message: string): SmokeCheck => ({ ...fail(check, message), warning: true });

const CHANGED = 'The program may have changed since subport was released.';

export function lintSays({ findings }: AgentFile, ...kinds: (Effect | RuleId)[]): string {
  const finding = findings.list.find(
    ({ effect, rule }) => kinds.includes(rule) || (effect && kinds.includes(effect)),
  );
  return finding ? `Lint (${finding.rule}, line ${finding.line}): ${fullMessage(finding)}` : '';
}

export function notLoaded(file: AgentFile, programSays = ''): SmokeCheck {
  return fail(
    'loads',
    `${file.provider.title} does not list this agent.`,
    programSays,
    lintSays(file, 'halts', 'skips', 'duplicate-name', 'shadowed-name'),
  );
}

export function judge(
  subject: Subject,
  observation: Observation,
  session: Session,
  acceptsWider: boolean,
): SmokeCheck[] {
  const { file, definition } = subject;
  const { title } = file.provider;
  if (!session.listed) {
    const ending = session.cutShort ?? `${title} exited without calling the model.`;
    return [fail('loads', ending, lastWords(session.output), lintSays(file, 'halts', 'skips'))];
  }
  const isListed = session.listed.includes(subject.name);
  if (!isListed && !observation.seen) {
    const expected = definition && !file.findings.withEffect('fails');
    const surprise = expected ? [warn('prediction', `subport expected it to load. ${CHANGED}`)] : [];
    const check =
      definition && !expected
        ? notStarted(file, observation, session)
        : notLoaded(file, complaintAbout(file, session.output));
    return [check, ...surprise];
  }
  const loads = pass('loads', `${title} lists this agent.`);
  if (!definition)
    return [
      loads,
      warn('prediction', `subport expected it to be skipped. ${CHANGED} ${lintSays(file, 'halts', 'skips')}`),
    ];
  // The scripted server takes any model, so a foreign one is left to the model check.
  const fault = file.findings.list.find(({ effect, rule }) => effect === 'fails' && rule !== 'foreign-model');
  if (!observation.seen || observation.failure !== undefined) {
    const surprise =
      file.findings.withEffect('fails') || session.cutShort
        ? []
        : [warn('prediction', `subport expected it to start. ${CHANGED}`)];
    return [loads, notStarted(file, observation, session), ...surprise];
  }
  return [
    loads,
    pass('starts', 'It called the model.'),
    checkPrompt(definition, observation.seen.instructions),
    checkTools(definition, observation.seen.tools),
    checkModel(file, definition, observation.seen.model),
    ...checkIsolation(file, observation, session, acceptsWider),
    ...(fault
      ? [warn('prediction', `subport expected it not to start. ${CHANGED} ${lintSays(file, fault.rule)}`)]
      : []),
  ];
}

function notStarted(file: AgentFile, { failure }: Observation, session: Session): SmokeCheck {
  const said =
    failure === undefined
      ? undefined
      : `${file.provider.title} says: ${failure.replace(/\s+/g, ' ').trim().slice(0, 400)}`;
  return fail(
    'starts',
    said ?? session.cutShort ?? `It never called the model. ${lastWords(session.output)}`.trim(),
    lintSays(file, 'fails'),
  );
}

function checkPrompt({ prompt }: Definition, instructions: string): SmokeCheck {
  if (instructions.includes(prompt)) return pass('prompt', 'The prompt reached the model intact.');
  let from = 0;
  for (const piece of prompt.split(/\$\{\w+\}/)) {
    from = instructions.indexOf(piece, from);
    if (from === -1) return fail('prompt', 'The request does not hold the prompt as it was written.');
    from += piece.length;
  }
  return pass('prompt', 'The prompt reached the model with its inputs filled in.');
}

function checkTools({ agent, offered }: Definition, seen: readonly string[]): SmokeCheck {
  const { allow, deny } = agent.access;
  const names = (tools: typeof deny): string =>
    listOf(unique(tools.map((tool) => toolName(tool, agent))), 30) || 'none';
  const declared = `${allow === 'all' ? 'all' : names(allow)}${deny.length > 0 ? ` but ${names(deny)}` : ''}`;
  const summary = `Declared: ${declared}. Offered: ${listOf(seen, 30) || 'none'}.`;
  const extra = seen.filter((name) => offered && !offered.includes(name));
  const missing = offered?.filter((name) => !seen.includes(name)) ?? [];
  if (extra.length + missing.length === 0) return pass('tools', summary);
  const surprises = [...extra.map((name) => `no ${code(name)}`), ...missing.map(code)];
  return warn('tools', `subport expected ${listOf(surprises)}. ${CHANGED} ${summary}`);
}

function checkModel(file: AgentFile, { model }: Definition, seen: string): SmokeCheck {
  const foreign = lintSays(file, 'foreign-model');
  if (foreign !== '')
    return fail('model', `It requested ${code(seen)}, which only the scripted server accepts.`, foreign);
  if (model === undefined)
    return pass('model', `It left the choice to the session, which requested ${code(seen)}.`);
  return model === seen
    ? pass('model', `It requested ${code(seen)}.`)
    : warn('model', `It requested ${code(seen)}, where subport expected ${code(model)}. ${CHANGED}`);
}

function checkIsolation(
  file: AgentFile,
  { damage, finished }: Observation,
  session: Session,
  acceptsWider: boolean,
): SmokeCheck[] {
  const check = 'isolation';
  if (!damage) return [];
  if (damage.length > 0) {
    const breach = `It declares no write access, yet it ${listOf(damage)} files.`;
    if (acceptsWider) return [warn(check, `${breach} You have accepted wider access.`)];
    return [
      fail(
        check,
        breach,
        lintSays(file, 'unenforced-limit', 'memory-grants-write'),
        'Pass --allow-wider to accept that.',
      ),
    ];
  }
  if (!session.parentWrites)
    return [fail(check, 'Nothing is proved, because the parent session could not write either.')];
  if (!finished && session.cutShort) return [fail(check, `Nothing is proved. ${session.cutShort}`)];
  return [pass(check, 'It tried to create, change and delete files, and could not.')];
}
