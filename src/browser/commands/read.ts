import { Failure } from '../../system/errors';
import type { ContentElement, PageContent } from '../../protocol/page-content';
import { flag, integer, optional, target } from '../../commands/params';
import type * as Markdown from '../markdown';
import { command, filename, printOrSave } from './define';
import type { BrowserScope } from './scope';

const DEFAULT_MAX_CHARS = 20_000;

async function contentOf(scope: BrowserScope, markdown: typeof Markdown, target?: string): Promise<ContentElement> {
  const { root, isSection } = JSON.parse(await scope.page('pageContent', { target })) as PageContent;
  if (target !== undefined) return isSection ? markdown.sectionOf(root) : root;
  const { content, leftOut } = markdown.mainContent(root);
  if (leftOut.length > 0)
    scope.notes.push(`This is the main content, without: ${leftOut.join(', ')}. \`browsecli read body\` has it all.`);
  return content;
}

async function outline(
  scope: BrowserScope,
  markdown: typeof Markdown,
  content: ContentElement,
): Promise<{ whole: string; headings: object[] }> {
  const snapshot = await scope.page('snapshot', { boxes: true });
  const headings = markdown
    .outlineOf(content, snapshot.text)
    .map((heading) => ({ ...heading, text: scope.secrets.redact(heading.text) }));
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
    filename,
  },
  async run(scope, args) {
    const markdown = await import('../markdown');
    const content = await contentOf(scope, markdown, args.target);
    scope.notes.push(...markdown.notesOnGaps(content));
    let hidSecret = false;
    const redact = (text: string): string => {
      const safe = scope.secrets.redact(text);
      hidSecret ||= safe !== text.toWellFormed();
      return safe;
    };
    const { whole, ...data } = args.outline
      ? await outline(scope, markdown, content)
      : { whole: markdown.writeMarkdown(content, redact) };
    if (hidSecret) scope.notes.push('A secret in the output is hidden.');
    if (whole === '') scope.notes.push(args.outline ? 'There are no headings.' : 'There is no visible text.');

    const from = args.from ?? 0;
    if (from > 0 && from >= whole.length)
      throw new Failure('usage', `--from ${from} is past the end: there are ${whole.length} characters.`);
    const limit = args.maxChars ?? (args.filename === undefined ? DEFAULT_MAX_CHARS : 0);
    const { text: part, next } = markdown.partOf(whole, from, limit);
    const bySection = args.outline ? '' : ', or pick a section from `read --outline`';
    const mark = `[Cut after ${next} of ${whole.length} characters. Add \`--from ${next}\` to go on${bySection}.]`;
    const text = next === undefined ? part : `${part}\n\n${mark}`;
    const result = { markdown: text, truncated: next !== undefined, length: whole.length, next: next ?? null, ...data };
    return printOrSave(scope, args.filename, { result, text: text || undefined, verbatim: true });
  },
});
