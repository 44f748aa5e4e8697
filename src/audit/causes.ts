import { join, resolve } from 'node:path';
import { narrow } from '../model/access.js';
import type { AuditNote } from '../model/reports.js';
import { memoised, once } from '../model/values.js';
import { code } from '../model/words.js';
import { placeOfViolation } from '../policy/violation-place.js';
import type { Provider } from '../providers/provider.js';
import { loadedBy, readSource } from '../providers/read.js';
import { type LineChange, lineChanges, lineOfChange, linesOf } from '../syntax/line-changes.js';
import { LineIndex } from '../syntax/positions.js';
import type { AgentFile, ScanContext } from '../workspace/agent-file.js';
import { knownTo } from '../workspace/config.js';
import { fsOf, readText } from '../workspace/file-system.js';
import { displayPath } from '../workspace/paths.js';
import { findSettings } from '../workspace/search/settings.js';
import { labelsOf, type ReachChange } from './compare.js';
import { type Gain, gainsOf } from './gains.js';
import { type Abilities, abilitiesOf, type InspectedAgent } from './inspect.js';

type Position = Pick<AuditNote, 'path' | 'line'>;

/** An agent's file that was there before. */
interface FileEdit {
  file: AgentFile;
  /** The changed lines that give this gain. */
  causesOf(gain: Gain): LineChange[];
}

/** Each change that is tried costs a reading of the file. */
const MAX_CHANGES_TRIED = 30;

/** The line of the key that tends to hold this kind of thing in the agent's own file. */
export function lineIn(file: AgentFile | undefined, { name }: InspectedAgent, kind: Gain['kind']): number {
  const definition = file?.definitions.find(({ listedAs }) => listedAs === name) ?? file?.definitions[0];
  if (!file || !definition) return 1;
  const mistake = kind === 'powers' ? file.findings.withEffect('ignores-restriction') : undefined;
  if (mistake) return mistake.line;
  return new LineIndex(file.findings.text).positionOf(placeOfViolation(file, definition, { kind })).line;
}

/** Finds the line that caused each gain: in the agent's file, its guard, the settings or a manifest. */
export class CauseFinder {
  /** Undefined for a file that has been deleted. */
  readonly changesIn = memoised(String, (path: string): LineChange[] | undefined => {
    const [before, after] = [this.base, this.head].map(({ host }) => readText(fsOf(host), path));
    if (before === after) return [];
    return after === undefined ? undefined : lineChanges(linesOf(before ?? ''), linesOf(after));
  });

  private readonly surroundingsOf = memoised(
    ({ provider, folder }: AgentFile) => `${provider.id} ${folder?.path}`,
    ({ provider, folder }): string[] => {
      const root = folder?.plugin?.root;
      const manifests =
        root === undefined ? [] : (provider.plugins?.manifests ?? []).map(({ path }) => join(root, path));
      const settings = [this.head, this.base].flatMap((context) =>
        findSettings(provider, context, 'all', folder?.project ?? context.host.cwd).map(({ path }) => path),
      );
      return [...manifests, ...settings];
    },
  );

  constructor(
    private readonly base: ScanContext,
    private readonly head: ScanContext,
  ) {}

  notesFor({ agent, before, gains }: ReachChange): AuditNote[] {
    const [file, old] = gains.length > 0 ? [agent.open(), before?.open()] : [];
    const edit = file && this.editOf(file, old);
    const usualLine = memoised(String, (kind: Gain['kind']) => lineIn(file, agent, kind));
    return gains.map((gain) => {
      const position = edit && this.positionOf(gain, agent, edit);
      return {
        message: `${code(agent.name)} ${gain.message}${guardRemark(gain, before, agent)}.`,
        ...(position ?? { path: agent.path, line: usualLine(gain.kind) }),
      };
    });
  }

  /** Undefined for a new file. It is worked out once for all the gains, of which a file can have thousands. */
  private editOf(file: AgentFile, old: AgentFile | undefined): FileEdit | undefined {
    if (!old && !fsOf(this.base.host).kindAt(file.path)) return undefined;
    const before = old?.findings.text ?? readText(fsOf(this.base.host), file.path) ?? '';
    const lines = linesOf(file.findings.text);
    const now = once(() => this.abilitiesIn(file, file.findings.text));
    const tried = lineChanges(linesOf(before), lines)
      .slice(0, MAX_CHANGES_TRIED)
      .map((change) => {
        const undone = [
          ...lines.slice(0, change.start),
          ...change.removed,
          ...lines.slice(change.start + change.added.length),
        ];
        return {
          change,
          isCause: causeCheck(this.abilitiesIn(file, undone.join('\n')), now(), file.provider),
        };
      });
    // Gains with the same causes get the same list, which `lineOfChange` then prepares only once.
    const changesOf = memoised(
      (causes: typeof tried) => causes.map((cause) => tried.indexOf(cause)).join(),
      (causes) => causes.map(({ change }) => change),
    );
    return { file, causesOf: (gain) => changesOf(tried.filter(({ isCause }) => isCause(gain))) };
  }

  private positionOf(gain: Gain, agent: InspectedAgent, { file, causesOf }: FileEdit): Position | undefined {
    const decisive = causesOf(gain);
    // If a changed line holds a mistake that cancels a limit, the caller's fallback points to exactly that line.
    const mistake = gain.kind === 'powers' ? file.findings.withEffect('ignores-restriction') : undefined;
    if (
      decisive.some(
        ({ start, added }) => mistake && mistake.line > start && mistake.line <= start + added.length,
      )
    )
      return undefined;
    if (decisive.length > 0) return { path: agent.path, line: lineOfChange(decisive, gain.words) };
    const { cwd } = this.head.host;
    const guardFiles = agent.guardFault === undefined ? [] : [resolve(cwd, agent.guardFault)];
    for (const path of [
      ...(gain.file === undefined ? [] : [gain.file]),
      ...guardFiles,
      ...this.surroundingsOf(file),
    ]) {
      const changes = this.changesIn(path);
      if (changes === undefined || changes.length > 0)
        return {
          path: displayPath(cwd, path),
          line: lineOfChange(changes ?? [], [...gain.words, agent.name]),
        };
    }
    return undefined;
  }

  private abilitiesIn({ provider, source, isSettings }: AgentFile, text: string): Abilities | undefined {
    const options = { ...knownTo(provider, this.head.config), withoutPositions: true };
    const [definition] = isSettings ? [] : loadedBy(readSource(provider, { ...source, text }, options));
    if (!definition) return undefined;
    const guard = definition.guarded ? provider.guard?.add(text, definition.agent, 'project') : undefined;
    return abilitiesOf(
      guard ? { ...definition, granted: narrow(definition.granted, guard.granted) } : definition,
    );
  }
}

/** Whether the file by itself gives a gain, compared with the same file with one change undone. */
function causeCheck(
  undone: Abilities | undefined,
  now: Abilities | undefined,
  provider: Provider,
): (gain: Gain) => boolean {
  if (!undone || !now) return () => false;
  if (undone.isGuarded && !now.isGuarded) return () => true;
  const gained = new Set(labelsOf(gainsOf(undone, now, provider)));
  return ({ labels }) => labels.some((label) => gained.has(label));
}

function guardRemark({ kind }: Gain, before: InspectedAgent | undefined, after: InspectedAgent): string {
  if (kind !== 'powers' || !before?.abilities.isGuarded || before.guardFault !== undefined) return '';
  if (!after.abilities.isGuarded) return ': its guard was removed';
  return after.guardFault === undefined ? '' : `: its guard no longer works, because of ${after.guardFault}`;
}
