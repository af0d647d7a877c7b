import { Failure } from '../../../system/errors';
import type { Output } from '../../../protocol/outcome';
import { flag, integer, optional, target, text } from '../../../commands/params';
import type { BrowserScope } from '../../command-support/scope';
import { checkPattern } from '../../../syntax/text-test';
import { runJob } from '../../jobs/run-job';
import { command, filename, printOrSave } from '../../command-support/define';
import { diffView, takeView } from '../../command-support/snapshot-views';

const DEFAULT_MAX_CHARS = 50_000;

const maxChars = integer(
  'N',
  `cut the output after N characters, with the whole in a file; 0 never cuts (default: ${DEFAULT_MAX_CHARS})`,
);

/** Secrets go before the cut, which could leave half of one that nothing would recognise. */
async function present(
  scope: BrowserScope,
  tree: string,
  args: { filename?: string; maxChars?: number },
): Promise<Output> {
  const whole = scope.secrets.redact(tree);
  const limit = args.maxChars ?? DEFAULT_MAX_CHARS;
  if (args.filename !== undefined || limit === 0 || whole.length <= limit) {
    return printOrSave(scope, args.filename, {
      result: { snapshot: whole, truncated: false },
      text: whole || undefined,
      verbatim: true,
    });
  }
  const file = await scope.files.write({ kind: 'snapshot', suffix: '.yaml' }, `${whole}\n`);
  const lineEnd = whole.lastIndexOf('\n', limit);
  const kept = whole.slice(0, lineEnd > 0 ? lineEnd : limit).toWellFormed();
  const cut = `${kept}\n# Cut after ${kept.length} of ${whole.length} characters. The whole is in ${file.path}`;
  return { result: { snapshot: cut, truncated: true, ...file }, text: cut, verbatim: true };
}

function toPattern(regex: string): RegExp {
  const [, source = regex, flags = ''] = /^\/(.*)\/([imsu]*)$/s.exec(regex) ?? [];
  return new RegExp(checkPattern(source), flags);
}

export const snapshots = [
  command({
    name: 'snapshot',
    covers: 'snapshot',
    group: 'Read',
    summary: 'Print the page as a tree, with refs that work as targets',
    example: 'snapshot --interactive',
    traits: ['reads-once', 'shows'],
    params: {
      target: optional(target('print only this part of the page')),
      interactive: { ...flag('only what a person could operate, one control a line'), short: 'i' },
      diff: flag(
        'only the lines that changed since the last snapshot with the same target and options, marked + and -',
      ),
      maxChars,
      depth: integer('N', 'only this many levels', 1),
      boxes: flag("add each element's position and size"),
      filename,
    },
    async run(scope, args) {
      const { target, interactive, depth, boxes = scope.state.options.snapshotBoxes } = args;
      const view = { target, interactive, depth, boxes };
      if (!args.diff) return present(scope, (await takeView(scope, view)).text, args);
      const { text, changed } = await diffView(scope, view);
      if (changed === undefined)
        scope.notes.push('There is no earlier snapshot with this target and these options, so this is the whole.');
      if (changed === '') scope.notes.push('Nothing has changed since the last snapshot.');
      return present(scope, changed ?? text, args);
    },
  }),
  command({
    name: 'find',
    covers: 'find',
    group: 'Read',
    summary: "Print the snapshot's lines that hold some text, under their ancestors",
    traits: ['reads-once'],
    params: {
      text: optional(text('TEXT', 'what to look for, in any case, also across links and other inline elements')),
      regex: text('REGEX', 'look for a pattern instead, such as /total.*\\d/i'),
      maxResults: integer('N', 'print only the first N matches', 1),
      context: integer('N', 'also print N lines before and after each match (default: 0, and 3 through MCP)'),
      drawn: flag('search only what is drawn of a virtual list or an editor, and only the first frames'),
      maxChars,
      filename,
    },
    check(args) {
      if (Boolean(args.text) === Boolean(args.regex)) throw new Failure('usage', 'Give either TEXT or --regex.');
      if (args.regex) toPattern(args.regex);
    },
    async run(scope, args) {
      const snapshot = await scope.page('treeToSearch', { drawn: args.drawn });
      const { regex, maxResults, context } = args;
      const wanted = regex ? toPattern(regex) : args.text!;
      const search = { snapshot, wanted, regex, maxResults, context, timeoutMs: scope.budget.action };
      const { count, tree } = await runJob(scope, 'find', snapshot.length, search);
      if (count === 0)
        throw new Failure('not-found', `Nothing on the page matches ${JSON.stringify(args.text ?? args.regex)}.`);
      if (count > (maxResults ?? Infinity)) scope.notes.push(`These are the first ${maxResults} of ${count} matches.`);
      return present(scope, tree, args);
    },
  }),
];
