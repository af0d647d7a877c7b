import { Failure } from '../../../system/errors';
import { listOutput, NOTHING, type Output } from '../../../protocol/outcome';
import { choice, flag, integer, optional, required, text } from '../../../commands/params';
import type { BrowserScope } from '../../command-support/scope';
import { answerToDialog } from '../../export/dialogs';
import type { Support } from '../../export/writer';
import { command, dialog, silently } from '../../command-support/define';
import { anyStatus, arriving, go } from '../navigation/navigation';
import { toUrl } from '../../../syntax/url';

const here = { group: 'Tabs and dialogs', recorded: true } as const;
const index = integer('N', "the tab's number, from 0");

/** Tabs are numbered across all contexts. */
const TABS: Support = {
  setUp: 'const opened = [page];\nconst tabs = () => opened.filter((tab) => !tab.isClosed());',
  watch: "context.on('page', (tab) => opened.push(tab));",
};

const ISOLATED: Support = {
  setUp: `const contexts = new Map();
const isolated = async (name = '') => {
  if (!contexts.has(name)) await watch(contexts.set(name, await browser.newContext()).get(name));
  return contexts.get(name);
};`,
};

async function listTabs(scope: BrowserScope): Promise<Output> {
  return listOutput(await scope.page('listTabs'), (tab) =>
    `${tab.index}${tab.current ? '*' : ' '} ${tab.url}  ${tab.title}`.trimEnd(),
  );
}

const newTab = {
  url: text('URL', 'the page to load'),
  isolatedContext: text('NAME', 'give it the cookies and storage of this context, made if need be'),
  anyStatus,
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
    run(scope, { action = 'list', ...rest }) {
      if (action === 'select' && !('index' in rest)) throw new Failure('usage', 'To select a tab, give its index.');
      const unused = Object.keys(rest).filter((name) =>
        action === 'new' ? name === 'index' : action === 'list' || name !== 'index',
      );
      if (unused.length > 0) scope.notes.push(`The action ${action} does not use ${unused.join(' or ')}.`);
      return action === 'list' ? listTabs(scope) : scope.run(scope.commands.get(`tabs ${action}`)!, rest);
    },
  }),
  command({
    ...here,
    name: 'tabs new',
    summary: 'Open a tab and make it current',
    need: 'replaces',
    traits: ['leaves-page'],
    params: {
      ...newTab,
      url: optional(newTab.url),
      dialog,
    },
    playwright({ url, isolatedContext, anyStatus: anyWillDo }, write) {
      if (isolatedContext) [TABS, ISOLATED].forEach(write.use);
      return [
        ...(isolatedContext ? [`context = await isolated(${write.value(isolatedContext)});`] : []),
        'page = await context.newPage();',
        ...(url ? [arriving(`goto(${write.value(url)}${write.options({}, ', ')})`, anyWillDo)] : []),
      ].join('\n');
    },
    async run(scope, args) {
      if (args.url !== undefined) args.url = toUrl(args.url, scope.invocation);
      await (args.isolatedContext ? scope.openIsolated(args.isolatedContext, false) : scope.page('newTab'));
      return args.url === undefined ? NOTHING : go(scope, { url: args.url }, args.anyStatus);
    },
  }),
  command({
    ...here,
    name: 'tabs select',
    summary: 'Make a tab current',
    params: { index: required(index) },
    playwright(args, write) {
      write.use(TABS);
      return `await expect.poll(() => tabs().length${write.options({}, ', ')}).toBeGreaterThan(${args.index});
page = tabs()[${args.index}];
context = page.context();`;
    },
    run: (scope, args) => silently(scope.page('selectTab', args)),
  }),
  command({
    ...here,
    name: 'tabs close',
    summary: 'Close a tab, by default the current one',
    traits: ['leaves-page'],
    params: { index: optional(index) },
    playwright(args, write) {
      write.use(TABS);
      return `{
  const at = tabs().indexOf(page);
  await tabs()[${args.index ?? 'at'}].close();
  if (page.isClosed()) page = tabs()[at] ?? tabs().at(-1) ?? (await context.newPage());
  context = page.context();
}`;
    },
    run: (scope, args) => silently(scope.page('closeTab', args)),
  }),
  command({
    ...here,
    name: 'dialog accept',
    summary: 'Accept the open dialog',
    traits: ['acts'],
    params: { promptText: optional(text('TEXT', 'the answer to a prompt')) },
    playwright: ({ promptText }, write) => answerToDialog({ accept: true, text: promptText }, write),
    run: (scope, { promptText }) => silently(scope.page('answerDialog', { accept: true, promptText })),
  }),
  command({
    ...here,
    name: 'dialog dismiss',
    summary: 'Dismiss the open dialog',
    traits: ['acts'],
    params: {},
    playwright: (_, write) => answerToDialog({ accept: false }, write),
    run: (scope) => silently(scope.page('answerDialog', { accept: false })),
  }),
  command({
    name: 'handle-dialog',
    covers: 'handle_dialog',
    summary: 'The long form of `dialog accept` and `dialog dismiss`',
    traits: ['acts'],
    params: {
      accept: required({ ...flag('whether to accept it'), label: 'true|false' }),
      promptText: text('TEXT', 'the answer to a prompt'),
    },
    run: (scope, { accept, promptText }) =>
      scope.run(scope.commands.get(accept ? 'dialog accept' : 'dialog dismiss')!, accept ? { promptText } : {}),
  }),
];
