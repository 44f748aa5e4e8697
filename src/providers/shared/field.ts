import * as z from 'zod/mini';

export function described<T extends z.ZodMiniType>(schema: T, description: string): T {
  return schema.check(z.describe(description));
}

export function optional<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  return described(z.optional(schema), description);
}

/** A field whose bad values the program ignores. They parse to undefined, and the file still loads. */
export function tolerated<T extends z.ZodMiniType>(
  schema: T,
  description: string,
): z.ZodMiniOptional<z.ZodMiniCatch<z.ZodMiniOptional<T>>> {
  return optional(z.catch(z.optional(schema), undefined), description);
}

export function descriptionOf(schema: z.core.$ZodType | undefined): string | undefined {
  return schema && z.globalRegistry.get(schema)?.description;
}

export const strings = (): z.ZodMiniArray<z.ZodMiniString<string>> => z.array(z.string());
export const stringMap = (): z.ZodMiniType<Record<string, string>> => z.record(z.string(), z.string());
export const anyMap = (): z.ZodMiniType<Record<string, unknown>> => z.record(z.string(), z.unknown());
export const positiveInteger = (): z.ZodMiniType<number> =>
  z.int().check(z.positive('Use a whole number above 0.'));
