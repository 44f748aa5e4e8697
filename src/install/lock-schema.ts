import * as z from 'zod/mini';
import { once } from '../model/values.js';
import { PROVIDER_IDS } from '../providers/registry.js';
import { described, optional, strings } from '../providers/shared/field.js';

export const LOCK_VERSION = 1;

const entrySchema = once(() => {
  const state = z
    .string()
    .check(z.regex(/^(?:sha256:[0-9a-f]{64}|link:[^\0]+)$/, 'It must be `sha256:…` or `link:…`.'));
  return z.strictObject({
    provider: described(z.enum(PROVIDER_IDS), 'The provider that it was written for.'),
    place: described(
      z.enum(['agents', 'store', 'folder-link']),
      "The provider's agents folder, our folder of files that links lead to, or the link to a whole folder.",
    ),
    name: described(
      z
        .string()
        .check(
          z.regex(
            /^(?:|[^./\\:\0][^/\\:\0]*\.(?:md|toml))$/,
            'It must be the name of an agent file, with no folder in it.',
          ),
        ),
      'The file name. Empty for a folder link.',
    ),
    folder: optional(
      z.string(),
      "In a user's lock, the agents folder at the time. An entry for another folder is left alone.",
    ),
    agents: described(strings(), 'The agents that it provides.'),
    source: optional(z.string(), 'The source that they come from.'),
    file: optional(z.string(), 'Their file within that source.'),
    state: described(
      state,
      'What was written: a hash of the content with LF line ends, or the target of a link.',
    ),
    previous: optional(state, 'What we had written before. Present only while a run is under way.'),
    adopted: optional(
      z.literal(true),
      'The same content was already there, so it is backed up before it is changed.',
    ),
  });
});

const pinSchema = once(() =>
  z.strictObject({
    source: described(z.string(), 'The URL of the repository, with any subfolder.'),
    ref: optional(z.string(), 'The branch or tag that the commit was taken from.'),
    commit: described(
      z.string().check(z.regex(/^[0-9a-f]{40}(?:[0-9a-f]{24})?$/, 'It must be a full commit id.')),
      'The pinned commit.',
    ),
    approved: optional(
      strings(),
      'Hashes of the commands that the user has allowed, with the agents that run them.',
    ),
  }),
);

export const lockSchema = once(() =>
  z.strictObject({
    version: described(
      z.literal(
        LOCK_VERSION,
        `This release reads version ${LOCK_VERSION}. A higher number needs a newer subport.`,
      ),
      'The version of this format.',
    ),
    linksRefused: optional(z.literal(true), 'The system refused links, so copies stand in for them.'),
    pins: described(z.array(pinSchema()), 'The commit of each git source.'),
    entries: described(z.array(entrySchema()), 'Every file and link that subport wrote.'),
  }),
);

export type Lock = z.output<ReturnType<typeof lockSchema>>;
export type LockEntry = z.output<ReturnType<typeof entrySchema>>;
export type Pin = z.output<ReturnType<typeof pinSchema>>;
