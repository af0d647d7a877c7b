import { chainOf } from '../../injected/dom';
import { lastingSelector } from '../../playwright/engine.page';

/** A tooltip may give its element an `aria-label` when the pointer first comes. A run looks for the element before that. */
export class HoverLabels {
  private readonly added = new Map<Element, string>();

  /** To be called before the page hears that the pointer has come. */
  onArrival(hit: Element): void {
    const bare = chainOf(hit).filter((element) => !element.hasAttribute('aria-label'));
    setTimeout(() => {
      for (const element of bare) if (element.ariaLabel) this.added.set(element, element.ariaLabel);
    });
  }

  /** A run brings its pointer here too, and has these labels from then on. */
  onPress(hit: Element): void {
    for (const element of chainOf(hit)) this.added.delete(element);
  }

  /** A selector for the element as it is without those labels. */
  selectorOf(element: Element): string {
    for (const [each, label] of this.added) if (!each.isConnected || each.ariaLabel !== label) this.added.delete(each);
    for (const each of this.added.keys()) each.ariaLabel = null;
    try {
      return lastingSelector(element);
    } finally {
      for (const [each, label] of this.added) each.ariaLabel = label;
    }
  }
}
