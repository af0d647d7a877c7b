import type { BlockContent, List, ListItem, Paragraph, PhrasingContent } from 'mdast';
import type { Content, ContentElement } from '../../protocol/page-content';
import { phrases, type Marks, type Redact, type Run } from './phrases';
import { tableOf } from './tables';
import { oneLine, outermost, plainText } from './tree';

/** Blocks with the runs of text between them, which become paragraphs. `null` ends a paragraph. */
type Piece = BlockContent | Run | null;

const isRun = (piece: Piece): piece is Run => piece !== null && 'text' in piece;
const isCheckbox = (node: PhrasingContent): boolean => node.type === 'control' && /^[x ]$/.test(node.value);
const hasStructure = (node: ContentElement): boolean =>
  outermost(node, ({ kind }) => /^(heading|list|table|listing)$/.test(kind)).length > 0;

const endOf = (node: PhrasingContent): string =>
  'value' in node ? node.value : 'children' in node && node.children.length > 0 ? endOf(node.children.at(-1)!) : '';
const joined = (paragraphs: Paragraph[], value: string): PhrasingContent[] =>
  paragraphs.flatMap(({ children }, at) => (at > 0 ? [{ type: 'text' as const, value }, ...children] : children));

/** A list may count down or skip numbers, which Markdown's tree cannot say. */
export type NumberedItem = ListItem & { number?: number };

/** Turns a page's content into a Markdown syntax tree. */
export class BlockWriter {
  constructor(private readonly redact: Redact) {}

  blocks(nodes: Content[], marks: Marks = {}): BlockContent[] {
    const blocks: BlockContent[] = [];
    let runs: Run[] = [];
    const pieces = [...this.pieces(nodes, marks), null];
    for (const [at, piece] of pieces.entries()) {
      if (isRun(piece)) {
        runs.push(piece);
        continue;
      }
      const children = runs.length > 0 ? phrases(runs, this.redact) : [];
      // A checkbox that is placed by itself belongs to the text that follows.
      if (piece === null && at < pieces.length - 1 && children.length === 1 && isCheckbox(children[0]!)) continue;
      if (children.length > 0) blocks.push({ type: 'paragraph', children });
      if (piece) blocks.push(piece);
      runs = [];
    }
    return blocks;
  }

  private pieces(nodes: Content[], marks: Marks): Piece[] {
    return nodes.flatMap((node) => (typeof node === 'string' ? { ...marks, text: node } : this.element(node, marks)));
  }

  private element(node: ContentElement, marks: Marks): Piece[] {
    const { kind, children } = node;
    switch (kind) {
      case 'gap':
        return [];
      case 'strong':
      case 'emphasis':
      case 'delete':
      case 'code':
        return this.pieces(children, { ...marks, [kind]: true });
      case 'link':
        return this.pieces(children, { ...marks, url: node.url });
      case 'image':
        return [{ url: marks.url, image: node.url, text: oneLine(node) }];
      case 'control':
        return this.control(node, marks);
      case 'rule':
        return [{ type: 'thematicBreak' }];
      case 'listing':
        return oneLine(node) ? [{ type: 'code', lang: node.language, value: this.redact(children[0] as string) }] : [];
      case 'heading':
        return this.heading(node, marks);
      case 'quote':
        return oneLine(node) ? [{ type: 'blockquote', children: this.blocks(children, marks) }] : [];
      case 'list':
        return this.list(node, marks);
      case 'terms':
        return this.terms(node, marks);
      case 'table':
        return [null, ...tableOf(node, (nodes) => this.blocks(nodes, marks))];
      case 'line':
        return [null, ...this.line(children, marks), null];
      default:
        return [null, ...this.pieces(children, marks), null];
    }
  }

  private line(nodes: Content[], marks: Marks): Piece[] {
    const pieces = this.pieces(nodes, marks);
    return pieces.every((piece) => !piece || isRun(piece)) ? pieces.map((piece) => piece ?? { text: ' ' }) : pieces;
  }

