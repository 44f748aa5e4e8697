export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** The value under a key path. Inherited properties do not count, so `constructor` is a safe agent name. */
export function valueAt(value: unknown, ...path: PropertyKey[]): unknown {
  let current = value;
  for (const key of path) {
    if (typeof current !== 'object' || current === null || !Object.hasOwn(current, key)) return undefined;
    current = Reflect.get(current, key);
  }
  return current;
}

/** The value under a key path, if it is a string. */
export function stringAt(value: unknown, ...path: PropertyKey[]): string | undefined {
  const found = valueAt(value, ...path);
  return typeof found === 'string' ? found : undefined;
}

/** The value inside one object for each key, as in `{ a: { b: value } }`. */
export function nestedUnder(keys: readonly string[], value: unknown): unknown {
  return keys.reduceRight((inner, key) => ({ [key]: inner }), value);
}

/** Anything but a map counts as an empty one. */
export function asFields(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function entriesOf(value: unknown): [string, unknown][] {
  return isFields(value) ? Object.entries(value) : [];
}

export function stringsIn(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

export function omit(fields: Fields, keys: readonly string[]): Fields {
  const isOmitted = isAmong(keys);
  const kept: Fields = {};
  for (const key of Object.keys(fields)) if (!isOmitted(key)) setOwn(kept, key, fields[key]);
  return kept;
}

export function withoutUndefined(fields: Fields): Fields {
  const kept: Fields = {};
  for (const key of Object.keys(fields)) if (fields[key] !== undefined) setOwn(kept, key, fields[key]);
  return kept;
}

/** Assigning `__proto__` would set the prototype. */
function setOwn(fields: Fields, key: string, value: unknown): void {
  if (key !== '__proto__') fields[key] = value;
  else Object.defineProperty(fields, key, { value, enumerable: true, writable: true, configurable: true });
}

/** V8 copies substrings shorter than this, and only longer ones point into their parent. */
const MIN_SLICE_LENGTH = 13;

/** A deep copy that shares no memory with its source. In V8, a slice of a string keeps the whole string alive. Slicing a concatenation copies it first. */
export function detachedCopy<T>(value: T): T {
  if (typeof value === 'string') return value.length < MIN_SLICE_LENGTH ? value : (` ${value}`.slice(1) as T);
  if (Array.isArray(value)) return value.map(detachedCopy) as T;
  if (!isFields(value)) return value;
  const copy: Fields = { ...value };
  for (const key of Object.keys(copy)) copy[key] = detachedCopy(copy[key]);
  return copy as T;
}

/** For a text that a run keeps for each file. V8 keeps the result of `+` as a tree of its parts, which takes more memory. */
export function joined(...parts: string[]): string {
  return parts.join('');
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function areDistinct(items: readonly unknown[]): boolean {
  return new Set(items).size === items.length;
}

/** Searching a list this short is quicker than making a set of it. */
const MAX_SEARCHED = 32;

/** `list.includes`, for asking about each item of another list without taking quadratic time. */
export function isAmong<T>(list: readonly T[]): (item: T) => boolean {
  if (list.length <= MAX_SEARCHED) return (item) => list.includes(item);
  const set = new Set(list);
  return (item) => set.has(item);
}

export function without<T>(items: readonly T[], excluded: readonly T[]): T[] {
  const isExcluded = isAmong(excluded);
  return items.filter((item) => !isExcluded(item));
}

/** The first item for each key. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return Array.from(groupBy(items, keyOf).values(), ([first]) => first);
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Order by UTF-16 code unit: the same on every machine, unlike `localeCompare`. */
export function byCodeUnit(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function once<T>(create: () => T): () => T {
  let created: { value: T } | undefined;
  return () => {
    created ??= { value: create() };
    return created.value;
  };
}

const MAX_CACHED_RESULTS = 500;

/**
 * Caches a pure function's results. The cache is small: it is meant for inputs that many files have in common.
 * Callers share a result, so none may change it. Where the cache outlives a run, `compute` must work on a
 * `detachedCopy` of whatever was cut from a file, or the result would keep that file's text in memory.
 */
export function memoised<A, R>(
  keyOf: (argument: A) => string,
  compute: (argument: A) => R,
): (argument: A) => R {
  const results = new Map<string, R>();
  return (argument) => {
    const key = keyOf(argument);
    let result = results.get(key);
    if (result === undefined) {
      if (results.size >= MAX_CACHED_RESULTS) results.clear();
      result = compute(argument);
      results.set(detachedCopy(key), result);
    }
    return result;
  };
}

/** The same for an object that never changes. Its result is remembered for as long as the object lives. */
export function memoisedByIdentity<A extends object, R>(compute: (argument: A) => R): (argument: A) => R {
  const results = new WeakMap<A, R>();
  return (argument) => {
    let result = results.get(argument);
    if (result === undefined) {
      result = compute(argument);
      results.set(argument, result);
    }
    return result;
  };
}

export function memoisedByPair<A extends object, B extends object, R>(
  compute: (first: A, second: B) => R,
): (first: A, second: B) => R {
  const withFirst = memoisedByIdentity((first: A) =>
    memoisedByIdentity((second: B) => compute(first, second)),
  );
  return (first, second) => withFirst(first)(second);
}
