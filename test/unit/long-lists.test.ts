import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filterServers } from '../../src/model/agent.js';
import { missingRestrictions } from '../../src/model/restriction.js';
import { mcp } from '../../src/model/tool.js';
import { without } from '../../src/model/values.js';
import { keepDenials } from '../../src/providers/opencode/keep-denials.js';
import { literalStart, overlapsByStart, patternIndex } from '../../src/providers/shared/pattern-index.js';
import { matchesWildcard } from '../../src/providers/shared/wildcard.js';
import { lineOfChange } from '../../src/syntax/line-changes.js';
import { SEEDED } from '../support/arbitraries.js';

const numbered = (count, item) => Array.from({ length: count }, (_, index) => item(index));

/** How many times as often the items are looked at when the lists are four times as long. */
function growthOf(work) {
  const [short, long] = [200, 800].map((count) => {
    let reads = 0;
    const watched = (target) =>
      new Proxy(target, {
        get(...args) {
          reads++;
          return Reflect.get(...args);
        },
      });
    work(count, watched);
    return reads;
  });
  return long / short;
}

const restriction = (text) => ({ provider: 'kimi', field: 'f', kind: 'denial', text, powers: [] });
const denial = (key, pattern) => ({ key, pattern, action: 'deny' });
const asking = (keys) => Object.fromEntries(keys.map((key) => [key, 'ask']));

test.each([
  [
    'one list without another',
    (count, watched) => without(numbered(count, String), watched(numbered(count, Number))),
  ],
  [
    'lost restrictions',
    (count, watched) =>
      missingRestrictions(
        numbered(count, (n) => restriction(`a${n}`)),
        numbered(count, (n) => watched(restriction(`b${n}`))),
      ),
  ],
  [
    "commands against OpenCode's denials",
    (count, watched) =>
      keepDenials(
        { bash: asking(numbered(count, (n) => `c${n}x *`)) },
        numbered(count, (n) => watched(denial('bash', `c${n}x push *`))),
      ),
  ],
  [
    "servers against OpenCode's denials",
    (count, watched) =>
      keepDenials(
        asking(numbered(count, (n) => `s${n}_*`)),
        numbered(count, (n) => watched(denial(`s${n}_drop`, '*'))),
      ),
  ],
  [
    'the tools of each server',
    (count, watched) =>
      filterServers(
        numbered(count, (n) => ({ name: `s${n}` })),
        { allow: numbered(count, (n) => watched(mcp(`s${n}`, 't'))), deny: [] },
      ),
  ],
  [
    'the line of each gain',
    (count, watched) => {
      const changes = [{ start: 0, added: watched(numbered(count, (n) => `c${n}x`)), removed: [] }];
      for (const n of numbered(count, Number)) expect(lineOfChange(changes, [`c${n}x`])).toBe(n + 1);
    },
  ],
])('the work for %s grows in line with the lists', (_, work) => {
  expect(growthOf(work)).toBeLessThan(5);
});

const text = fc.string({ unit: fc.constantFrom(...'ab *?'), maxLength: 4 });

test('the index finds every pattern that matches, in order', () => {
  const property = fc.property(fc.array(text), text, (patterns, call) => {
    const matches = (pattern) => matchesWildcard(pattern, call);
    expect(patternIndex(patterns, String)(call).filter(matches)).toEqual(patterns.filter(matches));
  });
  fc.assert(property, SEEDED);
});

test('overlaps are those that trying each pair gives', () => {
  const property = fc.property(fc.array(text), fc.array(text), (patterns, others) => {
    const overlaps = overlapsByStart(patterns, others, String);
    for (const start of patterns.map(literalStart))
      expect(overlaps.get(start)).toEqual(
        others.filter((other) => other.startsWith(start) || start.startsWith(literalStart(other))),
      );
  });
  fc.assert(property, SEEDED);
});

test('a word is found in the first change that adds or removes it', () => {
  const changes = [
    { start: 2, added: ['a', 'b'], removed: ['c', 'b'] },
    { start: 7, added: ['d', 'c', 'e'], removed: [] },
  ];
  const words = [['b'], ['c'], ['x', 'e'], ['d\nc'], [''], []];
  expect(words.map((one) => lineOfChange(changes, one))).toEqual([4, 3, 10, 3, 3, 3]);
});
