import type { Check, ElementState } from '../../companion/ops/checks';
import { formatDuration } from '../../system/duration';
import { Failure, type ErrorDetails } from '../../system/errors';
import { NOTHING, type Output } from '../../protocol/outcome';
import { checkPattern, collapse, textTest, type TextTest } from '../../syntax/text-test';
import { flag, integer, many, required, target, text } from '../../commands/params';
import type { BrowserScope } from './scope';
import { checkStatus, command, type BrowserCommand } from './define';

const LONGEST_ACTUAL = 500;

export const expectation = { group: 'Check', recorded: true } as const;
export const not = flag('expect the opposite');
const regex = flag('TEXT is a regular expression');
const exact = flag('TEXT must be the whole of it');

export function checkFailed(subject: string, expected: string, actual: string, details?: ErrorDetails): Failure {
  const column = (lines: string): string => lines.replaceAll('\n', '\n          ');
  return new Failure('check-failed', `${subject}\nexpected: ${column(expected)}\nactual:   ${column(actual)}`, {
    expected,
    actual,
    ...details,
  });
}

async function expect(
  scope: BrowserScope,
  subject: string,
  expected: string,
  check: Check,
  inverted?: boolean,
): Promise<Output> {
  const { passed, value, actual = '' } = await scope.page('check', { check, not: inverted });
  if (passed) return NOTHING;
  const waited = check.kind === 'no-errors' && !inverted ? '' : ` after ${formatDuration(scope.budget.action)}`;
  const tidy = 'test' in check && check.test.collapse ? collapse : String;
  const seen = value === undefined ? actual : JSON.stringify(clip(tidy(scope.secrets.redact(value))));
  throw checkFailed(`expect ${subject} failed${waited}.`, inverted ? `not: ${expected}` : expected, seen);
}

function clip(value: string): string {
  return value.length > LONGEST_ACTUAL ? `${value.slice(0, LONGEST_ACTUAL)}…` : value;
}

function wording({ text: wanted, mode }: TextTest): string {
  return mode === 'regex'
    ? `matching /${wanted}/`
    : `${mode === 'contains' ? 'containing ' : ''}${JSON.stringify(wanted)}`;
}

function stateCheck(state: ElementState): BrowserCommand {
  return command({
    ...expectation,
    name: `expect ${state}`,
    summary: state === 'hidden' ? 'The element is hidden, or absent' : `The element is ${state}`,
    params: { target: required(target()), not },
    run: (scope, args) =>
      expect(scope, `${state} ${args.target}`, state, { kind: 'state', target: args.target, state }, args.not),
  });
}

function contentCheck(
  kind: 'text' | 'value' | 'attr' | 'url' | 'title',
  summary: string,
  example?: string,
): BrowserCommand {
  const rendered = kind !== 'value' && kind !== 'attr';
  const where = {
    ...(kind !== 'url' && kind !== 'title' && { target: required(target()) }),
    ...(kind === 'attr' && { name: required(text('NAME', "the attribute's name")) }),
  };
  return command({
    ...expectation,
    name: `expect ${kind}`,
    summary,
    example,
    params: {
      ...(where as Required<typeof where>),
      text: required(text('TEXT', 'what to expect')),
      exact: { ...exact, hidden: !rendered },
      regex,
      not,
    },
    check: (args) => void textTest(args, rendered),
    run(scope, args) {
      const test = textTest(args, rendered);
      const check = { kind, test, ...(args.target && { target: args.target }), name: args.name } as Check;
      return expect(scope, [kind, args.target, args.name].filter(Boolean).join(' '), wording(test), check, args.not);
    },
  });
}

export const checks = [
  ...(['visible', 'hidden', 'enabled', 'disabled', 'checked', 'unchecked'] as const).map(stateCheck),
  contentCheck('text', "The element's rendered text contains TEXT", "expect text h1 'Order placed'"),
  contentCheck('value', "The field's value is TEXT"),
  contentCheck('attr', "The element's attribute is TEXT"),
  contentCheck('url', "The page's URL contains TEXT"),
  contentCheck('title', "The page's title contains TEXT"),
  command({
    ...expectation,
    name: 'expect count',
    summary: 'Exactly N elements match',
    params: { target: required(target()), count: required(integer('N', 'how many')), not },
    run: (scope, { target: where, count, not: inverted }) =>
      expect(scope, `count ${where}`, String(count), { kind: 'count', target: where, count }, inverted),
  }),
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
    run: (scope, args) =>
      expect(scope, `js ${args.expression}`, 'a truthy value', { kind: 'js', source: args.expression }, args.not),
  }),
  command({
    ...expectation,
    name: 'expect response',
    summary: 'A response has come from such a URL, on any page so far',
    example: "expect response '**/api/orders' --status 201",
    params: {
      glob: required(text('GLOB', 'the end of the URL: * stops at a slash, ** does not')),
      status: text('STATUS', 'such as 200 or 2xx (default: any)'),
      not,
    },
    check({ glob, status }) {
      if (glob === '') throw new Failure('usage', 'GLOB is empty.');
      checkStatus(status);
    },
    run: (scope, { glob, status, not: inverted }) =>
      expect(
        scope,
        `response ${glob}`,
        `a response${status ? ` with status ${status}` : ''}`,
        { kind: 'response', glob, status },
        inverted,
      ),
  }),
  command({
    ...expectation,
    name: 'expect no-errors',
    summary: 'No page so far has thrown, logged an error, had a request fail or got a 5xx',
    params: {
      ignore: many(text('REGEX', 'overlook errors that match')),
      clear: flag('forget the errors after this check'),
      not,
    },
    check: ({ ignore }) => ignore?.forEach(checkPattern),
    run: (scope, { ignore = [], clear, not: inverted }) =>
      expect(scope, 'no-errors', 'no errors', { kind: 'no-errors', ignore, clear }, inverted),
  }),
  command({
    ...expectation,
    name: 'expect accessible',
    summary: 'axe-core finds no violation',
    params: {
      target: target('check only this part of the page'),
      tags: { ...many(text('TAGS', 'run only the rules with these tags, such as wcag2a,wcag2aa')), greedy: true },
      not,
    },
    async run(scope, args) {
      const tags = (args.tags ?? []).flatMap((each) => each.split(',')).map((tag) => tag.trim());
      const violations = await scope.page('accessibility', { target: args.target, tags, not: args.not });
      if ((violations.length === 0) !== Boolean(args.not)) return NOTHING;
      const lines = violations.map(({ rule, impact, help, elements }) => {
        const more = elements.length > 3 ? ` and ${elements.length - 3} more` : '';
        return `${rule} (${impact}): ${help}: ${elements.slice(0, 3).join(', ')}${more}`;
      });
      throw checkFailed(
        'expect accessible failed.',
        `${args.not ? 'not: ' : ''}no violations`,
        lines.join('\n') || 'no violations',
      );
    },
  }),
];
