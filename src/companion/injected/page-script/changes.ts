import type { Tracker } from './tracker';
import { noteWriting } from './trail';

const [MOST_RECORDS, MOST_NODES, LONGEST_TEXT] = [30, 10, 200];
const MEASURES = ['value', 'aria-valuenow'];

/** The text that a change has brought, if it is about text or a measure. */
function writtenBy({ type, target, attributeName, addedNodes }: MutationRecord): string | null {
  if (type === 'characterData') return target.nodeValue;
  if (attributeName) return MEASURES.includes(attributeName) ? (target as Element).getAttribute(attributeName) : null;
  let text = '';
  for (let at = 0; at < Math.min(addedNodes.length, MOST_NODES); at++) text += addedNodes[at]!.textContent;
  return addedNodes.length > 0 ? text : null;
}

/** Puts each change to the document down to the chain that made it. Gives the time of the last that no loop made. */
export function watchChanges(tracker: Tracker): () => number {
  let changedAt = 0;
  const note = (records: MutationRecord[]): void => {
    const [cause, at] = [tracker.current(), tracker.now()];
    if (!cause?.ticking) changedAt = at;
    if (cause?.reply) cause.reply.used = true;
    if (!cause?.trail || cause.seen.frame! >= 3) return;
    // Only an element's last text in a turn is ever seen.
    const latest = new Map<Node, string>();
    for (const record of records.slice(-MOST_RECORDS)) {
      const text = writtenBy(record);
      if (text !== null) latest.set(record.target, text);
    }
    for (const [node, text] of latest)
      noteWriting(cause.trail, node, text.slice(-LONGEST_TEXT), node.childNodes.length + text.length, at);
  };
  const observer = new MutationObserver((records) => {
    try {
      note(records);
    } catch {
      // A page that has broken what this uses must not get an error of ours.
    }
  });
  const observe = observer.observe.bind(observer);
  const everything = { subtree: true, childList: true, characterData: true, attributes: true };
  observe(document, everything);
  tracker.wrap(Element.prototype, 'attachShadow', (proceed) => {
    const root = proceed() as ShadowRoot;
    observe(root, everything);
    return root;
  });
  return () => changedAt;
}
