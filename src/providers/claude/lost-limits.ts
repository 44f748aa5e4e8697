import { gains, isDangerous } from '../../model/access.js';
import { type Fields, groupBy, valueAt } from '../../model/values.js';
import type { Frontmatter } from '../../syntax/frontmatter.js';
import { parseLenientYaml } from '../../syntax/yaml.js';
import { outlineYaml } from '../../syntax/yaml-outline.js';
import type { Findings } from '../shared/findings.js';
import { type ClaudeTools, resolveTools } from './access.js';
import { commentedTools, repeatedKey, repeatedLimit } from './messages.js';
import { type ClaudeFields, schema } from './schema.js';
import { wholeTool } from './tools.js';

/** Repairing the YAML turns a comment into part of the value, so a tool that is named in the comment is granted. */
export function checkCommentedTools(data: Fields, lists: ClaudeTools, findings: Findings): void {
  if (typeof data.tools !== 'string' || !data.tools.includes('#') || !lists.allowed) return;
  const hash = lists.allowed.findIndex((entry) => entry.written.startsWith('#'));
  if (hash === -1) return;
  const [before, after] = [lists.allowed.slice(0, hash), lists.allowed.slice(hash)].map((entries) => ({
    allow: entries.map(wholeTool),
    deny: lists.declared.deny,
  }));
  if (!before || !after || !gains(before, after).some(isDangerous)) return;
  findings.report(commentedTools(), { value: ['tools'], word: '#' });
}

/** When a key is repeated, Claude Code silently uses the last value. */
export function checkRepeatedKeys(
  fields: ClaudeFields,
  { start, end }: Frontmatter,
  findings: Findings,
): void {
  const { text } = findings;
  const lines = text.slice(start, end).match(/^\w+:/gm) ?? [];
  if (new Set(lines).size === lines.length) return;
  for (const [key, [first, second]] of groupBy(outlineYaml(text, start, end), (entry) => entry.key)) {
    // Example dialogues repeat `user:`, which is no field.
    if (!second || !Object.hasOwn(schema().shape, key)) continue;
    const lost = valueAt(parseLenientYaml(text.slice(first.start, first.end)).data, key);
    const gained = gains(resolveTools({ ...fields, [key]: lost }).granted, resolveTools(fields).granted);
    const message = gained.some(isDangerous) ? repeatedLimit : repeatedKey;
    findings.report(message({ key }), { start: first.start, end: first.end });
  }
}
