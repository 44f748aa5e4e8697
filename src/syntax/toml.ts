import type { TomlError } from 'smol-toml';
import { MAX_DEPTH } from '../model/limits.js';
import { type Fields, isFields } from '../model/values.js';
import { errorMessage } from '../model/words.js';
import { bounded, type Parsed, TOO_DEEP } from './parsed.js';
import { loadToml } from './parsers.js';
import { needsEscapes, parsePlainToml } from './plain-toml.js';
import { unicodeEscape } from './yaml-write.js';

export function parseToml(text: string): Parsed {
  const data = parsePlainToml(text);
  if (data) return { data };
  const bareCr = text.search(/\r(?!\n)/);
  if (bareCr !== -1) return { fault: { reason: 'a line ends in a bare CR', offset: bareCr } };
  try {
    return bounded(
      loadToml().parse(text, { maxDepth: MAX_DEPTH + 1, integersAsBigInt: 'asNeeded' }),
      text.length,
    );
  } catch (error) {
    const [reason = ''] = errorMessage(error).replace('Invalid TOML document: ', '').split('\n', 1);
    if (reason.includes('excessively nested')) return TOO_DEEP;
    const { line = 1, column = 1 } = error as Partial<TomlError>;
    let lineStart = 0;
    for (let passed = 1; passed < line; passed++) lineStart = text.indexOf('\n', lineStart) + 1;
    return { fault: { reason, offset: lineStart + column - 1 } };
  }
}

/** Text with line breaks, and any key in `blocks`, is written over several lines as a person would. */
export function writeToml(fields: Fields, blocks: readonly string[] = []): string {
  let plain = '';
  let tables = '';
  for (const key of Object.keys(fields)) {
    const value = fields[key];
    if (value === undefined || value === null) continue;
    if (typeof value === 'string' && /^\w+$/.test(key))
      plain += `${key} = ${blocks.includes(key) || value.includes('\n') ? blockString(value) : lineString(value)}\n`;
    else if (isFields(value) || (Array.isArray(value) && value.length > 0 && value.every(isFields)))
      tables += `\n${writeEntry(key, value).trim()}\n`;
    else plain += writeEntry(key, value);
  }
  return plain + tables;
}

function writeEntry(key: string, value: unknown): string {
  return loadToml().stringify({ [key]: value });
}

const CONTROL = /[\0-\x08\v-\x1f\x7f]/g;

function lineString(text: string): string {
  if (!needsEscapes(text) && !text.includes('"')) return `"${text}"`;
  return `"${text.replace(/["\\]/g, '\\$&').replace(CONTROL, unicodeEscape)}"`;
}

function blockString(text: string): string {
  if (!needsEscapes(text) && !text.includes('""') && !text.endsWith('"')) return `"""\n${text}"""`;
  const literalIsClearer = text.includes('\\') && !/'''|'$/.test(text) && text.search(CONTROL) === -1;
  if (literalIsClearer) return `'''\n${text}'''`;
  const escaped = text
    .replace(/\\|"(?="|$)/g, '\\$&')
    .replace(CONTROL, (character) => (character === '\r' ? '\\r' : unicodeEscape(character)));
  return `"""\n${escaped}"""`;
}
