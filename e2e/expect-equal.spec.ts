import { expect, test } from './support/fixtures';

test('expect equal compares a variable as a whole, and shows both sides without secrets', async ({ warm }) => {
  await warm.open('<input type=password><h1>--not  paid</h1>');
  const lines = [
    'HEADING = get text h1',
    "WANTED = echo -- '--not paid'",
    'expect equal ${HEADING} ${WANTED}',
    "expect equal ${HEADING} 'paid$' --regex",
    'expect equal ${HEADING} paid --not',
    "expect equal ${NEVER_SET:-} ''",
    'expect equal ${HEADING} paid --soft',
    "expect equal ' a' a --soft",
    'expect equal a a --not --soft',
    'fill input --from-env EQUAL_PIN',
    'expect equal ${EQUAL_PIN} 1234',
  ];
  const flow = warm.write('equal.flow', lines.join('\n'));
  const { code, stdout } = await warm.run('run', flow, '--json', { env: { EQUAL_PIN: 'pin "7391" again' } });
  const failures = JSON.parse(stdout).result.steps.filter(({ ok }) => !ok);
  expect(failures.map(({ line, error }) => [line, error.expected, error.actual])).toEqual([
    [7, '"paid"', '"--not paid"'],
    [8, '"a"', '" a"'],
    [9, 'not: "a"', '"a"'],
    [11, '"1234"', expect.any(String)],
  ]);
  expect(stdout).not.toContain('7391');
  expect(code).toBe(1);
  await warm.fails(2, 'usage', 'expect', 'equal', 'a', '(', '--regex');
});
