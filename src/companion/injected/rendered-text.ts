import { drawnChildren } from './dom';
import { isRendered } from './visibility';

/** `innerText`, but empty for what is not rendered, and through open shadow roots and slots. */
export function renderedText(root: Element): string {
  const composed = (element: Element): boolean => Boolean(element.shadowRoot) || element instanceof HTMLSlotElement;
  if (!isRendered(root)) return '';
  const hidesText = (element: Element): boolean =>
    composed(element) || getComputedStyle(element).contentVisibility === 'auto';
  const skipped = root.checkVisibility() && !root.checkVisibility({ contentVisibilityAuto: true });
  if (!skipped && !hidesText(root) && ![...root.querySelectorAll('*')].some(hidesText)) {
    return (root as HTMLElement).innerText ?? root.textContent;
  }

  // `innerText` enters neither shadow roots nor what the browser skips off screen, so its rules
  // are applied here to the tree as it is drawn.
  let text = '';
  let last = '';
  let owedBreaks = 0;
  let owedSpace = false;
  let lineIsEmpty = true;
  const write = (piece: string): void => {
    const added = (owedSpace ? ' ' : '') + piece;
    if (added) {
      text += (text ? '\n'.repeat(owedBreaks) : '') + added;
      owedBreaks = 0;
    }
    last = piece;
    owedSpace = false;
    lineIsEmpty = /[\n\t]$/.test(piece);
  };
  const endLine = (breaks: number): void => {
    owedBreaks = Math.max(owedBreaks, breaks);
    owedSpace = false;
    lineIsEmpty = true;
  };
  const transformed = (piece: string, { textTransform }: CSSStyleDeclaration): string => {
    if (textTransform === 'uppercase') return piece.toUpperCase();
    if (textTransform === 'lowercase') return piece.toLowerCase();
    if (textTransform !== 'capitalize') return piece;
    const before = owedSpace || lineIsEmpty ? ' ' : last.slice(-1);
    const raise = (letter: string, at: number): string => (at < before.length ? letter : letter.toUpperCase());
    return (before + piece).replace(/(?<![\p{L}\p{N}'’_])\p{L}/gu, raise).slice(before.length);
  };
  const addText = (data: string, style: CSSStyleDeclaration): void => {
    const spaces = style.getPropertyValue('white-space-collapse');
    if (spaces === 'preserve' || spaces === 'break-spaces') return write(transformed(data, style));
    for (const [piece] of data.matchAll(/[ \t\r\n]|[^ \t\r\n]+/g)) {
      if (piece === '\n' && spaces === 'preserve-breaks') {
        endLine(0);
        write('\n');
      } else if (/^[ \t\r\n]/.test(piece)) owedSpace = !lineIsEmpty;
      else write(transformed(piece, style));
    }
  };
  const childrenOf = (element: Element, style: CSSStyleDeclaration): Node[] =>
    element.matches('textarea, canvas, video, audio, iframe, progress, meter, noscript')
      ? []
      : drawnChildren(element, style);
  const addChildren = (element: Element, style: CSSStyleDeclaration): void => {
    let cells = 0;
    for (const node of childrenOf(element, style)) {
      if (node instanceof Text && style.visibility === 'visible') addText(node.data, style);
      if (!(node instanceof Element) || !isRendered(node)) continue;
      const own = getComputedStyle(node);
      if (own.display === 'table-cell' && cells++ > 0) {
        endLine(0);
        write('\t');
      }
      addElement(node, own);
    }
  };
  const addElement = (element: Element, style: CSSStyleDeclaration): void => {
    const visible = style.visibility === 'visible';
    if (element.localName === 'br') {
      endLine(0);
      return visible ? write('\n') : undefined;
    }
    if (/^inline-/.test(style.display) || (style.display === 'inline' && element.matches('img, svg, canvas, video'))) {
      // A box of its own within the line: spaces stay around it, and go at its inner edges.
      write('');
      endLine(0);
      addChildren(element, style);
      endLine(0);
      return write('');
    }
    if (/^(inline|contents|ruby|math)/.test(style.display)) return addChildren(element, style);
    const breaks = !visible || style.display === 'table-cell' ? 0 : element.localName === 'p' ? 2 : 1;
    endLine(breaks);
    addChildren(element, style);
    endLine(breaks);
  };
  addChildren(root, getComputedStyle(root));
  return text;
}
