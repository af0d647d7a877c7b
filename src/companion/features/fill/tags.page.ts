// A tag input empties itself, and shows what it took beside it.
import { isDisplayed } from '../../injected/visibility';

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * How often each word of `text` is shown as a tag: in a piece of text with no other words. A sentence that only
 * mentions it does not count, and neither does the field's list of suggestions.
 */
export function tagCounts(field: Element, text: string): number[] {
  const words = wordsOf(text);
  const counts = new Map(words.map((word) => [word, 0]));
  const suggestions = field.getAttribute('aria-controls')?.split(/\s+/) ?? [];
  const count = (node: Text, parent: Element): void => {
    // The x is that of a tag's button.
    const pieces = node.data.split(/[,;|×\n]/).map((piece) => wordsOf(piece.replace(/ x\s*$/, '')));
    const tagged = pieces.filter((piece) => piece.every((word) => counts.has(word))).flat();
    if (tagged.length === 0 || !isDisplayed(parent)) return;
    if (field.contains(node) || suggestions.includes(parent.closest('[role=listbox]')?.id ?? ' ')) return;
    for (const word of tagged) counts.set(word, counts.get(word)! + 1);
  };
  const roots: Node[] = words.length > 0 ? [document] : [];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    for (let node; (node = walker.nextNode());) {
      if (node instanceof Element && node.shadowRoot) roots.push(node.shadowRoot);
      if (!(node instanceof Text) || node.length > 1000) continue;
      const lower = node.data.toLowerCase();
      if (words.length > 20 || words.some((word) => lower.includes(word)))
        count(node, node.parentElement ?? (root as ShadowRoot).host);
    }
  }
  return words.map((word) => counts.get(word)!);
}
