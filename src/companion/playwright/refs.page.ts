import { engine } from './engine.page';

/** Playwright keeps an element's ref for as long as its role and name stay the same. */
interface Identity {
  role: string;
  name: string;
  ref: string;
}

export interface Refs {
  last: number;
  /** The ref that a tree has or will have for the element. It also works for an element that no tree shows. */
  of(element: Element, role: string, name: string): string;
  find(ref: string): Element | undefined;
}

let takenOver: Refs | undefined;

/**
 * Takes over the numbering of refs, so that a tree and a list of controls agree. The numbers go on from `last`, that of
 * earlier documents and other tabs, so they need no prefix to keep a ref of those from naming an element here.
 */
export function refsOf(last: number): Refs {
  const isTop = window === window.top;
  if (!takenOver) {
    const identities = new WeakMap<Element, Identity>();
    const listed = new Map<string, WeakRef<Element>>();
    const collected = new FinalizationRegistry<string>((ref) => listed.delete(ref));
    const number = (element: Element, identity: Identity): void => {
      identity.ref = `${isTop ? '' : `f${engine._frameSeq}`}e${++refs.last}`;
      identities.set(element, identity);
    };
    const inTree = engine._engines.get('aria-ref')!;
    const refs: Refs = {
      last: 0,
      of(element, role, name) {
        const known = identities.get(element);
        if (known?.role !== role || known.name !== name) number(element, { role, name, ref: '' });
        const { ref } = identities.get(element)!;
        if (!listed.has(ref)) collected.register(element, ref);
        listed.set(ref, new WeakRef(element));
        return ref;
      },
      find(ref) {
        const element = listed.get(ref)?.deref();
        return element?.isConnected && identities.get(element)?.ref === ref
          ? element
          : inTree.queryAll(document, ref)[0];
      },
    };
    // Only the isolated world sees this property.
    Object.defineProperty(Element.prototype, '_ariaRef', {
      configurable: true,
      get(this: Element) {
        return identities.get(this);
      },
      set(this: Element, identity: Identity) {
        number(this, identity);
      },
    });
    engine._engines.set('aria-ref', { queryAll: (_, ref) => [refs.find(ref)].filter((each) => each !== undefined) });
    takenOver = refs;
  }
  takenOver.last = Math.max(takenOver.last, last);
  return takenOver;
}
