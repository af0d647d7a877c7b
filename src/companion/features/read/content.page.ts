// These functions are sent to the page as text, so each must stand alone. They only read.
import type { Content, ContentElement, Gap, PageContent } from '../../../protocol/page-content';
import type * as code from './code.page';
import type * as roles from './roles.page';
import type * as sight from '../../injected/visibility';

type ContentKit = typeof code & typeof roles & typeof sight & { isPartial(element: Element): boolean };

export interface Collected {
  /** A `PageContent`. As text it can be of any depth, and travels faster. Empty for a target that is hidden. */
  json: string;
  frames: Element[];
}

export function collectContent(target: Element, kit: ContentKit): Collected {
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
    return isShown && kit.showsText(style) ? [style.display === 'inline' ? text : ` ${text} `] : [];
  };
  const childrenOf = (element: Element, style: CSSStyleDeclaration): Content[] => {
    const showsText = kit.showsText(style);
    const children = kit.drawnChildren(element, style).flatMap((node): Content[] => {
      if (node instanceof Text) return showsText ? [textOf(node.data, style)] : [];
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
    const leaf = kit.leafOf(element);
    if (leaf) return isVisible ? leaf : [];
    if (kit.isListing(element, style, kit))
      return [{ kind: 'listing', language: kit.languageOf(element), children: [kit.codeOf(element, kit)] }];
    const node: ContentElement = { ...kit.meaningOf(element, style), children: childrenOf(element, style) };
    const level = kit.headingLevel(element);
    if (level) {
      const { x, y, width, height } = element.getBoundingClientRect();
      const box = [x, y, width, height].map(Math.round).join();
      Object.assign(node, { kind: 'heading', level, box, isTarget: element === target });
    }
    if (/link|control/.test(node.kind) && isVisible && isEmpty(node.children)) node.children = [labelOf(element)];
    if (element.matches('details:not([open])')) node.children.push(gap('collapsed'));
    if (isOpaque(element)) node.children.push(gap('opaque'));
    const scrolls = /auto|scroll/.test(style.overflowY) && element.scrollHeight > 2 * element.clientHeight;
    if ((scrolls || element.matches('[aria-rowcount], .monaco-editor, .cm-editor')) && kit.isPartial(element))
      node.children.push(gap('partial'));
    // Without the sign, 10² would read as 102.
    if (element.localName === 'sup' && /^[\w+−-]+$/.test(element.textContent) && !element.querySelector('a'))
      node.children.unshift('^');
    node.landmark = kit.landmarkOf(element);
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
    const concealed = kit.concealment(element, style);
    if (concealed === 'shut') return kit.escapeesOf(element).flatMap(visit);
    // A styled checkbox is a transparent one under a picture.
    const isStyledBox = concealed === 'transparent' && element.matches('[type=checkbox], [type=radio]');
    if (concealed && !isStyledBox) {
      const isMissed = concealed === 'transparent' && ((element as HTMLElement).innerText ?? '').trim().length > 40;
      return isMissed ? [gap('transparent')] : [];
    }
    if (element !== target && (isPermalink(element) || kit.isCodeFurniture(element, kit))) return [];
    const nodes = describe(element, style);
    if (!style.display.startsWith('inline')) return nodes;
    const space = (margin: string): string[] => (parseFloat(margin) >= 3 ? ['\f'] : []);
    return [...space(style.marginLeft), ...nodes, ...space(style.marginRight)];
  };

  const parentOf = (element: Element): Element | undefined =>
    element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  const isWhole = target.matches('html, body');
  for (let each: Element | undefined = target; each && !isWhole; each = parentOf(each)) {
    const concealed = kit.concealment(each, getComputedStyle(each));
    const escapes = concealed === 'shut' && kit.escapeesOf(each).some((free) => free.contains(target));
    if (concealed && !escapes) return { json: '', frames };
  }
  const isSection = kit.headingLevel(target) !== undefined;
  const content: PageContent = {
    root: { kind: 'block', children: visit(isSection ? document.documentElement : target) },
    isSection,
  };
  // Some old libraries give arrays a `toJSON`.
  const json = JSON.stringify(content, function (this: Record<string, unknown>, key) {
    return this[key];
  });
  return { json, frames };
}
