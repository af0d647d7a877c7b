// These functions are sent to the page as text, so each must stand alone.

/** Whether `inner` is drawn as a part of `outer`, also through slots and shadow roots. */
export function isWithin(inner: Element | null, outer: Element): boolean {
  let node = inner;
  while (node && node !== outer)
    node = node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;
  return node === outer;
}

export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
  return hit;
}

export interface TreeHelpers {
  isWithin: typeof isWithin;
  elementAt: typeof elementAt;
}

/** Says what shuts a person out from the element, if anything does. */
export function inertBecause(element: Element, _: unknown, tree: TreeHelpers): string | undefined {
  const roots: ParentNode[] = [document];
  for (const root of roots)
    for (const each of root.querySelectorAll('*')) if (each.shadowRoot) roots.push(each.shadowRoot);
  const all = (selector: string): Element[] => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const name = (each: Element): string => {
    const words = (each.ariaLabel ?? (each as HTMLElement).innerText ?? '').replace(/\s+/g, ' ').trim().slice(0, 60);
    return `<${each.localName}${each.id ? ` id="${each.id}"` : ''}>${words && ` ${JSON.stringify(words)}`}`;
  };

  const corner = tree.elementAt(1, 1);
  const modals = all('dialog:modal');
  const modal = modals.findLast((each) => tree.isWithin(corner, each)) ?? modals.at(-1);
  if (modal && !tree.isWithin(element, modal)) return `it is behind the modal dialog ${name(modal)}`;
  // A modal dialog escapes the inertness of what is around it.
  const region = all('[inert]').find((each) => tree.isWithin(element, each) && (!modal || tree.isWithin(each, modal)));
  if (region) return `it is inert, as ${name(region)} has the inert attribute`;
  if (getComputedStyle(element).getPropertyValue('interactivity') === 'inert') return 'it is inert';

  // A dialog of the page's own making is modal only if it has a backdrop over the element.
  const drawn = all('[aria-modal=true]').filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const [own, backdrop] = [element.getBoundingClientRect(), corner?.getBoundingClientRect()];
  if (drawn.length === 0 || drawn.some((each) => tree.isWithin(element, each)) || !own.width || !backdrop)
    return undefined;
  const covered =
    backdrop.width > innerWidth * 0.9 &&
    backdrop.height > innerHeight * 0.9 &&
    !tree.isWithin(element, corner!) &&
    !tree.isWithin(tree.elementAt(own.x + own.width / 2, own.y + own.height / 2), element);
  return covered ? `it is behind the modal dialog ${name(drawn.at(-1)!)}` : undefined;
}
