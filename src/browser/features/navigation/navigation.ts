import type { Destination } from '../../../companion/features/navigation/navigate';
import { Failure } from '../../../system/errors';
import { NOTHING, type Output } from '../../../protocol/outcome';
import { unlessAborted, within } from '../../../system/time';
import { duration, flag, number, optional, required, text } from '../../../commands/params';
import type { BrowserScope } from '../../command-support/scope';
import { settle } from '../../export/settle';
import type { Writer } from '../../export/writer';
import { command, dialog, silently, type BrowserCommand } from '../../command-support/define';
import { seenInSomeFrame } from '../../export/visibility';
import { toUrl } from '../../../syntax/url';

export const anyStatus = flag('succeed even with an HTTP status of 400 or more');

export async function go(scope: BrowserScope, destination: Destination, anyStatusWillDo?: boolean): Promise<Output> {
  const arrival = await scope.page('navigate', destination);
  if (!anyStatusWillDo && (arrival.status ?? 0) >= 400) {
    throw new Failure(
      'http-status',
      `${arrival.url} answered with HTTP status ${arrival.status}. --any-status accepts that.`,
    );
  }
  return { result: arrival, text: arrival.url };
}

/** Exports a call of `page` that gives a response. */
export function arriving(call: string, anyStatusWillDo?: boolean): string {
  return anyStatusWillDo ? `await page.${call};` : `expect((await page.${call})?.status() ?? 200).toBeLessThan(400);`;
}

/** With no length, the pause lasts until pending work is done. */
function pause(ms: number | undefined, write: Writer): string {
  if (write.timeout()) write.omit('timeout');
  return ms === undefined ? settle(write) : `await page.waitForTimeout(${ms});`;
}

function step(name: 'back' | 'forward' | 'reload', summary: string, covers?: string): BrowserCommand {
  return command({
    name,
    covers,
    group: 'Go to pages',
    summary,
    recorded: true,
    traits: ['leaves-page'],
    params: { anyStatus, dialog },
    playwright: (args, write) =>
      arriving(
        `${{ back: 'goBack', forward: 'goForward', reload: 'reload' }[name]}(${write.options()})`,
        args.anyStatus,
      ),
    run: (scope, args) => go(scope, { step: name }, args.anyStatus),
  });
}

function sleep({ signal }: BrowserScope, ms: number): Promise<Output> {
  return silently(within(ms, unlessAborted(signal, new Promise(() => {}))));
}

export const navigation = [
  command({
    name: 'navigate',
    aliases: ['open', 'goto'],
    covers: 'navigate',
    group: 'Go to pages',
    summary: 'Load a page, and print its final URL',
    example: 'navigate localhost:3000',
    need: 'replaces',
    recorded: true,
    traits: ['leaves-page'],
    params: {
      url: required(text('URL', 'a URL, a host such as localhost:3000, or a file such as ./page.html')),
      anyStatus,
      dialog,
    },
    playwright: (args, write) => arriving(`goto(${write.value(args.url)}${write.options({}, ', ')})`, args.anyStatus),
    run(scope, args) {
      args.url = toUrl(args.url, scope.invocation);
      return go(scope, { url: args.url }, args.anyStatus);
    },
  }),
  step('back', 'Go back, and print the URL', 'navigate_back'),
  step('forward', 'Go forward, and print the URL'),
  step('reload', 'Load the page again, and print its URL'),
  command({
    name: 'wait',
    group: 'Go to pages',
    summary: 'Wait for pending work or for a change, or do nothing for a while',
    details: 'Reads and checks wait by themselves, so this is seldom needed.',
    need: 'ignores',
    recorded: true,
    params: {
      duration: {
        ...optional(duration('500ms, 5s, 2m… (default: until pending work is done)')),
        traits: ['at-once' as const],
      },
      changed: {
        ...flag('first wait until the page has changed or reloaded since the last command, as by hot reload'),
        traits: ['at-once' as const],
      },
    },
    check(args) {
      if (args.changed && args.duration !== undefined)
        throw new Failure('usage', '--changed takes no duration. --timeout says how long it waits at most.');
    },
    traits: ['can-pass-early'],
    playwright(args, write) {
      if (args.changed) write.omit('changed');
      return pause(args.duration, write);
    },
    run(scope, args) {
      if (args.duration !== undefined) return sleep(scope, args.duration);
      return silently(scope.page(args.changed ? 'waitForChange' : 'nothing'));
    },
  }),
  command({
    name: 'wait-for',
    covers: 'wait_for',
    group: 'Go to pages',
    summary: 'Wait for text to appear or to go',
    details: 'With both, it waits for whichever happens first.',
    recorded: true,
    params: {
      text: text('TEXT', 'the text that is to appear'),
      textGone: { ...text('TEXT', 'the text that is to go'), traits: ['can-pass-early' as const] },
      time: number('SECONDS', 'how long to wait at most; by itself, how long to do nothing', {
        minimum: 0,
        maximum: 86_400,
      }),
    },
    check(args) {
      if (!args.text && !args.textGone && args.time === undefined)
        throw new Failure('usage', 'Give --text, --text-gone or --time.');
    },
    playwright({ text: appears, textGone: gone, time }, write) {
      if (!appears && !gone) return pause(time! * 1000, write);
      const shown = (words: string): string => seenInSomeFrame(`getByText(${write.value(words)})`, write);
      const either = [appears && shown(appears), gone && `!${shown(gone)}`].filter(Boolean).join(' || ');
      const options = write.options({}, ', ');
      return `await expect.poll(async () => ${either}${time ? `, { timeout: ${time * 1000} }` : options}).toBe(true);`;
    },
    async run(scope, { text: appears, textGone: gone, time }) {
      if (!appears && !gone) return sleep(scope, time! * 1000);
      if (time) scope.budget.action = time * 1000;
      await scope.page('check', { check: { kind: 'text-visible', appears, gone } });
      return NOTHING;
    },
  }),
];
