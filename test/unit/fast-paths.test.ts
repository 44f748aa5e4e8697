import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { keywordHashes, keywordsOf } from '../../src/lint/keywords.js';
import { indexByRare } from '../../src/model/text.js';
import * as claude from '../../src/providers/claude/schema.js';
import * as codex from '../../src/providers/codex/schema.js';
import { PROVIDERS } from '../../src/providers/registry.js';
import { schemaForKeysOf } from '../../src/providers/shared/narrow-schema.js';
import { validate } from '../../src/providers/shared/schema-issues.js';
import { yamlEntry } from '../../src/syntax/yaml-write.js';
import { SEEDED } from '../support/arbitraries.js';

test('plain entries are written exactly as js-yaml writes them', () => {
  const word = fc.constantFrom('a', 'Y', 'no', 'Off', 'null', 'True', 'e1', 'NaN', '0', ...` .,;()'/-_:#`);
  const text = fc
    .array(word, { minLength: 1, maxLength: 4 })
    .map((words) => words.join(''))
    .filter((one) => !/^ |---/.test(one));
  const property = fc.property(text, fc.oneof(text, fc.array(text, { maxLength: 2 })), (key, value) => {
    expect(`${yamlEntry(key, value)}\n`).toBe(dump({ [key]: value }, { lineWidth: -1, quotingType: '"' }));
  });
  fc.assert(property, { ...SEEDED, numRuns: 20 * SEEDED.numRuns });
});

test.each(PROVIDERS.filter(({ schema }) => 'shape' in schema()))(
  "leaving absent fields out of $id's schema changes no result",
  ({ schema }) => {
    const key = fc.constantFrom('name', 'description', 'other', ...Object.keys(schema().shape));
    const data = fc.dictionary(key, fc.constantFrom('a', '', 1, true, null, [], ['a'], {}), { maxKeys: 5 });
    const property = fc.property(data, fc.constantFrom({}, { name: 'a', description: 'b' }), (own, usual) => {
      const fields = { ...usual, ...own };
      expect(validate(schemaForKeysOf(schema(), fields), fields)).toEqual(validate(schema(), fields));
    });
    fc.assert(property, SEEDED);
  },
);

test.each([
  {
    id: 'claude',
    ...claude,
    schemas: [claude.schema, claude.pluginSchema],
    usual: { name: 'a', description: 'b' },
  },
  {
    id: 'codex',
    ...codex,
    schemas: [codex.schema],
    usual: { name: 'a', description: 'b', developer_instructions: 'c' },
  },
])(
  "the fields that are spared $id's schema pass it unchanged",
  ({ hasUsualFields, schema, schemas, usual }) => {
    const texts = ['a', '', ' ', '-a', 'a:b', 'a'.repeat(257), 'red', 'Red', 'read-only'];
    const values = [...texts, 1, true, null, undefined, [], ['a'], {}];
    const spared = ['other', ...Object.keys(schema().shape)]
      .flatMap((key) => values.map((value) => ({ ...usual, [key]: value })))
      .filter(hasUsualFields);
    expect(spared).toContainEqual({ ...usual, model: 'a' });
    for (const fields of spared)
      for (const full of schemas) expect(validate(full(), fields)).toEqual({ parsed: fields, issues: [] });
  },
);

test('a search by a rare piece finds what `indexOf` finds', () => {
  const text = fc.string({ unit: fc.constantFrom('m', 'c', 'p', '_', 'mcp_'), maxLength: 6 });
  const parts = fc.constantFrom('mcp_', '_m', 'c_p_', 'cp');
  const property = fc.property(
    text,
    parts,
    fc.constantFrom('_', 'p_'),
    fc.nat(8),
    (whole, part, rare, from) => {
      expect(indexByRare(whole, part, rare, from)).toBe(whole.indexOf(part, from));
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 20 * SEEDED.numRuns });
});

test('the hashes of a text are those of its keywords', () => {
  const piece = fc.constantFrom('the', 'Agents', 'APIs', 'bus', 'C#', 'écrit', 'İ', ...' \u00a0\n-.`');
  const property = fc.property(fc.string({ unit: piece }), (text) => {
    // The plural ending keeps a keyword that itself ends in `s` whole.
    const asWritten = keywordsOf(text).map((word) => (word.length > 3 ? `${word}s` : word));
    expect(keywordHashes(text)).toEqual(asWritten.flatMap(keywordHashes));
  });
  fc.assert(property, { ...SEEDED, numRuns: 20 * SEEDED.numRuns });
});
