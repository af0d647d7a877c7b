import { Failure } from '../../protocol/errors';
import { listOutput, NOTHING, type Output } from '../../protocol/outcome';
import { choice, flag, integer, optional, required, text } from '../params';
import type { BrowserContext } from './context';
import { command, dialog, silently } from './define';
import { go } from './navigation';
import { toUrl } from './url';

const here = { group: 'Tabs and dialogs', recorded: true } as const;
const index = integer('N', "the tab's number, from 0");

async function listTabs(context: BrowserContext): Promise<Output> {
  return listOutput(await context.page('listTabs'), (tab) =>
    `${tab.index}${tab.current ? '*' : ' '} ${tab.url}  ${tab.title}`.trimEnd(),
  );
}

const newTab = {
  url: text('URL', 'the page to load'),
  isolatedContext: text('NAME', 'give it the cookies and storage of this context, made if need be'),
};

export const tabs = [
  command({
    name: 'tabs',
    covers: 'tabs',
    group: 'Tabs and dialogs',
    summary: 'List the tabs; * marks the current one',
    params: {
      action: { ...optional(choice(['list', 'new', 'close', 'select'], 'what to do (default: list)')), label: 'list' },
      ...Object.fromEntries(
        Object.entries({ index, ...newTab }).map(([name, param]) => [name, { ...param, hidden: true }]),
      ),
    },
    run(context, { action = 'list', ...rest }) {
      if (action === 'select' && !('index' in rest)) throw new Failure('usage', 'To select a tab, give its index.');
      return action === 'list' ? listTabs(context) : context.run(context.commands.get(`tabs ${action}`)!, rest);
    },
  }),
  command({
    ...here,
    name: 'tabs new',
    summary: 'Open a tab and make it current',
    need: 'replaces',
    params: {
      ...newTab,
      url: optional(newTab.url),
      anyStatus: flag('exit 0 even for an HTTP status of 400 or more'),
      dialog,
    },
    async run(context, args) {
      if (args.url !== undefined) args.url = toUrl(args.url, context.invocation);
      await (args.isolatedContext ? context.openIsolated(args.isolatedContext, false) : context.page('newTab'));
      return args.url === undefined ? NOTHING : go(context, { url: args.url }, args.anyStatus);
    },
  }),
  command({
    ...here,
    name: 'tabs select',
    summary: 'Make a tab current',
    params: { index: required(index) },
    run: (context, args) => silently(context.page('selectTab', args)),
  }),
  command({
    ...here,
    name: 'tabs close',
    summary: 'Close a tab, by default the current one',
    params: { index: optional(index) },
    run: (context, args) => silently(context.page('closeTab', args)),
  }),
  command({
    ...here,
    name: 'dialog accept',
    summary: 'Accept the open dialog',
    params: { promptText: optional(text('TEXT', 'the answer to a prompt')) },
    run: (context, { promptText }) => silently(context.page('answerDialog', { accept: true, promptText })),
  }),
  command({
    ...here,
    name: 'dialog dismiss',
    summary: 'Dismiss the open dialog',
    params: {},
    run: (context) => silently(context.page('answerDialog', { accept: false })),
  }),
  command({
    name: 'handle-dialog',
    covers: 'handle_dialog',
    summary: 'The long form of `dialog accept` and `dialog dismiss`',
    params: {
      accept: required({ ...flag('whether to accept it'), label: 'true|false' }),
      promptText: text('TEXT', 'the answer to a prompt'),
    },
    run: (context, { accept, promptText }) =>
      context.run(context.commands.get(accept ? 'dialog accept' : 'dialog dismiss')!, accept ? { promptText } : {}),
  }),
];
