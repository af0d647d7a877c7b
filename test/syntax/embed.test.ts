import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Secrets } from '../../src/artifacts/secrets';
import { embedInJson, embedInTarget } from '../../src/syntax/embed';
import { fillIn } from '../../src/syntax/flow-words';
import { followLocator } from '../../src/syntax/locator';
import { selectorFault } from '../../src/syntax/selector';

const V = '\x000\0';
const value = fc.string({ unit: fc.constantFrom(...`'"\`\\/$&{}[]()*.|>= \n\r\u2028aé😀`, '>>', '${') });
const target = (word, text) => embedInTarget(word, (part) => fillIn(part, [text]));
const always = (holds) => fc.assert(fc.property(value, holds), { seed: 1, numRuns: 100 });

/** The arguments of each call in a locator. */
function callsOf(locator) {
  const calls = [];
  const page = new Proxy(
    {},
    {
      get:
        () =>
        (...args) => (calls.push(args), page),
    },
  );
  followLocator(page, locator);
  return calls;
}

test.each(["'", '"', '`'])('a value in a %s string of a locator arrives as it is', (q) => {
  always((text) => {
    const word = `getByText("it's").getByRole(${q}a${q}, { name: ${q}<${V}>${q} }).getByText(${q}${V}${q})`;
    expect(callsOf(target(word, text))).toEqual([["it's"], ['a', { name: `<${text}>` }], [text]]);
  });
});

test('a value in a regular expression matches itself alone', () => {
  always((text) => {
    const [[pattern]] = callsOf(target(`getByText(/^[/'](${V})$/u)`, text));
    expect([pattern.exec(`/${text}`)?.[1], pattern.test(`/${text}a`)]).toEqual([text, false]);
  });
});

test.each([`[a="${V}"] >> b`, `a:has-text('${V}')`, `text="${V}" >> b`, `role=a[name="${V}"]`, `//a[.='${V}']`])(
  'no value breaks the selector %j, alone or in a locator',
  (word) => {
    always((text) => {
      const selector = target(word, text);
      if (!word.startsWith('//') || !/\\|>>/.test(text)) expect(selectorFault(selector)).toBeUndefined();
      const quoted = JSON.stringify(word).replaceAll('\\u0000', '\0');
      expect(callsOf(target(`locator(${quoted})`, text))).toEqual([[selector]]);
    });
  },
);

test.each([V, `#row-${V}`, `${V} >> b`, `text=it's ${V}'s`, `getByText(${V})`, `${V}.first()`])(
  'outside quotes, a value is a part of the target %j',
  (word) => always((text) => void expect(target(word, text)).toBe(fillIn(word, [text]))),
);

test('a value is a string inside a string of JSON, and JSON outside one', () => {
  always((text) => {
    const json = embedInJson(`{"a\\"": "${V}", "b": \x001\0}`, (part) => fillIn(part, [text, '["x"]']));
    expect(JSON.parse(json)).toEqual({ 'a"': text, b: ['x'] });
  });
});

test.each([`getByText('${V}')`, `getByText(/${V}/)`, `[a="${V}"]`, `locator('[a="${V}"]')`, `//a[.="${V}"]`])(
  'a secret is still hidden once it is escaped for %j',
  (word) => {
    always((text) => {
      const secrets = new Secrets();
      secrets.add('PW', `hunter${text}two`);
      expect(secrets.redact(target(word, `hunter${text}two`))).not.toContain('hunter');
    });
  },
);
