import type { Fields } from '../model/values.js';

const CONTROLS = Array.from({ length: 32 }, (_, code) => String.fromCharCode(code));
const ESCAPED = ['\\', '\x7f', ...CONTROLS.filter((character) => character !== '\t' && character !== '\n')];
const ANY_ESCAPED = /[\0-\x08\v-\x1f\x7f\\]/;
const MIN_LENGTH_FOR_SEARCHES = 1000;
const KEY = /(?:#[^\0-\x08\n-\x1f\x7f]*\n)?\n*([a-z][a-z_]*) = ("""\n|")/y;

/** A conversion asks about each prompt twice in a row, to write it and to read it back. This keeps one file's text alive. */
let lastWithoutEscapes = '';

/** Whether the text has a backslash, or a control character other than tab and LF. */
export function needsEscapes(text: string): boolean {
  // On a whole prompt, 32 native searches are several times faster than one regular expression.
  if (text.length < MIN_LENGTH_FOR_SEARCHES) return ANY_ESCAPED.test(text);
  if (text === lastWithoutEscapes) return false;
  for (const character of ESCAPED) if (text.indexOf(character) !== -1) return true;
  lastWithoutEscapes = text;
  return false;
}

/**
 * Reads the corner of TOML that nearly all roles stay in: flat keys with strings that hold no escape.
 * Returns undefined for anything else, which the real parser then takes.
 */
export function parsePlainToml(
  text: string,
  onEntry?: (key: string, keyStart: number, valueEnd: number) => void,
): Fields | undefined {
  const fields: Fields = {};
  for (KEY.lastIndex = 0; KEY.lastIndex < text.length; ) {
    const { 1: key, 2: opener = '' } = KEY.exec(text) ?? [];
    if (key === undefined || Object.hasOwn(fields, key)) return undefined;
    const closer = opener === '"' ? '"' : '"""';
    const end = text.indexOf(closer, KEY.lastIndex);
    const value = text.slice(KEY.lastIndex, end);
    if (end === -1 || text[end + closer.length] !== '\n' || needsEscapes(value)) return undefined;
    if (closer === '"' && value.includes('\n')) return undefined;
    fields[key] = value;
    onEntry?.(key, text.lastIndexOf(`${key} = `, KEY.lastIndex - opener.length - 1), end + closer.length);
    KEY.lastIndex = end + closer.length + 1;
  }
  return fields;
}
