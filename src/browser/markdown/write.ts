import { gfmStrikethroughToMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { defaultHandlers, toMarkdown, type Options, type Unsafe } from 'mdast-util-to-markdown';
import type { Root, Text } from 'mdast';
import type { ContentElement } from '../../protocol/page-content';
import { BlockWriter, type NumberedItem } from './blocks';
import type { Control, Redact } from './phrases';

/** The library also escapes `snake_case` and `?a&b`, which need none, and which a reader may copy. */
function lessEager(rule: Unsafe): Unsafe[] {
  if (rule.character === '&') return [{ ...rule, after: '#?\\w+;' }];
  if (rule.character !== '_' || rule.atBreak) return [rule];
  return [
    { ...rule, before: '(?<![A-Za-z\\d])' },
    { ...rule, after: '(?![A-Za-z\\d])' },
  ];
}

const PLAIN_WORDS = /^(?! )[\p{L}\p{N} ]*(?<! )$/u;

const OPTIONS: Options = {
  bullet: '-',
  rule: '-',
  extensions: [gfmTableToMarkdown({ tablePipeAlign: false }), gfmStrikethroughToMarkdown()],
  handlers: {
    root(node: Root, parent, state, info) {
      state.unsafe = state.unsafe.flatMap(lessEager);
      return defaultHandlers.root(node, parent, state, info);
    },
    listItem(node: NumberedItem, parent, state, info) {
      const isNumbered = parent?.type === 'list' && parent.ordered;
      const own = isNumbered ? { ...parent, start: Math.max(node.number!, 0), children: [node] } : parent;
      return defaultHandlers.listItem(node, own, state, info);
    },
    // Looking for what needs an escape is most of the time that a large page takes.
    text: (node: Text, parent, state, info) =>
      PLAIN_WORDS.test(node.value) ? node.value : defaultHandlers.text(node, parent, state, info),
    control: ({ value }: Control, _, state, info) =>
      value === ' ' ? '[ ]' : `[${state.safe(value, { ...info, before: '[', after: ']' })}]`,
  },
};

/** Secrets are hidden before the text is escaped and indented, which could keep one from being recognised. */
export function writeMarkdown(content: ContentElement, redact: Redact): string {
  const markdown = toMarkdown({ type: 'root', children: new BlockWriter(redact).blocks([content]) }, OPTIONS);
  return markdown.replace(/\\(\[secret:\w+\])/g, '$1').trimEnd();
}
