import * as z from 'zod/mini';
import type { RuleId } from '../../model/rules.js';
import { type Fields, isFields, valueAt } from '../../model/values.js';
import { code } from '../../model/words.js';
import type { KeyPath } from '../../syntax/positions.js';
import { descriptionOf } from './field.js';
import type { Findings, Fix } from './findings.js';
import { describeValue, explainIssue, type Issue } from './schema-issues.js';
import { nearest, respelt } from './spelling.js';

type ObjectSchema = z.ZodMiniType & { shape: z.core.$ZodShape };

export interface FieldOptions {
  /** Where the fields lie within the document. */
  within?: KeyPath;
  /** The rule for every fault, for a program that does worse than skip the file. */
  rule?: RuleId;
  /** Returns true for an issue that the provider has reported in its own words. */
  explain?(issue: Issue): boolean;
}

const MISSING: Record<string, [RuleId, string]> = {
  name: ['missing-name', 'Add a `name`. The file name does not stand in for it.'],
  description: ['missing-description', 'Add a `description` that says when to delegate to this agent.'],
};

/** Validates a definition and reports each fault. Returns undefined if the program rejects it. */
export function checkFields<T extends ObjectSchema>(
  schema: T,
  data: unknown,
  findings: Findings,
  options: FieldOptions = {},
): z.output<T> | undefined {
  const { within = [] } = options;
  const fields = data ?? {};
  const quick = isFields(fields) ? parsePresentKeys(schema, fields) : undefined;
  if (quick) return quick as z.output<T>;
  const result = schema.safeParse(fields);
  for (const issue of result.error?.issues ?? []) {
    if (options.explain?.(issue)) continue;
    if (issue.code === 'unrecognized_keys') {
      const known = issue.path.length === 0 ? Object.keys(schema.shape) : [];
      const holder = valueAt(fields, ...issue.path) as Fields;
      for (const key of issue.keys) rejectKey([...within, ...issue.path, key], holder, known, findings);
    } else {
      rejectValue(issue, schema, fields, findings, options);
    }
  }
  if (result.success && isFields(fields)) reportIgnoredValues(schema, fields, result.data, findings);
  return result.data;
}

const requiredKeys = new WeakMap<ObjectSchema, string[]>();

/**
 * The short way for a faultless file: a schema has up to a hundred keys, and a file some five.
 * Undefined as soon as anything needs the whole schema.
 */
function parsePresentKeys(schema: ObjectSchema, fields: Fields): Fields | undefined {
  const { shape } = schema;
  if (schema.def.checks?.some((check) => check._zod.def.check === 'custom')) return undefined;
  const required =
    requiredKeys.get(schema) ?? Object.keys(shape).filter((key) => shape[key]?._zod.optin === undefined);
  requiredKeys.set(schema, required);
  const parsed: Fields = {};
  for (const key of Object.keys(fields)) {
    const field = Object.hasOwn(shape, key) ? shape[key] : undefined;
    parsed[key] = field && z.safeParse(field, fields[key]).data;
    if (!field || parsed[key] === undefined) return undefined;
  }
  return required.every((key) => key in parsed) ? parsed : undefined;
}

function rejectValue(
  issue: Issue,
  schema: ObjectSchema,
  data: unknown,
  findings: Findings,
  options: FieldOptions,
): void {
  const key = String(issue.path[0]);
  const value = valueAt(data, key);
  const place = [...(options.within ?? []), ...issue.path];
  const missing = issue.path.length === 1 && (value ?? '') === '' ? MISSING[key] : undefined;
  if (missing) {
    const cause = value === undefined ? `it has no ${code(key)}` : `${code(key)} is empty`;
    findings.skip(options.rule ?? missing[0], place, cause, missing[1]);
    return;
  }
  const fallback = descriptionOf(schema.shape[key]) ?? 'Write the fields as `key: value` lines.';
  const { cause, remedy } = explainIssue(issue, data, fallback);
  findings.skip(options.rule ?? (key === 'name' ? 'invalid-name' : 'rejected-value'), place, cause, remedy);
}

function rejectKey(path: KeyPath, holder: Fields, known: readonly string[], findings: Findings): void {
  if (findings.isFull('rejected-key')) return;
  const { remedy, fix } = adviseOnKey(path, holder, known, findings);
  findings.skip('rejected-key', path, `it does not accept the key ${code(String(path.at(-1)))}`, remedy, fix);
}

function reportIgnoredValues(schema: ObjectSchema, data: Fields, parsed: unknown, findings: Findings): void {
  for (const [key, value] of Object.entries(data)) {
    if (!Object.hasOwn(schema.shape, key) || valueAt(parsed, key) !== undefined) continue;
    const message = `${findings.program} ignores ${code(key)}, because it is ${describeValue(value)}.`;
    findings.add('ignored-value', [key], message, descriptionOf(schema.shape[key]) ?? 'Remove the key.');
  }
}

/** For programs that pass over keys they do not know. */
export function reportUnknownKeys(
  data: Fields,
  known: readonly string[],
  findings: Findings,
  within: KeyPath = [],
): void {
  for (const key of Object.keys(data)) {
    if (known.includes(key) || findings.isFull('unknown-key')) continue;
    const { remedy, fix } = adviseOnKey([...within, key], data, known, findings);
    findings.add(
      'unknown-key',
      [...within, key],
      `${findings.program} ignores the key ${code(key)}.`,
      remedy,
      fix,
    );
  }
}

export const ALLOW_KEYS = ['tools', 'tool', 'allowed-tools', 'allow-tools', 'allowed-tool', 'enabled-tools'];

function adviseOnKey(
  path: KeyPath,
  holder: Fields,
  known: readonly string[],
  findings: Findings,
): { remedy: string; fix?: Fix } {
  const key = String(path.at(-1));
  const meansTools = known.includes('tools') && respelt(key, ALLOW_KEYS) !== undefined;
  const certain = meansTools ? 'tools' : respelt(key, known);
  if (certain !== undefined && !Object.hasOwn(holder, certain)) {
    return { remedy: `Rename it to ${code(certain)}.`, fix: findings.swap(path, key, certain) };
  }
  const guess = certain ?? nearest(key, known);
  return {
    remedy: guess === undefined ? 'Remove it, or keep it as a comment.' : `Did you mean ${code(guess)}?`,
  };
}
