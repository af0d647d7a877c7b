// Playwright asks each control for its `labels`, for which the browser searches the whole document. So a snapshot of a
// long list took quadratic time. In Playwright's own world, which the page does not see, one search serves them all.

const byRoot = new Map<Node, Map<Element | null, HTMLLabelElement[]>>();

function labelsOf(this: Element): HTMLLabelElement[] {
  const root = this.getRootNode() as ParentNode;
  if (!byRoot.has(root)) {
    // The document can change only once the running script is over.
    if (byRoot.size === 0) queueMicrotask(() => byRoot.clear());
    const byControl = new Map<Element | null, HTMLLabelElement[]>();
    for (const label of root.querySelectorAll('label'))
      if (!byControl.get(label.control)?.push(label)) byControl.set(label.control, [label]);
    byRoot.set(root, byControl);
  }
  return byRoot.get(root)!.get(this) ?? [];
}

export function indexLabels(): void {
  const owners = [
    HTMLButtonElement,
    HTMLInputElement,
    HTMLSelectElement,
    HTMLTextAreaElement,
    HTMLOutputElement,
    HTMLMeterElement,
    HTMLProgressElement,
  ];
  for (const { prototype } of owners) Object.defineProperty(prototype, 'labels', { configurable: true, get: labelsOf });
}
