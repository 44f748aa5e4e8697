export function withLfLineEnds(text: string): string {
  return text.includes('\r') ? text.replaceAll('\r\n', '\n') : text;
}

export function hasBom(text: string): boolean {
  return text.startsWith('\ufeff');
}

export function withoutBom(text: string): string {
  return hasBom(text) ? text.slice(1) : text;
}

/** For a parser that rejects a byte order mark, where offsets into the text must stay valid. */
export function withBomAsSpace(text: string): string {
  return hasBom(text) ? ` ${text.slice(1)}` : text;
}

/** The items between commas, trimmed, without the empty ones. */
export function splitCommas(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter((item) => item !== '');
}

/**
 * The same as `text.indexOf(part, from)`, which stops at each copy of the first character. This stops at `rare` instead,
 * a piece of `part` that prose seldom has.
 */
export function indexByRare(text: string, part: string, rare: string, from = 0): number {
  const offset = part.indexOf(rare);
  if (offset === -1) return text.indexOf(part, from);
  for (let at = text.indexOf(rare, from + offset); at !== -1; at = text.indexOf(rare, at + 1))
    if (text.startsWith(part, at - offset)) return at - offset;
  return -1;
}
