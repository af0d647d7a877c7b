import { Failure } from '../../../system/errors';
import { joinLines, valueOutput, type Output } from '../../../protocol/outcome';
import { MAX_INPUT_BYTES } from '../../../protocol/messages';
import { flag, optional, path, required, target, text, unrecorded } from '../../../commands/params';
import type { BrowserScope } from '../../command-support/scope';
import { readGivenFile } from '../../command-support/given-file';
import { read } from '../read/read';
import { getStyle } from './styles';
import { saving } from '../../export/saving';
import { rootsParam } from '../../command-support/confined-call';
import { command, dialog, filename, printOrSave, type BrowserCommand } from '../../command-support/define';

function getter(
  name: string,
  operation: 'getText' | 'getHtml' | 'getValue' | 'getCount' | 'getBox',
  summary: string,
): BrowserCommand {
  return command({
    name: `get ${name}`,
    group: 'Read',
    summary,
    traits: ['reads-once'],
    params: { target: required(target()) },
    run: async (scope, args) => valueOutput(await scope.page(operation, args)),
  });
}

/** Objects by header: the headings above a column, joined. A table with no header row gets its columns' numbers. */
function tableOutput({ headers, rows }: { headers: number; rows: string[][] }): Output {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const keys: string[] = [];
  for (let column = 0; column < width; column++) {
    const headings = rows.slice(0, headers).map((row) => row[column]);
    const title = headings.filter((each, at) => each && each !== headings[at - 1]).join(' ') || String(column + 1);
    keys.push(keys.includes(title) ? `${title} (${column + 1})` : title);
  }
  const objects = rows.slice(headers).map((row) => Object.fromEntries(keys.map((key, at) => [key, row[at] ?? ''])));
  return { result: objects, text: joinLines(rows.map((row) => row.join('\t'))) };
}

function sourceOf({ invocation }: BrowserScope, typed: string): string {
  const source = typed === '-' ? invocation.input! : typed;
  if (source.trim() === '') throw new Failure('usage', 'The script is empty.');
  return source;
}

export const reading = [
  read,
  getter('text', 'getText', "Print an element's rendered text"),
  getter('value', 'getValue', "Print a field's value"),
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
  command({
    name: 'get table',
    group: 'Read',
    summary: 'Print all rows of a table or a virtual grid, tab-separated; with --json, as objects by header',
    traits: ['reads-once'],
    params: { target: required(target()), drawn: flag('take only the rows that are on the page, and do not scroll') },
    run: async (scope, args) => tableOutput(await scope.page('getTable', args)),
  }),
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
    name: 'eval',
    covers: 'evaluate',
    group: 'Read',
    summary: 'Run JavaScript in the page; print a string bare, anything else as JSON',
    example: "eval 'el => el.dataset.id' --target '#order'",
    recorded: true,
    traits: ['reads-once', 'acts'],
    params: {
      function: required(
        text('JS', 'an expression, statements, or a function to call; - reads stdin. Promises are awaited'),
      ),
      target: target('the element to call the function with'),
      filename,
      dialog,
    },
    wants: (args) => ({ input: args.function === '-' }),
    playwright(args, write) {
      const value = `await ${write.script(args.function, args.target)}`;
      return args.filename ? saving(value, write.path(args.filename), write) : `${value};`;
    },
    async run(scope, args) {
      args.function = sourceOf(scope, args.function);
      const value = await scope.page('evaluate', { source: args.function, target: args.target });
      return printOrSave(scope, args.filename, valueOutput(value));
    },
  }),
  command({
    name: 'run-code',
    covers: 'run_code_unsafe',
    group: 'Develop',
    summary: 'Run Playwright code, with all the rights of the daemon',
    example: 'run-code \'async (page) => page.getByRole("link").allInnerTexts()\'',
    recorded: true,
    traits: ['reads-once', 'acts'],
    params: {
      code: optional(text('JS', 'a function of `page`, or code that uses `page`; - reads stdin')),
      filename: unrecorded(path('FILE', 'read the code from this file')),
      roots: unrecorded(rootsParam),
      dialog,
    },
    wants: (args) => ({ input: args.code === '-' }),
    check(args) {
      if (args.code === undefined && args.filename === undefined)
        throw new Failure('usage', 'Give JS, - or --filename.');
    },
    playwright: (args, write) => `await ${write.pageFunction(args.code!)}(page);`,
    async run(scope, args) {
      const source = sourceOf(
        scope,
        args.filename ? await readGivenFile(scope, args.filename, MAX_INPUT_BYTES) : args.code!,
      );
      Object.assign(args, { code: source, filename: undefined });
      return valueOutput(await scope.page('runCode', { source, roots: args.roots }));
    },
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
