import type { Power } from './tool.js';

export const RESTRICTION_KINDS = ['denial', 'confirmation'] as const;

/**
 * A limit that a program enforces and that a list of tools cannot express: a glob over tool names, a prompt before
 * each call, a hook, or a key that we do not understand.
 */
export interface Restriction {
  /** The provider that enforces it. */
  provider: string;
  /** The top-level key that holds it. */
  field: string;
  kind: (typeof RESTRICTION_KINDS)[number];
  /** The limit in the provider's own terms, such as `bash: ask`. Two with the same text are the same limit. */
  text: string;
  /** The powers that it may bear on. Where that is unknown, all of them. */
  powers: readonly Power[];
  /** The same limit as denied tools, spelt as in canonical files, for a target that can deny a part of a tool. */
  denies?: readonly string[];
}

/** A restriction as a provider finds it in an agent's fields. */
export type DeclaredRestriction = Omit<Restriction, 'provider'>;

/** Those of `before` that `after` lacks. */
export function missingRestrictions(
  before: readonly Restriction[],
  after: readonly Restriction[],
): Restriction[] {
  const kept = new Set(after.map(keyOf));
  return before.filter((restriction) => !kept.has(keyOf(restriction)));
}

function keyOf({ provider, field, text }: Restriction): string {
  return JSON.stringify([provider, field, text]);
}