  private control(node: ContentElement, marks: Marks): Piece[] {
    const hasLink = outermost(node, ({ kind }) => kind === 'link').length > 0;
    if (hasStructure(node) || hasLink) return this.pieces(node.children, marks);
    const isEmptyBox = node.children.length === 1 && plainText(node.children[0]!) === ' ';
    const text = isEmptyBox ? ' ' : oneLine(node);
    return text ? [{ url: marks.url, isControl: true, text }] : [];
  }

  private heading(node: ContentElement, marks: Marks): Piece[] {
    const flat = this.line(node.children, marks);
    // A heading has one line, so one that holds blocks keeps only their words.
    const pieces = flat.every(isRun) ? flat : [{ ...marks, text: oneLine(node) }];
    const runs = pieces.map((run) => ({ ...run, strong: undefined, text: run.text.replaceAll('\n', ' ') }));
    const children: PhrasingContent[] = phrases(runs, this.redact);
    return children.length > 0 ? [{ type: 'heading', depth: Math.min(node.level!, 6) as 1, children }] : [null];
  }

  /** Each term is an item, with its values after a colon, or below it if they are more than a line. */
  private terms(node: ContentElement, marks: Marks): Piece[] {
    const isPart = ({ kind }: ContentElement): boolean => kind === 'term' || kind === 'value';
    const unwrap = (child: Content): Content[] =>
      typeof child !== 'string' && /^(block|line)$/.test(child.kind) && outermost(child, isPart).length > 0
        ? child.children.flatMap(unwrap)
        : [child];
    const groups: { terms: BlockContent[]; values: BlockContent[] }[] = [];
    for (const child of node.children.flatMap(unwrap)) {
      const isTerm = typeof child !== 'string' && child.kind === 'term';
      const blocks = this.blocks([child], marks);
      if (blocks.length === 0 && (typeof child === 'string' || child.kind !== 'value')) continue;
      if (groups.length === 0 || (isTerm && groups.at(-1)!.values.length > 0)) groups.push({ terms: [], values: [] });
      // A term with an empty value must not get that of the next.
      if (blocks.length === 0) blocks.push({ type: 'paragraph', children: [] });
      groups.at(-1)![isTerm ? 'terms' : 'values'].push(...blocks);
    }
    const items = groups.map(({ terms, values }): ListItem => {
      const isShort = [...terms, ...values].every((block) => block.type === 'paragraph');
      const filled = values.filter((block) => block.type !== 'paragraph' || block.children.length > 0);
      if (!isShort) return { type: 'listItem', spread: true, children: [...terms, ...filled] };
      const [before, after] = [joined(terms as Paragraph[], ', '), joined(filled as Paragraph[], '; ')];
      const last = before.at(-1);
      const hasColon = last && /[:?]$/.test(endOf(last));
      const between = last && after.length > 0 ? [{ type: 'text' as const, value: hasColon ? ' ' : ': ' }] : [];
      return { type: 'listItem', children: [{ type: 'paragraph', children: [...before, ...between, ...after] }] };
    });
    return items.length > 0 ? [{ type: 'list', spread: false, children: items }] : [null];
  }

  private list(node: ContentElement, marks: Marks): Piece[] {
    const items: NumberedItem[] = [];
    const step = node.isReversed ? -1 : 1;
    let number = (node.start ?? 1) - step;
    const add = (child: Content): void => {
      const isItem = typeof child !== 'string' && child.kind === 'item';
      if (isItem) number = child.number ?? number + step;
      const wrapsItems = typeof child !== 'string' && child.kind === 'block';
      if (wrapsItems && outermost(child, ({ kind }) => /^(item|list)$/.test(kind))[0]?.kind === 'item')
        return child.children.forEach(add);
      const children = this.blocks([child], marks);
      if (children.length === 0) return;
      // A list directly in a list belongs to the item before it.
      if (!isItem && children[0]!.type === 'list' && items.length > 0) items.at(-1)!.children.push(...children);
      else items.push({ type: 'listItem', children, number });
    };
    node.children.forEach(add);
    for (const item of items) item.spread = item.children.slice(1).some((child) => child.type !== 'list');
    const start = node.start === undefined ? undefined : Math.max(node.start, 0);
    const list: List = { type: 'list', ordered: start !== undefined, start, spread: false, children: items };
    return items.length > 0 ? [list] : [null];
  }
}
