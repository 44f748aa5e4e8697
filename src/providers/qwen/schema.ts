import * as z from 'zod/mini';
import { once } from '../../model/values.js';
import {
  anyMap,
  described,
  nonBlankString,
  optional,
  positiveInteger,
  stringMap,
  strings,
  tolerated,
} from '../shared/field.js';

export const RESERVED_NAMES = ['self', 'system', 'user', 'model', 'tool', 'config', 'default', 'main'];
export const MAX_NAME_LENGTH = 50;
/** In a function, since building its classes of letters takes a millisecond. */
export const isValidName = (name: string): boolean =>
  /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,48}[\p{L}\p{N}]$/u.test(name);
const NAME_RULE = `Use 2 to ${MAX_NAME_LENGTH} letters, digits, \`-\` or \`_\`, with neither sign at an end.`;

export const schema = once(() => {
  const text = nonBlankString();
  const list = z.union([z.string(), z.array(text)]);
  const positive = z.number().check(z.positive('Use a number above 0.'));
  return z.looseObject({
    name: described(
      z.string().check(z.refine((name) => isValidName(name.trim()), NAME_RULE)),
      'The name to delegate to.',
    ),
    description: described(text, 'When the main agent should delegate to this one.'),
    tools: optional(list, 'The only tools that the agent gets. Omitted or empty, it gets all.'),
    disallowedTools: optional(list, 'The tools to take away.'),
    model: optional(
      z
        .string()
        .check(
          z.regex(
            /^(?!\s*(?:openai|anthropic|gemini|vertex-ai|qwen-oauth)\s*:\s*$)/,
            'Name a model after the colon.',
          ),
        ),
      '`inherit`, `fast`, a model id, or `authType:id`.',
    ),
    modelConfig: optional(z.unknown(), 'The old place of `model`.'),
    approvalMode: optional(
      z.enum(['default', 'plan', 'auto-edit', 'auto', 'yolo', 'bubble', '']),
      "How its calls are approved, unless the parent's mode is more permissive.",
    ),
    permissionMode: tolerated(
      z.enum(['default', 'plan', 'acceptEdits', 'auto', 'bypassPermissions', 'dontAsk']),
      "Claude Code's spelling of `approvalMode`.",
    ),
    maxTurns: tolerated(
      z.union([positiveInteger(), z.string().check(z.regex(/^[1-9]\d*$/))]),
      'The most turns that the agent may take.',
    ),
    runConfig: optional(
      z.looseObject({ max_turns: z.optional(positiveInteger()), max_time_minutes: z.optional(positive) }),
      'Limits on turns and time.',
    ),
    color: tolerated(
      z.enum(['red', 'blue', 'green', 'yellow', 'purple', 'orange', 'pink', 'cyan', 'auto']),
      'The colour in the interface.',
    ),
    background: tolerated(
      z.literal([true, false, 'true', 'false']),
      'Whether the parent goes on without waiting.',
    ),
    mcpServers: tolerated(
      anyMap(),
      "A map from each server's name to its settings. `tools` filters these too.",
    ),
    hooks: tolerated(anyMap(), 'Commands to run on events while the agent works.'),
    executor: optional(
      z.looseObject({ kind: z.enum(['acp', 'codex']), command: text, args: z.optional(strings()) }),
      'Another program that runs the agent, with its own tools.',
    ),
    executionBackend: optional(z.literal('container'), 'Runs the agent in a container, if the host has one.'),
  });
});

export type QwenFields = z.output<ReturnType<typeof schema>>;

/** The settings of a server that have a neutral form. Qwen Code itself does not check them. */
export const serverSchema = once(() =>
  z.partial(
    z.looseObject({
      command: z.string(),
      args: strings(),
      env: stringMap(),
      cwd: z.string(),
      url: z.string(),
      headers: stringMap(),
      includeTools: strings(),
      excludeTools: strings(),
    }),
  ),
);
