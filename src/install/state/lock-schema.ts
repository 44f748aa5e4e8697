import * as z from 'zod/mini';
import { once, unique } from '../../model/values.js';
import { AGENT_PLACES } from '../../plan/record.js';
import { PROVIDER_IDS, PROVIDERS } from '../../providers/registry.js';
import { described, optional, strings } from '../../providers/shared/field.js';

const entrySchema = once(() => {
  const state = z
    .string()
    .check(z.regex(/^(?:sha256:[0-9a-f]{64}|link:[^\0]+)$/, 'It must be `sha256:…` or `link:…`.'));
  return z.strictObject({
    provider: described(z.enum(PROVIDER_IDS), 'The provider that it was written for.'),
    place: described(
      z.enum(
        unique([...AGENT_PLACES, ...PROVIDERS.flatMap(({ layout }) => Object.keys(layout.locations ?? {}))]),
      ),
      "`agents` is the provider's folder, `store` our folder of files that links lead to, and `folder-link` the link to a whole folder. Any other names one of the provider's locations for support files or settings.",
    ),
    name: described(
      z
        .string()
        .check(
          z.regex(
            /^(?:(?!\.\.?(?:\/|$))[^/\\:\0]+(?:\/(?!$)|$))*$/,
            'It must be the name of a file, and cannot lead out of its folder.',
          ),
        ),
      'The file within that place. Empty for a folder link, and for an entry in a settings file.',
    ),
    keys: optional(
      strings().check(z.minLength(1)),
      'For an entry in a settings file, the keys that lead to it.',
    ),
    item: optional(
      z.string().check(z.minLength(1)),
      'For an item of an array, the text or the hash by which it is found.',
    ),
    folder: optional(
      z.string(),
      "In a user's lock, the agents folder at the time. An entry for another folder is left alone.",
    ),
    agents: described(strings(), 'The agents that it provides or serves.'),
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
    created: optional(
      z.int().check(z.positive()),
      'How many of the arrays and objects around an entry subport made, and removes once they are empty. The outermost is the file.',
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

/** It only checks. A lock is used as it was parsed, so a default or a transform here would have no effect. */
export const lockSchema = once(() =>
  z.strictObject({
    version: described(
      z.literal([1, 2], 'This release reads versions 1 and 2. A higher number needs a newer subport.'),
      'The version of this format. It is 2 only if the lock records support files or settings.',
    ),
    linksRefused: optional(z.literal(true), 'The system refused links, so copies stand in for them.'),
    pins: described(z.array(pinSchema()), 'The commit of each git source.'),
    entries: described(z.array(entrySchema()), 'Every file, link and setting that subport wrote.'),
  }),
);

export type Lock = Omit<z.output<ReturnType<typeof lockSchema>>, 'version'>;
export type Pin = z.output<ReturnType<typeof pinSchema>>;
