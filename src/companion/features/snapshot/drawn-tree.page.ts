import { drawnChildren } from '../../injected/dom';
import { pressHandlersIn } from '../../injected/page-script/ask';
import type { PressHandling } from '../../injected/page-script/press-handlers';
import { engine } from '../../playwright/engine.page';

/** An element that is rendered, in the tree as it is drawn: through shadow roots and slots. */
export interface Drawn {
  element: Element;
  style: CSSStyleDeclaration;
  parent?: Drawn;
  /** Its index in the parent's `content`. */
  place: number;
  content: (Drawn | string)[];
  children: Drawn[];
  role: string | null;
  /** Whether its tag or role says that it is a control. */
  declared: boolean;
  /** These three count the element with all that is in it. */
  characters: number;
  declaredCount: number;
  hasProse: boolean;
}

export interface DrawnPage {
  top?: Drawn;
  handlers: Map<Element, PressHandling['serves']>;
  /** What a handler further up looks for. */
  sought: Set<Element>;
}

/** A document that is older than the session has no page script to ask. */
function inlineHandlers(all: NodeListOf<Element>): PressHandling[] {
  return [...all].flatMap((each, at) =>
    each.matches('[onclick], [ondblclick], [onmousedown]') ? [{ at, serves: 'itself', selectors: [] }] : [],
  );
}

export function drawnPage(): DrawnPage {
  const ROLES = new Set(
    `button link textbox searchbox checkbox radio combobox listbox option slider spinbutton switch tab menuitem
    menuitemcheckbox menuitemradio treeitem`.split(/\s+/),
  );
  const TAGS = 'input, select, textarea, button, a[href], details > summary, audio[controls], video[controls]';
  const page: DrawnPage = { handlers: new Map(), sought: new Set() };

  function noteHandlers(root: Document | ShadowRoot): void {
    const all = root.querySelectorAll('*');
    for (const { at, serves, selectors } of pressHandlersIn(root) ?? inlineHandlers(all)) {
      const holder = all[at];
      const isGlobal = !holder || holder.matches('html, body');
      let found = 0;
      for (const selector of selectors) {
        if (isGlobal && /^(\*|div|span|p|section|form|html|body)$/i.test(selector)) continue;
        try {
          for (const each of (holder ?? root).querySelectorAll(selector.replace(/^\s*>/, ':scope >'))) {
            page.sought.add(each);
            found++;
          }
        } catch {
          // It was not CSS.
        }
      }
      if (holder && serves && (serves === 'itself' || found === 0)) page.handlers.set(holder, serves);
    }
  }

  function drawnNodes(element: Element, style: CSSStyleDeclaration): Node[] {
    if (element instanceof HTMLSelectElement && !element.multiple && element.size < 2) return [];
    if (/^(textarea|iframe|noscript|title|desc|defs|style|script)$/.test(element.localName)) return [];
    if (element.shadowRoot) noteHandlers(element.shadowRoot);
    return drawnChildren(element, style);
  }

  function build(element: Element, parent?: Drawn): Drawn | undefined {
    const style = getComputedStyle(element);
    if (style.display === 'none') return undefined;
    const role = engine.utils.getAriaRole(element);
    const edits = (element as HTMLElement).isContentEditable && !element.parentElement?.isContentEditable;
    const declared = ROLES.has(role ?? '') || edits || element.matches(TAGS);
    const hasProse = /^(p|h[1-6])$/.test(element.localName);
    const counts = { characters: 0, declaredCount: Number(declared), hasProse };
    const place = parent?.content.length ?? 0;
    const drawn: Drawn = { element, style, parent, place, content: [], children: [], role, declared, ...counts };
    for (const node of drawnNodes(element, style)) {
      if (node instanceof Text && style.visibility === 'visible') {
        drawn.content.push(node.data);
        drawn.characters += node.data.trim().length;
      }
      const child = node instanceof Element ? build(node, drawn) : undefined;
      if (!child) continue;
      drawn.content.push(child);
      drawn.children.push(child);
      drawn.characters += child.characters;
      drawn.declaredCount += child.declaredCount;
      drawn.hasProse ||= child.hasProse;
    }
    return drawn;
  }

  noteHandlers(document);
  page.top = build(document.body ?? document.documentElement);
  return page;
}
