import { causeOf } from '../model/rule.js';
import { withBomAsSpace } from '../model/text.js';
import { isFields, valueAt } from '../model/values.js';
import { code } from '../model/words.js';
import type { ArtefactLocation } from '../providers/layout.js';
import { parseJson } from '../syntax/json-document.js';
import { isEmptyJson, type JsonPath, removeJson, setJson } from '../syntax/json-edit.js';
import { parseToml } from '../syntax/toml.js';
import { removeTable, setTable } from '../syntax/toml-tables.js';
import { readContent } from '../workspace/file-system.js';
import type { Destination } from './destination.js';
import type { ArtefactRecord, Slot } from './record.js';
import { type State, sortedJson, valueState } from './state.js';

type Format = ArtefactLocation['format'];

/** A file of the user's that we keep entries in. Its methods return new text, and write nothing. */
export class SettingsEditor {
  private readonly data: unknown;
  private readonly fault: string | undefined;

  /** `text` is undefined where there is no file. */
  constructor(
    private readonly format: Format,
    readonly text: string | undefined,
    fault?: string,
    private readonly rejects?: ArtefactLocation['rejects'],
  ) {
    const parsed = text === undefined ? { data: undefined, fault } : parse(text, format);
    this.data = parsed.data;
    this.fault = parsed.fault;
  }

  static read(slot: Slot, destination: Destination): SettingsEditor {
    const [path, { format, rejects }] = [destination.pathOf(slot), destination.locationOf(slot)];
    const content = destination.fs.kindAt(path) && readContent(destination.fs, path);
    if (content && 'problem' in content)
      return new SettingsEditor(format, undefined, causeOf(content.problem, 'subport').cause);
    if (content?.bytes) return new SettingsEditor(format, undefined, 'it is not valid UTF-8');
    return new SettingsEditor(format, content?.text, undefined, rejects);
  }

  /** Why the entry cannot be kept in this file, if it cannot. */
  faultFor(slot: Slot): string | undefined {
    if (this.fault !== undefined) return this.fault;
    const path = containerPath(slot);
    for (let depth = 0; depth <= path.length; depth++) {
      const container = valueAt(this.data, ...path.slice(0, depth));
      const isArray = slot.item !== undefined && depth === path.length;
      if (container === undefined || (isArray ? Array.isArray(container) : isFields(container))) continue;
      return `${depth === 0 ? 'its content' : code(path.slice(0, depth).join('.'))} is not ${isArray ? 'a list' : 'an object'}`;
    }
    return this.text === undefined ? undefined : this.rejects?.(this.text, this.data);
  }

  stateOf(slot: Slot): State {
    const value = valueAt(this.data, ...this.pathOf(slot));
    return value === undefined ? undefined : valueState(value);
  }

  /** How many of the objects and arrays around an entry are ours to remove, innermost first. The file is the last. */
  createdFor(slot: Slot, neighbours: readonly ArtefactRecord[]): number {
    const path = containerPath(slot);
    const isOurs = (depth: number): boolean =>
      valueAt(this.data, ...path.slice(0, depth)) === undefined ||
      neighbours.some((other) => {
        const theirs = containerPath(other);
        const isAround = path.slice(0, depth).every((key, index) => theirs[index] === key);
        return isAround && depth > theirs.length - (other.created ?? 0);
      });
    let created = 0;
    while (created <= path.length && isOurs(path.length - created)) created++;
    return created;
  }

  with(slot: Slot, value: unknown): string {
    const text =
      this.format === 'toml'
        ? setTable(this.text ?? '', slot.keys ?? [], value)
        : setJson(this.text ?? '{}\n', this.pathOf(slot), value);
    return this.verified(text, slot, value);
  }

  /** Undefined if we created the file, and nothing else is left in it. */
  without(record: ArtefactRecord): string | undefined {
    const { created = 0, keys = [] } = record;
    const path = containerPath(record);
    const isOurFile = created > path.length;
    if (this.format === 'toml') {
      const text = this.verified(removeTable(this.text ?? '', keys), record, undefined);
      return isOurFile && text.trim() === '' ? undefined : text;
    }
    let text = this.verified(removeJson(this.text ?? '', this.pathOf(record)), record, undefined);
    for (let depth = path.length; depth > Math.max(0, path.length - created); depth--) {
      if (isEmptyJson(text, path.slice(0, depth))) text = removeJson(text, path.slice(0, depth));
    }
    return isOurFile && /^\s*\{\s*\}\s*$/.test(text) ? undefined : text;
  }

  /** An item that is not there yet belongs at the end of its array. */
  private pathOf({ keys = [], item }: Slot): JsonPath {
    if (item === undefined) return keys;
    const array = valueAt(this.data, ...keys);
    if (!Array.isArray(array)) return [...keys, 0];
    const marker = JSON.stringify(item).slice(1, -1);
    const index = array.findIndex((one) => valueState(one) === item || JSON.stringify(one).includes(marker));
    return [...keys, index === -1 ? array.length : index];
  }

  /** An edit of the text counts only if parsing it shows that this entry has changed, and nothing else has. */
  private verified(text: string, slot: Slot, value: unknown): string {
    const { data, fault } = parse(text, this.format);
    const expected = withValue(this.data, this.pathOf(slot), value);
    if (fault === undefined && contentOf(data) === contentOf(expected)) return text;
    throw new Error(`${code((slot.keys ?? []).join('.'))} is written in a form that subport cannot edit`);
  }
}

/** The keys that lead to the object or array that holds an entry. */
function containerPath({ keys = [], item }: Slot): string[] {
  return item === undefined ? keys.slice(0, -1) : keys;
}

function withValue(data: unknown, [step, ...rest]: JsonPath, value: unknown): unknown {
  if (step === undefined) return value;
  const inner = withValue(valueAt(data, step), rest, value);
  if (typeof step === 'string') return { ...(data as object | undefined), [step]: inner };
  return ((data ?? []) as unknown[]).toSpliced(step, 1, ...(inner === undefined ? [] : [inner]));
}

/** Empty tables do not count, since in TOML a table that only held another goes with it. */
function contentOf(data: unknown): string {
  const pruned = (value: unknown): unknown => {
    if (!isFields(value)) return value;
    const kept = Object.entries(value)
      .map(([key, inner]) => [key, pruned(inner)])
      .filter(([, inner]) => inner !== undefined);
    return kept.length === 0 ? undefined : Object.fromEntries(kept);
  };
  return sortedJson(pruned(data) ?? {});
}

function parse(text: string, format: Format): { data?: unknown; fault?: string } {
  const dialect = { comments: format !== 'json', trailingCommas: format === 'jsonc-trailing-commas' };
  const plain = withBomAsSpace(text);
  const { data, fault } = format === 'toml' ? parseToml(plain) : parseJson(plain, dialect);
  if (!fault) return { data };
  const line = text.slice(0, fault.offset).split('\n').length;
  return { fault: `line ${line} is not valid ${format === 'toml' ? 'TOML' : 'JSON'}` };
}
