import { drawnChildren } from '../../injected/dom';
import { concealment, isRendered } from '../../injected/visibility';

/** A column of line numbers, or one such number. */
function isGutter(element: Element): boolean {
  const names = /(^|[\s_-])(lines?[_-]?(num|number|no)s?|gutter|lnt?|gl|blob-num)($|[\s_-])/i;
  return (
    names.test(element.getAttribute('class') ?? '') &&
    /^[\d\s]*$/.test(element.textContent) &&
    // Prism and Docusaurus put such a class on the code itself.
    !element.matches('pre > code:only-child')
  );
}

/** A copy button, a gutter or the like, which stands beside a listing. */
export function isCodeFurniture(element: Element): boolean {
  const isButton = element.matches('button, [role=button], clipboard-copy, [class*=copy i]:not(:has(pre, code))');
  if (!isButton && !isGutter(element)) return false;
  const words = ['class', 'title', 'aria-label'].map((name) => element.getAttribute(name)).join(' ');
  const text = element.textContent.trim();
  const copies = /^cop(y|ied)\b.{0,20}$/i.test(text) || (text.length < 20 && /copy(?!right)|clipboard/i.test(words));
  if (isButton && !copies) return false;
  let around = element.parentElement;
  for (let up = 0; around && around !== document.body && up < 3; up++, around = around.parentElement)
    if (around.matches('pre') || around.querySelector(isButton ? 'pre' : 'pre, code')) return true;
  return false;
}

export function isListing(element: Element, style: CSSStyleDeclaration): boolean {
  if (element.matches('pre, xmp, listing')) return true;
  if (element instanceof HTMLTableElement) {
    // A code host draws a file as a table, with a row for each line.
    const isLine = ({ cells }: HTMLTableRowElement): boolean =>
      cells.length > 1 && isGutter(cells[0]!) && /code/.test(cells[cells.length - 1]!.className);
    return element.rows.length > 1 && [...element.rows].every(isLine);
  }
  const keepsSpaces = /^(preserve|break-spaces)$/.test(style.getPropertyValue('white-space-collapse'));
  return keepsSpaces && style.display === 'block' && /mono|courier|consolas|menlo/i.test(style.fontFamily);
}

/** The code exactly, whether its lines end in a newline, a `<br>` or the end of a box. */
export function codeOf(listing: Element): string {
  const pieces: string[] = [];
  const endLine = (): void => void (pieces.length > 0 && !pieces.at(-1)!.endsWith('\n') && pieces.push('\n'));
  const add = (element: Element, style: CSSStyleDeclaration): void => {
    const holdsBoxes = /flex|grid|^table(?!-cell)/.test(style.display);
    const isRow = style.display === 'table-row' || (/flex/.test(style.display) && style.flexDirection === 'row');
    for (const node of drawnChildren(element, style)) {
      if (node instanceof Text && node.data && style.visibility === 'visible' && (!holdsBoxes || node.data.trim()))
        pieces.push(node.data);
      if (!(node instanceof Element)) continue;
      const own = getComputedStyle(node);
      if (concealment(node, own) || node.matches('button, input, select, textarea')) continue;
      const isNumber = own.userSelect === 'none' && /^\s*\d[\d\s]*$/.test(node.textContent);
      if (isGutter(node) || isCodeFurniture(node) || (isNumber && style.userSelect !== 'none')) continue;
      const isLine = !isRow && !/^(inline|contents|table-cell)/.test(own.display) && own.cssFloat === 'none';
      if (isLine) endLine();
      const before = pieces.length;
      if (node.localName === 'br') pieces.push('\n');
      else add(node, own);
      if (isLine && pieces.length === before && node.getBoundingClientRect().height > 4) pieces.push('\n');
      else if (isLine) endLine();
    }
  };
  add(listing, getComputedStyle(listing));
  return pieces.join('').replaceAll('\u00a0', ' ').replace(/\n$/, '');
}

export function languageOf(listing: Element): string | undefined {
  const named = /(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|brush:\s*|sourceCode\s+)([\w+#.-]+)/;
  const candidates = [...listing.querySelectorAll<Element>('code')].filter(isRendered).slice(0, 1);
  // A wrapper names the language only of the listing that it is there for.
  for (let each: Element | null = listing; each && candidates.length < 9; each = each.parentElement) {
    if (each.querySelectorAll('pre').length > 2 || each.matches('body, main, article, section')) break;
    candidates.push(each);
  }
  for (const each of candidates) {
    const given = each.getAttribute('data-language') ?? each.getAttribute('data-lang');
    const language = given ?? named.exec(each.getAttribute('class') ?? '')?.[1];
    if (language && /^[\w+#.-]+$/.test(language)) return /^(none|default)$/.test(language) ? undefined : language;
  }
  return undefined;
}
