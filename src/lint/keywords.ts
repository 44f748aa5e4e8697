// The words that tell one text from another, as words and, for comparing thousands of texts, as hashes.

/** `C#` and `C++` stay different. */
const SEPARATOR = /[\s!"'(),./:;?`*_[\]<>-]/;
const ASCII_SEPARATORS = Array.from({ length: 128 }, (_, code) => SEPARATOR.test(String.fromCharCode(code)));

/** Words that any agent's description could have. A final `s` is dropped before the look-up. */
const FILLER = new Set(
  `a an the this that it is are be to of for in on with and or you your my when any all use used using should can will
  agent subagent sub ai assistant helper help helpful general generic purpose expert specialist useful custom new
  do doe handle thing stuff task work variou anything everything needed proactively description here goe todo tbd fixme`
    .split(/\s+/)
    .map((word) => word.slice(0, singularEnd(word, 0, word.length))),
);
/** 30 bits are a small integer to V8, which a map holds without allocating. */
export const HASH_MASK = 0x3fff_ffff;
const FILLER_HASHES = new Set([...FILLER].map((word) => hashOf(word, 0, word.length)));

export function keywordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(SEPARATOR)
    .map((word) => word.slice(0, singularEnd(word, 0, word.length)))
    .filter((word) => word !== '' && !FILLER.has(word));
}

/** It makes no string for a word, which matters where there are thousands of texts. */
export function keywordHashes(text: string): number[] {
  const lower = text.toLowerCase();
  const hashes: number[] = [];
  for (let start = 0, end = 0; end <= lower.length; end++) {
    if (end < lower.length && !isSeparator(lower.charCodeAt(end))) continue;
    if (end > start) {
      const hash = hashOf(lower, start, singularEnd(lower, start, end));
      if (!FILLER_HASHES.has(hash)) hashes.push(hash);
    }
    start = end + 1;
  }
  return hashes;
}

function isSeparator(code: number): boolean {
  return code < ASCII_SEPARATORS.length
    ? ASCII_SEPARATORS[code] === true
    : SEPARATOR.test(String.fromCharCode(code));
}

function singularEnd(text: string, start: number, end: number): number {
  return end - start > 3 && text[end - 1] === 's' ? end - 1 : end;
}

/** FNV-1a. */
function hashOf(text: string, start: number, end: number): number {
  let hash = 0x811c_9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x0100_0193);
  return hash & HASH_MASK;
}
