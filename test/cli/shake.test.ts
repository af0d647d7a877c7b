import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutDown } from '../../src/cli/suite/shake/cut-down';
import { delaysFor, routeLine } from '../../src/cli/suite/shake/delays';
import { targetsOf, type Sent } from '../../src/cli/suite/shake/targets';
import { splitWords } from '../../src/syntax/flow-words';
import { urlPattern } from '../../src/syntax/url-pattern';

const upTo = (length: number): number[] => [...Array(length).keys()];
const get = (address: string, step = 0): Sent => ({
  method: 'GET',
  url: `http://shop.test:81${address}`,
  type: 'fetch',
  durationMs: 5,
  step,
});
const patternsOf = (first: string[], second: string[]): string[] =>
  targetsOf(
    first.map((address) => get(address)),
    second.map((address) => get(address)),
  ).map(({ pattern }) => pattern);

test('cutting down leaves just the delays that are needed, and asks no question twice', () =>
  fc.assert(
    fc.asyncProperty(fc.subarray(upTo(40), { minLength: 1, maxLength: 4 }), async (needed) => {
      const asked: string[] = [];
      const kept = await cutDown(upTo(40), (some) => {
        asked.push(some.join());
        return Promise.resolve(needed.every((each) => some.includes(each)));
      });
      expect(kept).toEqual(needed);
      expect(new Set(asked).size).toBe(asked.length);
      if (needed.length === 1) expect(asked.length).toBeLessThanOrEqual(12);
    }),
  ));

test('where one delay can undo another, what is left still fails and has none to spare', () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 12 }), fc.func(fc.boolean()), async (length, chance) => {
      const fails = (some: number[]): boolean => some.length === length || (some.length > 0 && chance(some.join()));
      const kept = await cutDown(upTo(length), (some) => Promise.resolve(fails(some)));
      expect(fails(kept)).toBe(true);
      for (const spared of kept) expect(fails(kept.filter((each) => each !== spared))).toBe(false);
    }),
  ));

test("ten rounds make each of a step's requests late for each other one, whatever the seed", () =>
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 32 }), fc.nat(), (length, seed) => {
      const targets = targetsOf(upTo(length).map((at) => get(`/api/${at}`)));
      const rounds = upTo(10).map((round) => delaysFor(targets, [10_000], seed, round).map(({ target }) => target));
      const missed = targets.filter((late) =>
        targets.some((other) => other !== late && !rounds.some((held) => held.includes(late) && !held.includes(other))),
      );
      expect(missed).toEqual([]);
    }),
    { numRuns: 50 },
  ));

test("the delays that a step's requests meet never exceed its room, and a seed repeats them", () => {
  const address = fc.constantFrom('/a', '/a?page=2', '/b', '/x/a', '/c', '/d');
  const requests = fc.array(fc.tuple(address, fc.nat(2)), { maxLength: 30 });
  const allRooms = fc.array(fc.nat(2500), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(requests, allRooms, fc.nat(), fc.nat(9), (drawn, rooms, seed, round) => {
      const sent = drawn.map(([path, step]) => get(path, step)).sort((one, other) => one.step - other.step);
      const delays = delaysFor(targetsOf(sent), rooms, seed, round);
      const met = [0, 0, 0];
      for (const { target, times, ms } of delays)
        for (const { step } of sent.filter(({ url }) => urlPattern(target.pattern).test(url)).slice(0, times))
          met[step]! += ms;
      expect(met.filter((ms, step) => ms > rooms[step]!)).toEqual([]);
      expect(delaysFor(targetsOf(sent), rooms, seed, round)).toEqual(delays);
    }),
  );
});

test('a pattern leaves out what changes between runs, secrets, and a query that tells nothing apart', () => {
  expect(patternsOf(['/orders/17/pay', '/orders/new/pay'], ['/orders/18/pay', '/orders/new/pay'])).toEqual([
    '/orders/*/pay',
    '/orders/new/pay',
  ]);
  expect(patternsOf(['/find?q=a&t=1', '/find?q=b&t=2'], ['/find?q=a&t=3', '/find?q=b&t=4'])).toEqual([
    '/find?q=a&t=*',
    '/find?q=b&t=*',
  ]);
  expect(patternsOf(['/cart?v=1', '/key/[secret:TOKEN]/me'], [])).toEqual(['/cart', '/key/**/me']);
});

test('a printed line matches the request that it was made from, whatever its URL holds', () => {
  const piece = fc.constantFrom(...`a/?&=*{},\\'"$ #%;|`, 'x'.repeat(90));
  fc.assert(
    fc.property(fc.array(fc.string({ unit: piece }), { minLength: 1, maxLength: 3 }), (addresses) => {
      const sent = addresses.map((address) => ({ ...get(''), url: new URL(`http://shop.test/${address}`).href }));
      const patterns = targetsOf(sent).map((target) => splitWords(routeLine({ target, times: 1, ms: 10 })).words[1]!);
      expect(sent.filter(({ url }) => !patterns.some((pattern) => urlPattern(pattern).test(url)))).toEqual([]);
    }),
  );
});
