import fc from 'fast-check';
import { expect, test } from 'vitest';
import { targetCheckFor } from '../../src/syntax/target';

const check = await targetCheckFor(['locator(']);

const text = fc.string({ unit: fc.constantFrom(...'ab []()>,+~=\'"`\\/*é') });
const quoted = text.map((each) => JSON.stringify(each));
const simple = fc.oneof(
  fc.constantFrom(
    'a',
    '*',
    '#x',
    '.a.b',
    '.w-1\\/2',
    '#a\\[0\\]',
    'li:nth-child(2n + 1)',
    'a:visible',
    'b:has(> i, u)',
  ),
  quoted.map((each) => `[title=${each} i]`),
  quoted.map((each) => `p:has-text(${each})`),
  quoted.map((each) => `:nth-match(:text(${each}), 2)`),
);
const css = fc
  .tuple(simple, fc.array(fc.tuple(fc.constantFrom(' ', ' > ', '+', ' ~ ', ', '), simple), { maxLength: 3 }))
  .map((parts) => parts.flat(2).join(''));
const part = fc.oneof(
  css,
  css.map((each) => `css=${each}`),
  quoted,
  quoted.map((each) => `text=${each}`),
  fc.constantFrom(
    "text=it's (so",
    '//a[@b="]"]',
    '(//a)[2]',
    '..',
    'nth=-1',
    'visible=true',
    'role=link[name="a"]',
    '> li',
  ),
);
const selector = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(' >> '));

test('a well-formed selector passes, alone and inside a locator', () => {
  fc.assert(
    fc.property(selector, (each) => {
      expect(() => check(each)).not.toThrow();
      expect(() => check(`page.locator(${JSON.stringify(each)}).first()`)).not.toThrow();
    }),
    { numRuns: 500 },
  );
});

test('CSS with a broken end is refused', () => {
  fc.assert(
    fc.property(
      css,
      fc.constantFrom('[', ']', ':not(a', ')', ' >', ',', ' >> ', '[a="b]', '.', ' + > a'),
      (good, end) => {
        expect(() => check(good + end)).toThrow('not a valid target');
      },
    ),
  );
});

test.each([
  'e5',
  '@f1e5',
  '*css=a >> b',
  "getByRole('button', { name: /pay/i }).filter({ has: page.locator('b') }).nth(-1)",
  "frameLocator('iframe').first().getByText(`a`)",
  "locator('iframe').contentFrame().owner().or(getByTestId('a'))",
])('%s passes', (target) => expect(() => check(target)).not.toThrow());

test.each([
  ['label=Name', 'no selector engine label'],
  ['//a[@b', 'brackets'],
  ['Are you sure?', 'not CSS'],
  ["getByRole('a'", 'not a valid locator'],
  ["getByText('a').click()", 'click() does not locate'],
  ['getByText(name)', 'plain strings'],
  ["frameLocator('iframe')", 'ends at a frame'],
  ["locator('a[')", 'brackets'],
])('%s is refused', (target, why) => expect(() => check(target)).toThrow(why));
