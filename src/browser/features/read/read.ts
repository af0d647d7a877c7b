import { Failure } from '../../../system/errors';
import { letInputArrive, unlessAborted } from '../../../system/time';
import { flag, integer, optional, target } from '../../../commands/params';
import type { Args } from '../../../commands/spec';
import { cannotTell, conclude } from '../../../protocol/verdict';
import { runJob } from '../../jobs/run-job';
import { partOf } from '../../markdown/cut';
import type { Source } from '../../markdown/page';
import { command, filename, printOrSave } from '../../command-support/define';
import type { BrowserScope } from '../../command-support/scope';

const DEFAULT_MAX_CHARS = 20_000;
const TEXTS_AT_A_TIME = 2000;

/** Gives what stands for each text that holds a secret. It pauses now and then, so that the daemon goes on answering. */
async function hiddenTexts(scope: BrowserScope, source: Source): Promise<Map<string, string>> {
  const hidden = new Map<string, string>();
  if (scope.secrets.values.length === 0 && !scope.state.options.redactUrlParams) return hidden;
  for (const [at, text] of (await runJob(scope, 'textsOfPage', source.json.length, source)).entries()) {
    const safe = scope.secrets.redact(text);
    if (safe !== text.toWellFormed()) hidden.set(text, safe);
    if ((at + 1) % TEXTS_AT_A_TIME === 0) await unlessAborted(scope.signal, letInputArrive());
  }
  return hidden;
}

function weighGaps(scope: BrowserScope, { notes, losses }: { notes: string[]; losses: string[] }, args: Args): void {
  if (losses.length > 0) conclude(cannotTell(losses.join(' '), 'drawn'), args);
  scope.notes.push(...notes, ...losses);
}

async function markdownOf(scope: BrowserScope, source: Source, args: Args): Promise<{ whole: string }> {
  const hidden = await hiddenTexts(scope, source);
  const { markdown, ...gaps } = await runJob(scope, 'readPage', source.json.length, source, { hidden });
  weighGaps(scope, gaps, args);
  if (hidden.size > 0) scope.notes.push('A secret in the output is hidden.');
  return { whole: markdown! };
}

async function outline(
  scope: BrowserScope,
  source: Source,
  args: Args,
): Promise<{ whole: string; headings: object[] }> {
  const { text: snapshot } = await scope.page('snapshot', { boxes: true });
  const read = await runJob(scope, 'readPage', source.json.length, source, { snapshot });
  weighGaps(scope, read, args);
  const headings = read.headings!.map((heading) => ({ ...heading, text: scope.secrets.redact(heading.text) }));
  if (headings.some(({ ref }) => !ref))
    scope.notes.push('A heading that the snapshot leaves out has no ref. A selector for it reads its section too.');
  const lines = headings.map(({ level, text, ref }) => `${'#'.repeat(level)} ${text}${ref ? ` [ref=${ref}]` : ''}`);
  return { whole: lines.join('\n'), headings };
}

export const read = command({
  name: 'read',
  group: 'Read',
  summary: "Print the page's main content, or a part of it, as Markdown",
  example: 'read --outline',
  traits: ['reads-once'],
  params: {
    target: optional(target('read only this; a heading stands for its section, and body for the whole page')),
    outline: flag('only the headings, with refs to read their sections by'),
    maxChars: integer('N', `cut the output after N characters; 0 never cuts (default: ${DEFAULT_MAX_CHARS})`),
    from: integer('N', 'skip the first N characters, to go on after a cut'),
    drawn: flag('take what is drawn of a virtual list or an editor, and leave out frames that cannot be read'),
    filename,
  },
  async run(scope, args) {
    const json = await scope.page('pageContent', { target: args.target });
    const source = { json, hasTarget: args.target !== undefined };
    const { whole, ...data } = await (args.outline ? outline : markdownOf)(scope, source, args);
    if (whole === '') scope.notes.push(args.outline ? 'There are no headings.' : 'There is no visible text.');

    const from = args.from ?? 0;
    if (from > 0 && from >= whole.length)
      throw new Failure('usage', `--from ${from} is past the end: there are ${whole.length} characters.`);
    const limit = args.maxChars ?? (args.filename === undefined ? DEFAULT_MAX_CHARS : 0);
    const { text: part, next } = partOf(whole, from, limit);
    const bySection = args.outline ? '' : ', or pick a section from `read --outline`';
    const mark = `[Cut after ${next} of ${whole.length} characters. Add \`--from ${next}\` to go on${bySection}.]`;
    const text = next === undefined ? part : `${part}\n\n${mark}`;
    const result = { markdown: text, truncated: next !== undefined, length: whole.length, next: next ?? null, ...data };
    return printOrSave(scope, args.filename, { result, text: text || undefined, verbatim: true });
  },
});
