import { flag, integer, required, target, text } from '../../../commands/params';
import type { Check, ElementState } from '../../../companion/features/checks/observe';
import { textTest } from '../../../syntax/text-test';
import { escapeRegExp } from '../../../syntax/url-pattern';
import { Failure } from '../../../system/errors';
import { command, type BrowserCommand } from '../../command-support/define';
import { assertionOn, drawn, expectation, not, runCheck, wording } from '../../command-support/expectation';
import { editorAssertion } from '../../export/editors';
import { sumOverFrames } from '../../export/frames';
import { expectSeen } from '../../export/visibility';
import { valueAssertion } from '../../export/widgets';

const STATE_MATCHERS = {
  enabled: 'toBeEnabled',
  disabled: 'toBeDisabled',
  checked: 'toBeChecked',
  unchecked: 'toBeChecked',
};
const CONTENT_MATCHERS = {
  text: 'toHaveText',
  attr: 'toHaveAttribute',
  url: 'toHaveURL',
  title: 'toHaveTitle',
};

const regex = flag('TEXT is a regular expression');
const exact = flag('TEXT must be the whole of it');

function stateCheck(state: ElementState): BrowserCommand {
  return command({
    ...expectation,
    name: `expect ${state}`,
    summary:
      state === 'hidden' ? 'The element is hidden, transparent, clipped away or absent' : `The element is ${state}`,
    traits: state === 'hidden' ? ['can-pass-early'] : [],
    params: { target: required(target()), not },
    playwright: (args, write) =>
      state === 'visible' || state === 'hidden'
        ? expectSeen(write.locator(args.target), (state === 'visible') !== Boolean(args.not), write)
        : `${assertionOn(args, write)}.${STATE_MATCHERS[state]}(${write.options(state === 'unchecked' ? { checked: false } : {})});`,
    run: (scope, args) =>
      runCheck(scope, `${state} ${args.target}`, state, { kind: 'state', target: args.target, state }, args.not),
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
      exact: { ...exact, hidden: !rendered, unrecorded: !rendered },
      regex,
      ...((kind === 'text' || kind === 'value' ? { drawn } : {}) as { drawn: typeof drawn }),
      not,
    },
    check: (args) => void textTest(args, rendered),
    playwright(args, write) {
      const { text: wanted, mode } = textTest(args, rendered);
      if (args.drawn) write.omit('drawn');
      const contains = kind === 'text' && mode === 'contains';
      const pattern =
        mode === 'equals' || contains
          ? write.value(wanted)
          : `new RegExp(${write.value(mode === 'regex' ? wanted : escapeRegExp(wanted))})`;
      if (kind === 'value') return (write.widget === 'editor' ? editorAssertion : valueAssertion)(args, pattern, write);
      const given = `${args.name ? `${write.value(args.name)}, ` : ''}${pattern}`;
      const options = write.options(kind === 'text' ? { useInnerText: true } : {}, ', ');
      return `${assertionOn(args, write)}.${contains ? 'toContainText' : CONTENT_MATCHERS[kind]}(${given}${options});`;
    },
    run(scope, args) {
      const test = textTest(args, rendered);
      const check = {
        kind,
        test,
        ...(args.target && { target: args.target }),
        name: args.name,
        drawn: args.drawn,
      } as Check;
      return runCheck(scope, [kind, args.target, args.name].filter(Boolean).join(' '), wording(test), check, args.not);
    },
  });
}

export const elementChecks = [
  ...(['visible', 'hidden', 'enabled', 'disabled', 'checked', 'unchecked'] as const).map(stateCheck),
  command({
    ...expectation,
    name: 'expect in-view',
    summary: 'A person can see the element now: it is in the viewport, and not transparent, clipped or covered',
    params: { target: required(target()), not },
    playwright: (args, write) => `${assertionOn(args, write)}.toBeInViewport(${write.options({})});`,
    run: (scope, args) =>
      runCheck(scope, `in-view ${args.target}`, 'in view', { kind: 'in-view', target: args.target }, args.not),
  }),
  contentCheck('text', "The element's rendered text contains TEXT", "expect text h1 'Order placed'"),
  contentCheck('value', "The field's value is TEXT"),
  contentCheck('attr', "The element's attribute is TEXT"),
  contentCheck('url', "The page's URL contains TEXT"),
  contentCheck('title', "The page's title contains TEXT"),
  command({
    ...expectation,
    name: 'expect count',
    summary: 'Exactly N elements match, or at least or at most N',
    traits: ['can-pass-early'],
    params: {
      target: required(target()),
      count: required(integer('N', 'how many')),
      atLeast: flag('more than N will do'),
      atMost: flag('fewer than N will do'),
      not,
    },
    check({ atLeast, atMost }) {
      if (atLeast && atMost)
        throw new Failure('usage', 'Give --at-least or --at-most, not both. A range takes two checks.');
    },
    playwright(args, write) {
      const options = write.options({}, ', ');
      const isBound = args.atLeast || args.atMost;
      const inFrames = write.widget === 'frames';
      if (!isBound && !inFrames) return `${assertionOn(args, write)}.toHaveCount(${args.count}${options});`;
      const matcher = `${args.not ? 'not.' : ''}toBe${isBound ? `${args.atLeast ? 'Greater' : 'Less'}ThanOrEqual` : ''}`;
      const locator = write.locator(args.target);
      const count = inFrames ? sumOverFrames(locator, '(matches) => matches.count()', write) : `${locator}.count()`;
      return `await expect.poll(() => ${count}${options}).${matcher}(${args.count});`;
    },
    run(scope, { target: where, count, atLeast, atMost, not: inverted }) {
      const bound = atLeast ? 'at least' : atMost ? 'at most' : undefined;
      const expected = bound ? `${bound} ${count}` : String(count);
      return runCheck(scope, `count ${where}`, expected, { kind: 'count', target: where, count, bound }, inverted);
    },
  }),
];
