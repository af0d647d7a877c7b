import { catalogTool, longName } from '../../../config/catalog';
import { choice, many, required, target, text } from '../../../commands/params';
import type { Args } from '../../../commands/spec';
import { NOTHING, type Output } from '../../../protocol/outcome';
import { conclude, didNot, happened, type Verdict } from '../../../protocol/verdict';
import { Failure, toErrorData } from '../../../system/errors';
import { poll } from '../../../system/time';
import { expectSeen, seenInSomeFrame } from '../../export/visibility';
import type { Writer } from '../../export/writer';
import { command } from '../../command-support/define';
import { expectation, runCheck } from '../../command-support/expectation';
import type { BrowserScope } from '../../command-support/scope';

const label = required(text('ELEMENT', 'what to call the element'));

function asFalseCheck(error: unknown): Verdict {
  const { code, message } = toErrorData(error);
  if (code !== 'tool-error' && code !== 'not-found') throw error;
  return didNot(new Failure('check-failed', message));
}

function covering(covers: string): typeof expectation & { name: string; covers: string } {
  return { ...expectation, name: longName(catalogTool(covers).name), covers };
}

/** The server's tool looks once, so it is asked again until the time is up. */
async function askServer(scope: BrowserScope, covers: string, args: Args): Promise<Output> {
  const attempt = (): Promise<Verdict<unknown>> =>
    scope.tool(catalogTool(covers).name, args).then(happened, asFalseCheck);
  const until = performance.now() + scope.budget.action;
  conclude(await poll(attempt, ({ is }) => is === 'happened', { until, signal: scope.signal }));
  return NOTHING;
}

function expectAnyVisible(scope: BrowserScope, among: string): Promise<Output> {
  return runCheck(scope, `visible ${among}`, 'visible', { kind: 'any-visible', among });
}

const eventually = (condition: string, write: Writer): string =>
  `await expect.poll(async () => ${condition}${write.options({}, ', ')}).toBe(true);`;

export const verifications = [
  command({
    ...covering('verify_element_visible'),
    summary: 'An element with this role and name is visible',
    params: {
      role: required(text('ROLE', 'its role, as in a snapshot')),
      accessibleName: required(text('ACCESSIBLE-NAME', 'its name, as in a snapshot')),
    },
    playwright: ({ role, accessibleName: name }, write) =>
      eventually(seenInSomeFrame(`getByRole(${write.value(role)}, ${write.value({ name })})`, write), write),
    run: (scope, { role, accessibleName: name }) =>
      expectAnyVisible(scope, `getByRole(${JSON.stringify(role)}, { name: ${JSON.stringify(name)} })`),
  }),
  command({
    ...covering('verify_text_visible'),
    summary: 'The text is visible on the page',
    params: { text: required(text('TEXT', 'what to look for')) },
    playwright: (args, write) => eventually(seenInSomeFrame(`getByText(${write.value(args.text)})`, write), write),
    run: (scope, args) => expectAnyVisible(scope, `getByText(${JSON.stringify(args.text)}).visible()`),
  }),
  command({
    ...covering('verify_list_visible'),
    summary: 'The list shows each of the items',
    params: { element: label, target: required(target()), items: required(many(text('ITEMS', "an item's text"))) },
    playwright: (args, write) =>
      `for (const item of ${write.value(args.items)})
  await test.step(${write.value(args.element)}, async () => ${expectSeen(`${write.locator(args.target)}.getByText(item)`, true, write).slice(0, -1)});`,
    run: (scope, { element, target: list, items }) =>
      runCheck(scope, `the items of ${element}`, 'all visible', { kind: 'items-visible', target: list, items }),
  }),
  command({
    ...covering('verify_value'),
    summary: 'The field has this value',
    params: {
      type: required({
        ...choice(['textbox', 'checkbox', 'radio', 'combobox', 'slider'], 'the kind of field'),
        label: 'TYPE',
      }),
      element: label,
      target: required(target()),
      value: required(text('VALUE', 'what to expect; true or false for a checkbox or a radio button')),
    },
    run: (scope, args) => askServer(scope, 'verify_value', args),
    playwright({ type, element, target: field, value }, write) {
      const matcher =
        type === 'checkbox' || type === 'radio'
          ? `toBeChecked(${write.options({ checked: value === 'true' })})`
          : `toHaveValue(${write.value(value)}${write.options({}, ', ')})`;
      return `await expect(${write.locator(field)}, ${write.value(element)}).${matcher};`;
    },
  }),
];
