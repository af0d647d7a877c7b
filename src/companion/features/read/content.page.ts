import type { Content, ContentElement, Gap, PageContent } from '../../../protocol/page-content';
import { chainOf, drawnChildren } from '../../injected/dom';
import { concealment, escapeesOf, showsText } from '../../injected/visibility';
import { encode } from '../../injected/wire';
import { drawsOnlyAPart } from '../get/get.page';
import { codeOf, isCodeFurniture, isListing, languageOf } from './code.page';
import { formulaOf, mathOf } from './math.page';
import { headingLevel, landmarkOf, leafOf, meaningOf } from './roles.page';

/** What a reader sees of `target`, or nothing if it is hidden. The nodes of frames name their place in `frames`. */
export function collectContent(
  target: Element = document.documentElement,
): { json: string; frames: Element[] } | undefined {
  const frames: Element[] = [];
  const gap = (why: Gap): ContentElement => ({ kind: 'gap', gap: why, children: [] });
  const isEmpty = (nodes: Content[]): boolean =>
    nodes.every((node) => (typeof node === 'string' ? !node.trim() : isEmpty(node.children)));

  const textOf = (data: string, style: CSSStyleDeclaration): string => {
    const keepsLines = style.getPropertyValue('white-space-collapse') !== 'collapse' && style.whiteSpace !== 'normal';
    return data.replace(keepsLines ? /[ \t\r\f]+/g : /[ \t\r\n\f]+/g, ' ');
  };
  /** Words that a style sheet adds, such as "Note:". Icons and ornaments have no letters. */
  const generated = (element: Element, where: string): string[] => {
    const style = getComputedStyle(element, where);
    const text = /^"([^"\\]*)"$/.exec(style.content)?.[1];
    const isShown = text && /\p{L}{2}/u.test(text) && style.display !== 'none' && style.opacity !== '0';
    return isShown && showsText(style) ? [style.display === 'inline' ? text : ` ${text} `] : [];
  };
  const childrenOf = (element: Element, style: CSSStyleDeclaration): Content[] => {
    const hasText = showsText(style);
    const children = drawnChildren(element, style).flatMap((node): Content[] => {
      if (node instanceof Text) return hasText ? [textOf(node.data, style)] : [];
      return node instanceof Element ? visit(node) : [];
    });
    return [...generated(element, '::before'), ...children, ...generated(element, '::after')];
  };

  /** An icon says what it is for only in a label. */
  const labelOf = (element: Element): string =>
    [element, ...element.querySelectorAll('[aria-label], [title]')]
      .map((each) => each.getAttribute('aria-label') ?? each.getAttribute('title'))
      .find(Boolean) ?? '';
  const isPermalink = (element: Element): boolean =>
    element.matches('a[href*="#"]') &&
    /^[\s#¶§🔗\u200b]*$/u.test(element.textContent) &&
    !element.querySelector('img[alt]') &&
    (element as HTMLAnchorElement).pathname === location.pathname;
  /** A custom element that takes up room with nothing in it has a closed shadow root. */
  const isOpaque = (element: Element): boolean =>
    element.localName.includes('-') && !element.shadowRoot && !element.firstChild && element.matches(':defined')
      ? element.getBoundingClientRect().width > 48 && element.getBoundingClientRect().height > 0
      : false;

  const describe = (element: Element, style: CSSStyleDeclaration): Content[] => {
    if (element.localName === 'br') return ['\n'];
    const isVisible = style.visibility === 'visible';
    if (element.matches('iframe, frame'))
      return isVisible ? [{ kind: 'frame', frame: frames.push(element) - 1, children: [] }] : [];
    if (element.getAttribute('aria-checked') && !element.textContent.trim() && !element.querySelector('input'))
      return isVisible ? [{ kind: 'control', children: [element.ariaChecked === 'true' ? 'x' : ' '] }] : [];
    const math = mathOf(element);
    if (math) {
      const kind = math.getAttribute('display') === 'block' ? 'block' : 'inline';
      const children = isVisible ? [formulaOf(math)] : [];
      return kind === 'block' ? [{ kind, children }] : children;
    }
    const leaf = leafOf(element);
    if (leaf) return isVisible ? leaf : [];
    if (isListing(element, style))
      return [{ kind: 'listing', language: languageOf(element), children: [codeOf(element)] }];
    const node: ContentElement = { ...meaningOf(element, style), children: childrenOf(element, style) };
    const level = headingLevel(element);
    if (level) {
      const { x, y, width, height } = element.getBoundingClientRect();
      const box = [x, y, width, height].map(Math.round).join();
      Object.assign(node, { kind: 'heading', level, box, isTarget: element === target });
    }
    if (/link|control/.test(node.kind) && isVisible && isEmpty(node.children)) node.children = [labelOf(element)];
    if (element.matches('details:not([open])')) node.children.push(gap('collapsed'));
    if (isOpaque(element)) node.children.push(gap('opaque'));
    const scrolls = /auto|scroll/.test(style.overflowY) && element.scrollHeight > 2 * element.clientHeight;
    if ((scrolls || element.matches('[aria-rowcount], .monaco-editor, .cm-editor')) && drawsOnlyAPart(element))
      node.children.push(gap('partial'));
    // Without the sign, 10² would read as 102.
    if (element.localName === 'sup' && /^[\w+−-]+$/.test(element.textContent) && !element.querySelector('a'))
      node.children.unshift('^');
    node.landmark = landmarkOf(element);
    const names = `${element.id} ${element.getAttribute('class')}`;
    if (/(^| )((main|page|post|entry|article)[_-]?)?(content|main|body)( |$)/i.test(names)) node.looksMain = true;
    if (node.kind === 'inline' && !node.landmark) return node.children;
    // Wrappers add nothing but depth.
    const [only, other] = node.children.filter((child) => child !== ' ');
    const isWrapper = node.kind === 'block' && !node.landmark && !node.looksMain && other === undefined;
    if (isWrapper && typeof only === 'object' && only.kind === 'block') return [only];
    const isMark = /link|control|strong|emphasis|delete|code/.test(node.kind);
    return isMark && !/^(inline|contents)/.test(style.display) ? [{ kind: 'block', children: [node] }] : [node];
  };

  const visit = (element: Element): Content[] => {
    const style = getComputedStyle(element);
    const concealed = concealment(element, style);
    if (concealed === 'shut') return escapeesOf(element).flatMap(visit);
    // A styled checkbox is a transparent one under a picture.
    const isStyledBox = concealed === 'transparent' && element.matches('[type=checkbox], [type=radio]');
    if (concealed && !isStyledBox) {
      const isMissed = concealed === 'transparent' && ((element as HTMLElement).innerText ?? '').trim().length > 40;
      return isMissed ? [gap('transparent')] : [];
    }
    if (element !== target && (isPermalink(element) || isCodeFurniture(element))) return [];
    const nodes = describe(element, style);
    if (!style.display.startsWith('inline')) return nodes;
    const space = (margin: string): string[] => (parseFloat(margin) >= 3 ? ['\f'] : []);
    return [...space(style.marginLeft), ...nodes, ...space(style.marginRight)];
  };

  for (const each of target.matches('html, body') ? [] : chainOf(target)) {
    const concealed = concealment(each, getComputedStyle(each));
    const escapes = concealed === 'shut' && escapeesOf(each).some((free) => free.contains(target));
    if (concealed && !escapes) return undefined;
  }
  const isSection = headingLevel(target) !== undefined;
  const content: PageContent = {
    root: { kind: 'block', children: visit(isSection ? document.documentElement : target) },
    isSection,
  };
  return { json: encode(content), frames };
}
