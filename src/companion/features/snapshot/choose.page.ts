import { isWithin } from '../../injected/dom';
import { topModal } from '../../injected/modals';
import { isViewport, seenPart, takesRoom } from '../../injected/visibility';
import type { Drawn, DrawnPage } from './drawn-tree.page';
import { hoverTest } from './hover.page';

export interface Chosen {
  drawn: Drawn;
  kind: 'declared' | 'custom' | 'pane' | 'frame';
  /** For a label: the input that is hidden behind it. */
  input?: HTMLInputElement;
  scrolls?: boolean;
  /** It takes no room, as a button does that unfolds when the pointer is near. */
  sizeless?: boolean;
  onHover?: boolean;
}

/** The alike things in a container whose one handler serves them all. None, if it seems to be one control itself. */
function itemsIn(container: Drawn, serves: 'itself' | 'items' | 'unknown'): Drawn[] {
  const alike = ({ children }: Drawn, fewest: number): Drawn[] => {
    const groups = new Map<string, Drawn[]>();
    for (const child of children) {
      const { localName, classList } = child.element;
      const key = `${localName}.${/^(li|tr|td)$/.test(localName) ? '' : (classList[0] ?? '')}`;
      if (/^(p|h[1-6]|br|hr|b|i|em|strong|path|tbody)\.$/.test(key)) continue;
      if (!groups.get(key)?.push(child)) groups.set(key, [child]);
    }
    const repeated = [...groups.values()].filter((group) => group.length >= fewest).flat();
    return repeated.length * 2 > children.length
      ? children.filter((each) => each.characters > 0 || !each.element.matches('br, hr'))
      : [];
  };
  // The rows of a board or a calendar are not the items, but their cells are.
  const cellsOrSelf = (row: Drawn): Drawn[] => {
    const cells = alike(row, 3);
    return cells.length > 0 && cells.every((cell) => cell.characters <= 2) ? cells : [row];
  };
  const search = (drawn: Drawn): Drawn[] => {
    const { element, children } = drawn;
    if (drawn.declared || element.matches('tr, p, form, [role=row]')) return [];
    if (element.matches('table')) return children.filter((each) => each.element.matches('tbody')).flatMap(search);
    if (element.matches('ul, ol, menu, tbody, [role=list]')) return children.flatMap(cellsOrSelf);
    if (children.length === 1 && children[0]!.characters === drawn.characters) return search(children[0]!);
    if (serves === 'itself' || (serves === 'unknown' && container.style.cursor === 'pointer')) return [];
    const items = alike(drawn, serves === 'items' ? 2 : 3);
    return items.length > 0 || serves !== 'items' ? items.flatMap(cellsOrSelf) : children.flatMap(search);
  };
  return search(container).filter((item) => !item.element.matches('p, h1, h2, h3, h4, h5, h6'));
}

