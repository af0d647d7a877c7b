import { Failure } from '../../../system/errors';
import { checkPattern } from '../../../syntax/text-test';
import { flag, many, required, target, text } from '../../../commands/params';
import type { Support } from '../../export/writer';
import { command } from '../../command-support/define';
import { VIOLATIONS } from '../../export/accessibility';
import { checkFailed, expectation, judged, not, runCheck } from '../../command-support/expectation';

const ERRORS: Support = {
  setUp: 'const errors = Array();',
  watch: `context.on('weberror', (uncaught) => errors.push(String(uncaught.error())));
context.on('console', (message) => {
  const { url } = message.location();
  if (message.type() === 'error' && !url.endsWith('/favicon.ico')) errors.push(message.text() + ' (' + url + ')');
});`,
};

function namesOf(lists: string[] = []): string[] {
  return lists.flatMap((each) => each.split(',')).map((name) => name.trim());
}

export const pageChecks = [
  command({
    ...expectation,
    name: 'expect js',
    summary: 'The expression is truthy in the page',
    params: {
      expression: required(text('EXPRESSION', 'JavaScript; a function is called, and a promise awaited')),
      not,
    },
    check({ expression }) {
      if (expression.trim() === '') throw new Failure('usage', 'EXPRESSION is empty.');
    },
    // Unlike `expect.poll`, `toPass` tries again when the script throws.
    playwright: (args, write) =>
      `await expect(async () => expect(await ${write.script(args.expression)})${args.not ? '.not' : ''}.toBeTruthy()).toPass({ timeout: ${write.timeout() ?? 5000} });`,
    run: (scope, args) =>
      runCheck(scope, `js ${args.expression}`, 'a truthy value', { kind: 'js', source: args.expression }, args.not),
  }),
  command({
    ...expectation,
    name: 'expect no-errors',
    summary: 'No page so far has thrown, logged an error, had a request fail or got a 5xx',
    traits: ['can-pass-early'],
    params: {
      ignore: many(text('REGEX', 'overlook errors that match')),
      clear: flag('forget the errors after this check'),
      not,
    },
    check: ({ ignore }) => ignore?.forEach(checkPattern),
    playwright({ ignore, clear, not: inverted }, write) {
      write.use(ERRORS);
      const found = `errors${ignore ? `.filter((error) => !${write.value(ignore)}.some((source) => new RegExp(source).test(error)))` : ''}`;
      const assertion = inverted
        ? `await expect.poll(() => ${found}${write.options({}, ', ')}).not.toEqual([]);`
        : `expect(${found}).toEqual([]);`;
      return clear ? `${assertion}\nerrors.length = 0;` : assertion;
    },
    run: (scope, { ignore = [], clear, not: inverted }) =>
      runCheck(scope, 'no-errors', 'no errors', { kind: 'no-errors', ignore, clear }, inverted),
  }),
  command({
    ...expectation,
    name: 'expect accessible',
    summary: 'axe-core finds no violation',
    traits: ['can-pass-early'],
    params: {
      target: target('check only this part of the page'),
      tags: { ...many(text('TAGS', 'run only the rules with these tags, such as wcag2a,wcag2aa')), greedy: true },
      ignore: many(text('RULE', 'leave out this rule, such as color-contrast')),
      exclude: many(target('leave out all that this matches, with what is inside')),
      not,
    },
    playwright(args, write) {
      write.use({ top: "import axe from 'axe-core';", package: 'axe-core' });
      write.use(VIOLATIONS);
      const rules = args.ignore && Object.fromEntries(namesOf(args.ignore).map((rule) => [rule, { enabled: false }]));
      const options = write.value({ runOnly: args.tags && namesOf(args.tags), rules });
      const excluded = (args.exclude ?? []).map((each) => write.locator(each)).join(', ');
      const found = `violations(page, ${write.locator(args.target ?? ':root')}, [${excluded}], ${options})`;
      return `await expect.poll(() => ${found}${write.options({}, ', ')})${args.not ? '.not' : ''}.toEqual([]);`;
    },
    run: (scope, args) =>
      judged(
        scope.page('accessibility', {
          target: args.target,
          tags: namesOf(args.tags),
          ignore: namesOf(args.ignore),
          exclude: args.exclude ?? [],
          not: args.not,
        }),
        ({ message }) => checkFailed('expect accessible failed.', `${args.not ? 'not: ' : ''}no violations`, message),
      ),
  }),
];
