import { catalogTool, longName } from '../../../config/catalog';
import { choice, many, required, target, text } from '../../../commands/params';
import type { Args } from '../../../commands/spec';
import { NOTHING, type Output } from '../../../protocol/outcome';
import { Failure, toErrorData } from '../../../system/errors';
import { poll } from '../../../system/time';
import type { Writer } from '../../export/writer';
import { command } from '../../command-support/define';
import { expectation, inSomeFrame } from '../../command-support/expectation';
import type { BrowserScope } from '../../command-support/scope';

const label = required(text('ELEMENT', 'what to call the element'));

function asFalseCheck(error: unknown): Failure {
  const { code, message } = toErrorData(error);
  if (code !== 'tool-error' && code !== 'not-found') throw error;
  return new Failure('check-failed', message);
}

/** The server's tool looks once, so it is asked again until the time is up. */
function askingServer(covers: string): typeof expectation & {
  name: string;
  covers: string;
  run(scope: BrowserScope, args: Args): Promise<Output>;
} {
  const { name } = catalogTool(covers);
  return {
    ...expectation,
    name: longName(name),
    covers,
    async run(scope, args) {
      const attempt = (): Promise<Failure | undefined> => scope.tool(name, args).then(() => undefined, asFalseCheck);
      const until = performance.now() + scope.budget.action;
      const failure = await poll(attempt, (outcome) => !outcome, { until, signal: scope.signal });
      if (failure) throw failure;
      return NOTHING;
    },
  };
}

const eventually = (condition: string, write: Writer): string =>
  `await expect.poll(async () => ${condition}${write.options({}, ', ')}).toBe(true);`;

export const verifications = [
  command({
    ...askingServer('verify_element_visible'),
    summary: 'An element with this role and name is on the page',
    params: {
      role: required(text('ROLE', 'its role, as in a snapshot')),
      accessibleName: required(text('ACCESSIBLE-NAME', 'its name, as in a snapshot')),
    },
    playwright: ({ role, accessibleName: name }, write) =>
      eventually(inSomeFrame(`getByRole(${write.value(role)}, ${write.value({ name })})`), write),
  }),
  command({
    ...askingServer('verify_text_visible'),
    summary: 'The text is visible on the page',
    params: { text: required(text('TEXT', 'what to look for')) },
    playwright: (args, write) =>
      eventually(inSomeFrame(`getByText(${write.value(args.text)}).filter({ visible: true })`), write),
  }),
  command({
    ...askingServer('verify_list_visible'),
    summary: 'The list holds each of the items',
    params: { element: label, target: required(target()), items: required(many(text('ITEMS', "an item's text"))) },
    playwright: (args, write) =>
      `for (const item of ${write.value(args.items)})
  await expect(${write.locator(args.target)}.getByText(item), ${write.value(args.element)}).toBeAttached(${write.options()});`,
  }),
  command({
    ...askingServer('verify_value'),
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
    playwright({ type, element, target: field, value }, write) {
      const matcher =
        type === 'checkbox' || type === 'radio'
          ? `toBeChecked(${write.options({ checked: value === 'true' })})`
          : `toHaveValue(${write.value(value)}${write.options({}, ', ')})`;
      return `await expect(${write.locator(field)}, ${write.value(element)}).${matcher};`;
    },
  }),
];