/** All that a person could operate within `scope`, in the order of the page. */
export function chooseControls(page: DrawnPage, scope: Element): Chosen[] {
  /** Without a pointer cursor, something with more text than this is a region that listens, not a control. */
  const MOST_CHARACTERS = 400;
  const CURSORS = /^(pointer|grab|grabbing|move|zoom-in|zoom-out|.+-resize)$/;
  const [modal, showsOnHover] = [topModal(), hoverTest()];
  // A dialog that is made of plain elements hides the rest of the page from screen readers.
  const dialogs = [...document.querySelectorAll('[role=dialog], [role=alertdialog], [aria-modal=true]')];
  const hasDialog = dialogs.some((each) => takesRoom(each) && !each.closest('[aria-hidden=true]'));
  const chosen: (Chosen | undefined)[] = [];
  const areaOf = (element: Element): number => {
    const { width, height } = element.getBoundingClientRect();
    return width * height;
  };

  const isClippedAway = (input: Element): boolean => {
    const seen = seenPart(input, { scrolling: true });
    return getComputedStyle(input).clip.startsWith('rect') || (typeof seen === 'string' && seen.startsWith('clipped'));
  };

  /** A box, a radio button or a file input that is styled away is operated through its label. */
  function standIn(input: Element | null): HTMLLabelElement | undefined {
    if (!(input instanceof HTMLInputElement) || !/^(checkbox|radio|file)$/.test(input.type)) return undefined;
    const { width, height, right } = input.getBoundingClientRect();
    const { opacity, pointerEvents, zIndex } = getComputedStyle(input);
    const away = Math.min(width, height) < 3 || right + scrollX < 0 || isClippedAway(input) || !takesRoom(input);
    const beneath = pointerEvents === 'none' || (opacity === '0' && Number(zIndex) < 0);
    return away || beneath ? [...(input.labels ?? [])].find(takesRoom) : undefined;
  }

  function isRoot({ element, characters, declaredCount, hasProse }: Drawn): boolean {
    if (element === page.top!.element) return true;
    if (characters < 0.6 * page.top!.characters || characters === 0) return false;
    const named = /^_*(root|app|next|nuxt|main|page)$/i.test(element.id) || element.matches('main, :has(main, h1)');
    return named || (declaredCount > 0 && hasProse);
  }

  function scrolls({ element, style }: Drawn): boolean {
    const along = (overflow: string, extra: () => number): boolean => /auto|scroll/.test(overflow) && extra() > 4;
    if (isViewport(element)) return false;
    return (
      along(style.overflowY, () => element.scrollHeight - element.clientHeight) ||
      along(style.overflowX, () => element.scrollWidth - element.clientWidth)
    );
  }

  /** Whether an element that may only happen to be under a handler looks like something to press. */
  function looksOperable({ element, style, characters, children, declaredCount }: Drawn): boolean {
    if (style.cursor === 'pointer') return true;
    if (declaredCount > 0) return element.matches('li, tr, td, [role=row]');
    if (characters > 0 || children.length > 0 || element.matches('img, canvas, svg, svg *')) return true;
    const painted = style.backgroundColor !== 'rgba(0, 0, 0, 0)' || style.backgroundImage !== 'none';
    const drawsItself =
      painted || style.borderLeftWidth !== '0px' || getComputedStyle(element, '::before').content !== 'none';
    return (drawsItself || element.matches('td, [title], [aria-label]')) && element.getBoundingClientRect().height > 2;
  }

  function isCustom(drawn: Drawn, inDeclared: boolean): boolean {
    const { element, style, parent } = drawn;
    const serves = page.handlers.get(element);
    const points = CURSORS.test(style.cursor) && style.cursor !== parent?.style.cursor;
    const listens = Boolean(serves) || (page.sought.has(element) && looksOperable(drawn));
    if (inDeclared) return Boolean(serves) && !element.closest('a[href], button');
    const focusable = element.hasAttribute('tabindex') && (element as HTMLElement).tabIndex >= 0;
    if (!listens && !points && !focusable && element.getAttribute('draggable') !== 'true') return false;
    if (isRoot(drawn)) return false;
    const served = serves ? itemsIn(drawn, serves) : [];
    for (const item of served) page.sought.add(item.element);
    if (served.length > 0) return false;
    if (!listens && !points && (drawn.role === 'tabpanel' || scrolls(drawn))) return false;
    if (style.cursor === 'pointer') return true;
    return drawn.characters <= MOST_CHARACTERS && !dialogs.some((each) => element.contains(each));
  }

  function classify(drawn: Drawn, inDeclared: boolean): Chosen | undefined {
    const { element, style } = drawn;
    if (element.matches('iframe, frame')) return { drawn, kind: 'frame' };
    if (drawn.declared) {
      // Such an input only carries the value of a widget beside it.
      const carrier = style.opacity === '0' && element.matches('[aria-hidden=true][tabindex="-1"]');
      const onlySpoken = element.matches('button[tabindex="-1"]') && isClippedAway(element);
      return carrier || onlySpoken || standIn(element) ? undefined : { drawn, kind: 'declared' };
    }
    if (element instanceof HTMLLabelElement && element.control) {
      const input = element.control as HTMLInputElement;
      return standIn(input) === element ? { drawn, kind: 'declared', input } : undefined;
    }
    if (isCustom(drawn, inDeclared) && style.pointerEvents !== 'none') return { drawn, kind: 'custom' };
    return scrolls(drawn) ? { drawn, kind: 'pane' } : undefined;
  }

  /** Gives how much of the text and of the area belongs to controls. */
  function visit(drawn: Drawn, within: { scope: boolean; modal: boolean; declared: boolean }): [number, number] {
    const { element } = drawn;
    if (element.hasAttribute('inert') && !(modal && isWithin(modal, element))) return [0, 0];
    if (hasDialog && drawn.parent === page.top && element.matches('[aria-hidden=true]')) return [0, 0];
    const inside = { ...within, scope: within.scope || element === scope, modal: within.modal || element === modal };
    let control = classify(drawn, within.declared);
    const isWithheld = drawn.style.visibility === 'hidden' || drawn.style.pointerEvents === 'none';
    if (control?.kind === 'declared' && isWithheld && showsOnHover(element)) {
      control.onHover = true;
    } else if (control && !takesRoom(element)) {
      const unfolds = element.matches('button, [role=button]') && drawn.style.visibility === 'visible';
      control = unfolds && element.getClientRects().length > 0 ? { ...control, sizeless: true } : undefined;
    }
    const at = chosen.push(inside.scope && inside.modal ? control : undefined) - 1;
    inside.declared ||= control?.kind === 'declared' && !/^(listbox|treeitem|combobox)$/.test(drawn.role ?? '');
    inside.declared ||= element instanceof HTMLLabelElement && Boolean(element.control);
    let [characters, area] = [0, 0];
    for (const child of drawn.children) {
      const taken = visit(child, inside);
      characters += taken[0];
      area += taken[1];
    }
    if (!control || control.kind === 'frame') return [characters, area];
    control.scrolls = !element.matches('textarea, select, input') && scrolls(drawn);
    // What only wraps other controls adds nothing to them. A picture with a small button on it is no wrapper.
    const wraps = area > 0 && characters >= drawn.characters && (characters > 0 || area * 4 > areaOf(element));
    // Of two with one text, the one with a role says more.
    const isTwin = (each?: Chosen): boolean => each?.kind === 'custom' && each.drawn.characters === drawn.characters;
    const twin =
      wraps && characters > 0 && drawn.role?.match(/header|cell/) ? chosen.slice(at + 1).findIndex(isTwin) : -1;
    if (control.kind === 'custom' && twin >= 0) chosen[at + 1 + twin] = undefined;
    else if (control.kind === 'custom' && wraps) {
      control.kind = 'pane';
      if (!control.scrolls) chosen[at] = undefined;
    }
    return control.kind === 'pane' ? [characters, area] : [drawn.characters, areaOf(element)];
  }

  if (page.top) visit(page.top, { scope: scope.contains(page.top.element), modal: !modal, declared: false });
  return chosen.filter((each) => each !== undefined);
}
