import { optional, path, required, target, text, unrecorded } from '../../../commands/params';
import { MAX_INPUT_BYTES } from '../../../protocol/messages';
import { valueOutput } from '../../../protocol/outcome';
import { Failure } from '../../../system/errors';
import { rootsParam } from '../../command-support/confined-call';
import { command, dialog, filename, printOrSave } from '../../command-support/define';
import { readGivenFile } from '../../command-support/given-file';
import type { BrowserScope } from '../../command-support/scope';
import { saving } from '../../export/saving';

function sourceOf({ invocation }: BrowserScope, typed: string): string {
  const source = typed === '-' ? invocation.input! : typed;
  if (source.trim() === '') throw new Failure('usage', 'The script is empty.');
  return source;
}

export const scripts = [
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
];
