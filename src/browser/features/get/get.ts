import { required, target, text } from '../../../commands/params';
import { valueOutput } from '../../../protocol/outcome';
import { command, type BrowserCommand } from '../../command-support/define';
import { drawn } from '../../command-support/expectation';
import { getTable } from '../tables/table';
import { getStyle } from './styles';

function getter(name: string, operation: 'getHtml' | 'getCount' | 'getBox', summary: string): BrowserCommand {
  return command({
    name: `get ${name}`,
    group: 'Read',
    summary,
    traits: ['reads-once'],
    params: { target: required(target()) },
    run: async (scope, args) => valueOutput(await scope.page(operation, args)),
  });
}

export const getters = [
  command({
    name: 'get text',
    group: 'Read',
    summary: "Print an element's rendered text, with all rows of a virtual list",
    traits: ['reads-once'],
    params: { target: required(target()), drawn },
    run: async (scope, args) => valueOutput(await scope.page('getText', args)),
  }),
  command({
    name: 'get value',
    group: 'Read',
    summary: "Print a field's value",
    traits: ['reads-once'],
    params: { target: required(target()), drawn },
    run: async (scope, args) => valueOutput(await scope.page('getValue', args)),
  }),
  getter('html', 'getHtml', "Print an element's inner HTML"),
  getter('count', 'getCount', 'Print how many elements match now'),
  getter('box', 'getBox', "Print an element's position and size"),
  command({
    name: 'get attr',
    group: 'Read',
    summary: "Print an element's attribute",
    traits: ['reads-once'],
    params: { target: required(target()), name: required(text('NAME', "the attribute's name")) },
    run: async (scope, args) => valueOutput(await scope.page('getAttribute', args)),
  }),
  getStyle,
  getTable,
  command({
    name: 'get title',
    group: 'Read',
    summary: "Print the page's title",
    traits: ['reads-once'],
    params: {},
    run: async (scope) => valueOutput(await scope.page('getTitle')),
  }),
  command({
    name: 'get url',
    group: 'Read',
    summary: "Print the page's URL",
    traits: ['reads-once'],
    params: {},
    run: async (scope) => valueOutput(await scope.page('getUrl')),
  }),
  command({
    name: 'generate-locator',
    covers: 'generate_locator',
    group: 'Develop',
    summary: 'Print a stable locator for an element',
    traits: ['reads-once'],
    params: { target: required(target()) },
    run: async (scope, args) => valueOutput(await scope.page('stableLocator', args)),
  }),
];
