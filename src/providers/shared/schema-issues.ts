import type * as z from 'zod/mini';
import { isFields, valueAt } from '../../model/values.js';
import { code, listOf } from '../../model/words.js';
import type { KeyPath } from '../../syntax/positions.js';
import { nearest } from './spelling.js';

export type Issue = z.core.$ZodIssue;

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map',
  record: 'a map',
};

export function describeValue(value: unknown): string {
  if (value === null || value === '') return 'empty';
  if (typeof value === 'string') return `the text ${code(value)}`;
  if (Array.isArray(value)) return 'a list';
  if (value instanceof Date) return 'a date';
  if (isFields(value)) return 'a map';
  return typeof value === 'boolean' ? code(String(value)) : `the number ${String(value)}`;
}

export function keyName(path: KeyPath): string {
  return code(
    path.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at ? '.' : ''}${String(key)}`)).join(''),
  );
}

/** Of a union with no message of its own, the faults inside the one branch that has the value's type. */
export function innermost(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union' || issue.message !== 'Invalid input') return [issue];
  const [branch, ...others] = issue.errors.filter((faults) => faults.every(({ path }) => path.length > 0));
  if (!branch || others.length > 0) return [issue];
  return branch.flatMap((inner) => innermost({ ...inner, path: [...issue.path, ...inner.path] }));
}

/** Puts a schema issue in plain words. `fallback` is the remedy where the issue itself suggests none. */
export function explainIssue(
  issue: Issue,
  data: unknown,
  fallback: string,
): { cause: string; remedy: string } {
  const value = valueAt(data, ...issue.path);
  const subject = issue.path.length === 0 ? 'the definition' : keyName(issue.path);
  const cause = `${subject} is ${value === undefined ? 'missing' : describeValue(value)}`;
  return { cause, remedy: remedyFor(issue, value) ?? fallback };
}

function remedyFor(issue: Issue, value: unknown): string | undefined {
  if (issue.message !== 'Invalid input') return issue.message;
  if (issue.code === 'invalid_value') {
    const choices = issue.values.map(String);
    const guess = typeof value === 'string' ? nearest(value, choices) : undefined;
    if (guess !== undefined) return `Did you mean ${code(guess)}?`;
    return `Use ${choices.length > 1 ? 'one of ' : ''}${listOf(choices.map(code), 12)}.`;
  }
  if (issue.code !== 'invalid_type') return undefined;
  const wanted = TYPE_NAMES[issue.expected];
  if (wanted === undefined) return undefined;
  if (value === undefined) return `Add it, as ${wanted}.`;
  if (value === null) return `Give it ${wanted} as its value, or remove the key.`;
  return wanted === 'text' ? 'It must be text: put it in quotes.' : `It must be ${wanted}.`;
}
