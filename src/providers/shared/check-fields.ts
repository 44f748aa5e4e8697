import * as z from 'zod/mini';
import type { RuleId } from '../../model/rules.js';
import { type Fields, isFields, valueAt } from '../../model/values.js';
import { code } from '../../model/words.js';
import type { KeyPath } from '../../syntax/positions.js';
import { descriptionOf, keysAt } from './field.js';
import type { Findings } from './findings.js';
import { describeValue, explainIssue, type Issue, innermost } from './schema-issues.js';
import { type KeyAdvice, rejectKey } from './unknown-keys.js';

type ObjectSchema = z.ZodMiniType & { shape: z.core.$ZodShape };

export interface FieldOptions {
  /** Where the fields lie within the document. */
  within?: KeyPath;
  /** The rule for every fault, for a program that does worse than skip the file. */
  rule?: RuleId;
  /** Returns true for an issue that the provider has reported in its own words. */
  explain?(issue: Issue): boolean;
  /** For a rejected key whose spelling alone would mislead. */
  adviseOnKey?(key: string): KeyAdvice | undefined;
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
  for (const issue of result.error?.issues.flatMap(innermost) ?? []) {
    if (options.explain?.(issue)) continue;
    if (issue.code === 'unrecognized_keys') {
      const known = keysAt(schema, issue.path);
      const holder = valueAt(fields, ...issue.path) as Fields;
      for (const key of issue.keys) {
        const advice = issue.path.length === 0 ? options.adviseOnKey?.(key) : undefined;
        rejectKey({ path: [...within, ...issue.path, key], holder, known, advice }, findings);
      }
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

function reportIgnoredValues(schema: ObjectSchema, data: Fields, parsed: unknown, findings: Findings): void {
  for (const [key, value] of Object.entries(data)) {
    if (!Object.hasOwn(schema.shape, key) || valueAt(parsed, key) !== undefined) continue;
    const message = `${findings.program} ignores ${code(key)}, because it is ${describeValue(value)}.`;
    findings.add('ignored-value', [key], message, descriptionOf(schema.shape[key]) ?? 'Remove the key.');
  }
}
