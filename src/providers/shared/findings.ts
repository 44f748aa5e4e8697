import type { Edit, Finding, Range } from '../../model/finding.js';
import type { Effect, Problem, Rule } from '../../model/rule.js';
import { detachedCopy } from '../../model/values.js';
import { type Location, Locator, type Syntax } from '../../syntax/locator.js';
import { firstLine, type KeyPath, LineIndex } from '../../syntax/positions.js';

/** The offending text. `word` is one name in the value, and `file` is for a problem with the file as a whole. */
export type Place = 'file' | Range | { key: KeyPath } | { value: KeyPath; word?: string };

/** `replaceWith` takes the place of the offending text, provided that the parser found exactly that text. */
export type Fix = Edit[] | { replaceWith: string | undefined };

/** A problem that has been found, and that the caller decides how to report. */
export interface Fault {
  problem: Problem;
  place: Place;
  fix?: Fix;
}

/** More findings of one rule tell the user nothing new, and would make a hostile file slow. */
const MAX_FINDINGS_PER_RULE = 50;

export interface FindingOptions {
  maxPerRule?: number;
  /** For a text that nobody will see. Finding a key can take a second parse, so each finding gets the first line. */
  withoutPositions?: boolean;
  /**
   * For findings that no report shows, and that do not outlive the text. Masking an excerpt and copying a finding out of
   * its text cost more than all else in it.
   */
  withoutExcerpts?: boolean;
}

/** Collects the findings of one file. Positions are worked out only when there is something to report. */
export class Findings {
  readonly list: Finding[] = [];
  /** Tells where to look for keys and values. A reader sets it once the text has parsed. */
  syntax: Syntax | undefined;
  private tally: Tally | undefined;
  private positions: Positions | undefined;

  constructor(
    readonly text: string,
    /** The program's name, as messages use it. */
    readonly program: string,
    private readonly options: FindingOptions = {},
  ) {}

  /** Offer a fix only where there is one right answer. */
  report(problem: Problem, place: Place, fix?: Fix): void {
    const { rule, effect } = problem.kind;
    if (this.isFull(rule)) return;
    const positions = this.positionsInText();
    this.tally ??= new Map();
    increment(this.tally, rule.id);
    const { range, isExact } = locate(place, positions, this.occurrenceOf(rule, place));
    const replacement = fix && 'replaceWith' in fix && isExact ? fix.replaceWith : undefined;
    const edits = Array.isArray(fix)
      ? fix
      : replacement === undefined
        ? []
        : [{ ...range, text: replacement }];
    const { withoutExcerpts } = this.options;
    const finding: Finding = {
      rule: rule.id,
      severity: rule.severity,
      effect,
      problem,
      program: this.program,
      keyPath: keyPathOf(place),
      ...positions.lines.positionOf(range),
      excerpt: withoutExcerpts ? undefined : positions.lines.excerptOf(range),
      edits,
    };
    this.list.push(withoutExcerpts ? finding : detachedCopy(finding));
  }

  /** Returns undefined, so that a reader can report a fault and give up in one statement. */
  reportFault({ problem, place, fix }: Fault): undefined {
    this.report(problem, place, fix);
    return undefined;
  }

  /** For a fix that needs more ranges than that of its finding. */
  locator(): Locator | undefined {
    return this.positionsInText().locator;
  }

  retract({ id }: Rule): void {
    this.list.splice(0, Infinity, ...this.list.filter((finding) => finding.rule !== id));
    this.tally?.delete(id);
  }

  has(rule: Rule): boolean {
    return this.list.some((finding) => finding.rule === rule.id);
  }

  /** Check it before working out costly advice for each item of a list. */
  isFull({ id }: Rule): boolean {
    return (this.tally?.get(id) ?? 0) >= (this.options.maxPerRule ?? MAX_FINDINGS_PER_RULE);
  }

  withEffect(...effects: Effect[]): Finding | undefined {
    if (this.list.length === 0) return undefined;
    return this.list.find(({ effect }) => effect !== undefined && effects.includes(effect));
  }

  private positionsInText(): Positions {
    if (this.positions && this.positions.syntax === this.syntax) return this.positions;
    const { text, syntax } = this;
    this.positions = {
      text,
      syntax,
      lines: new LineIndex(text),
      locator: syntax && !this.options.withoutPositions ? new Locator(text, syntax) : undefined,
    };
    return this.positions;
  }

  /** A name that is reported twice for one list occurs twice in it, so each report points to the next occurrence. */
  private occurrenceOf({ id }: Rule, place: Place): number {
    const isWord = typeof place === 'object' && 'word' in place && place.word !== undefined;
    return isWord && this.tally ? increment(this.tally, JSON.stringify([id, place])) : 0;
  }
}

type Tally = Map<string, number>;

interface Positions {
  text: string;
  syntax: Syntax | undefined;
  lines: LineIndex;
  locator: Locator | undefined;
}

/** Counts one more, and returns how many there were before. */
function increment(tally: Tally, key: string): number {
  const before = tally.get(key) ?? 0;
  tally.set(key, before + 1);
  return before;
}

function keyPathOf(place: Place): KeyPath {
  if (place === 'file' || 'start' in place) return [];
  return 'key' in place ? place.key : place.value;
}

function locate(place: Place, { text, locator }: Positions, occurrence: number): Location {
  const find = (): Location | undefined => {
    if (place === 'file') return undefined;
    if ('start' in place) return { range: { start: place.start, end: place.end }, isExact: true };
    if ('key' in place) return locator?.key(place.key);
    return place.word === undefined
      ? locator?.value(place.value)
      : locator?.word(place.value, place.word, occurrence);
  };
  return find() ?? { range: firstLine(text), isExact: false };
}
