import { type Fields, withoutUndefined } from '../../model/values.js';

// Gentle Shell's frontmatter only looks like YAML: one value a line, with no escapes, comments or blocks.

function unquote(text: string): string {
  return /^(["'])[\s\S]*\1$/.test(text) ? text.slice(1, -1) : text;
}

export function splitList(text: string): string[] {
  return text
    .split(',')
    .map((item) => unquote(item.trim()))
    .filter((item) => item !== '');
}

/** Also returns the first key that has lines which the parser drops. */
export function parseLines(block: string): { data: Fields; cutKey?: string } {
  const fields = new Map<string, string | string[]>();
  let open: string | undefined;
  let cutKey: string | undefined;
  for (const line of block.split(/\r?\n/)) {
    const [, key, rest = ''] = /^([A-Za-z_][\w-]*):(.*)$/s.exec(line) ?? [];
    const list = open === undefined ? undefined : fields.get(open);
    const value = rest.trim();
    if (key !== undefined) {
      open = key;
      fields.set(
        key,
        value === '' ? [] : /^\[.*\]$/s.test(value) ? splitList(value.slice(1, -1)) : unquote(value),
      );
    } else if (Array.isArray(list) && line.trimStart().startsWith('- ')) {
      list.push(unquote(line.trim().slice(2).trim()));
    } else if (!/^\s*(?:#|$)/.test(line)) {
      cutKey ??= open;
    }
  }
  return { data: Object.fromEntries(fields), cutKey };
}

export function oneLine(text: string): string {
  return text.replace(/[\s\0-\x1f\x7f-\x9f]+/g, ' ').trim();
}

export function writeLine(key: string, value: unknown): string {
  if (Array.isArray(value))
    return [`${key}:`, ...value.map((item) => `  - ${oneLine(String(item))}`)].join('\n');
  const text = oneLine(typeof value === 'string' ? value : JSON.stringify(value));
  // Quotes are stripped and nothing is unescaped, so the kind that the text lacks keeps it valid YAML too.
  const quote = /["\\]/.test(text) ? "'" : '"';
  return /^[\p{L}\p{N}](?!.*(?:: | #|:$))/u.test(text)
    ? `${key}: ${text}`
    : `${key}: ${quote}${text}${quote}`;
}

export function writeLines(fields: Fields): string {
  return Object.entries(withoutUndefined(fields))
    .map(([key, value]) => writeLine(oneLine(key), value))
    .join('\n');
}
