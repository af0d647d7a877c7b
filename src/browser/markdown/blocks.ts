import type { BlockContent, List, ListItem, PhrasingContent } from 'mdast';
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

  private list(node: ContentElement, marks: Marks): Piece[] {
    const items: ListItem[] = [];
    const add = (child: Content): void => {
      const isItem = typeof child !== 'string' && child.kind === 'item';
      const wrapsItems = typeof child !== 'string' && child.kind === 'block';
      if (wrapsItems && outermost(child, ({ kind }) => /^(item|list)$/.test(kind))[0]?.kind === 'item')
        return child.children.forEach(add);
      const children = this.blocks([child], marks);
      if (children.length === 0) return;
      // A list directly in a list belongs to the item before it.
      if (!isItem && children[0]!.type === 'list' && items.length > 0) items.at(-1)!.children.push(...children);
      else items.push({ type: 'listItem', children });
    };
    node.children.forEach(add);
    for (const item of items) item.spread = item.children.slice(1).some((child) => child.type !== 'list');
    const start = node.start === undefined ? undefined : Math.max(node.start, 0);
    const list: List = { type: 'list', ordered: start !== undefined, start, spread: false, children: items };
    return items.length > 0 ? [list] : [null];
  }
}
