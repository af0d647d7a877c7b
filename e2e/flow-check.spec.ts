import fc from 'fast-check';
import { selectorFault } from '../src/syntax/selector';
import { expect, test } from './support/fixtures';

test('a malformed target stops a flow before its first line', async ({ warm }) => {
  warm.write('bad.flow', `navigate 'data:text/html,<title>ran</title>'\nclick 'div >'\nclick "getByRol('a')"`);
  const { code, stderr } = await warm.run('run', 'bad.flow');
  expect(code).toBe(2);
  expect(stderr).toMatch(/bad.flow:2: .*not a valid target.*\n.*bad.flow:3: .*not a valid locator/);
  expect(await warm.ok('get', 'title')).not.toBe('ran');
});

test('Playwright refuses every selector that the check refuses', async ({ warm }) => {
  const pieces = [
    'a',
    'p',
    ' ',
    ' >> ',
    '>',
    '+',
    ',',
    '.',
    '#',
    '[',
    ']',
    '[b]',
    '(',
    ')',
    '"',
    "'",
    '"a"',
    '\\',
    '=',
    '*',
    ':not(',
    ':has(',
    ':text(',
    ':visible',
    'text=',
    'css=',
    '//',
    '/*',
    '*/',
  ];
  const selectors = fc.sample(fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 5 }), {
    seed: 1,
    numRuns: 600,
  });
  const refused = selectors.filter(selectorFault);
  expect(refused.length).toBeGreaterThan(200);
  // Playwright reads a part of an XPath chain only when the part before it has matched.
  const tried = refused.filter((each) => !(each.includes('>>') && each.includes('//')));
  const code = `async (page) => {
    const accepted = [];
    for (const each of ${JSON.stringify(tried)}) await page.locator(each).count().then(() => accepted.push(each), () => {});
    return accepted;
  }`;
  await warm.ok('navigate', 'data:text/html,<p><a b>a</a></p>');
  expect(JSON.parse(await warm.ok('run-code', '-', { input: code }))).toEqual([]);
});

test('a value that is refused only at its step stays secret', async ({ box }) => {
  box.write('secrets.env', 'WORD=swordfish');
  await box.ok('start', '--secrets', 'secrets.env');
  const { code, stdout, stderr } = await box.run('run', '-', '--json', {
    input: `N = eval '"sword" + "fish"'\nexpect count li \${N}`,
  });
  expect(code).toBe(2);
  expect(stdout).toMatch(/stdin:2: N must be a whole number.*\[secret:WORD\]/);
  expect(stdout + stderr).not.toContain('swordfish');
});
