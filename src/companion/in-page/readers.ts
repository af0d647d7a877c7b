// These functions are sent to the page as text, so each must stand alone.

export function describeElement(element: Element): string {
  const attributes = ['id', 'class', 'name', 'type'].filter((name) => element.getAttribute(name));
  const tag = [element.localName, ...attributes.map((name) => `${name}="${element.getAttribute(name)}"`)].join(' ');
  const text = (element.textContent ?? '').replace(/\s+/g, ' ').trim();
  // The cut falls between words, since half of a secret would not be recognised as one.
  const shown = text.length > 60 ? `${text.slice(0, 60).replace(/\S*$/, '')}…` : text;
  return `<${tag}> ${shown}${element.checkVisibility() ? '' : ' (hidden)'}`.trim();
}

/** `innerText`, but empty for what is not rendered, and through open shadow roots. */
export function renderedText(root: Element): string {
  const shown = (element: Element): boolean => {
    const parent = element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
    const boxless = element instanceof HTMLOptionElement || getComputedStyle(element).display === 'contents';
    return boxless && parent ? shown(parent) : element.checkVisibility();
  };
  const composed = (element: Element): boolean => Boolean(element.shadowRoot) || element instanceof HTMLSlotElement;
  const textOf = (element: Element): string => {
    if (!shown(element)) return '';
    if (!composed(element) && ![...element.querySelectorAll('*')].some(composed)) {
      return (element as HTMLElement).innerText ?? element.textContent;
    }
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    const parts = (assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes]).map((node) => {
      if (node instanceof Text)
        return getComputedStyle(element).visibility === 'visible' ? node.data.replace(/\s+/g, ' ') : '';
      if (!(node instanceof Element)) return '';
      return /^(inline|contents)/.test(getComputedStyle(node).display) ? textOf(node) : `\n${textOf(node)}\n`;
    });
    return parts
      .join('')
      .replace(/ *\n\s*/g, '\n')
      .trim();
  };
  return textOf(root);
}

export function attributeOf(element: Element, name: string): string | null {
  return element.getAttribute(name);
}

export function innerHtml(element: Element): string {
  return element.innerHTML;
}

/** Gives null for an element that is no table. A cell that spans columns or rows is repeated in each. */
export function tableCells(table: Element): { header: boolean; rows: string[][] } | null {
  const native = table instanceof HTMLTableElement;
  const rows = (native ? [...table.rows] : [...table.querySelectorAll('[role=row]')]).filter((row) =>
    row.checkVisibility(),
  );
  if (!native && rows.length === 0) return null;
  const cellsOf = (row: Element): HTMLTableCellElement[] =>
    [...(native ? row.children : row.querySelectorAll('[role$=cell],[role$=header]'))].filter((cell) =>
      cell.checkVisibility(),
    ) as HTMLTableCellElement[];
  const grid: string[][] = rows.map(() => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of cellsOf(row)) {
      while (grid[top]![left] !== undefined) left++;
      const text = cell.innerText.replace(/\s+/g, ' ').trim();
      for (const line of grid.slice(top, top + (cell.rowSpan || 1))) {
        for (let across = 0; across < (cell.colSpan || 1); across++) line[left + across] = text;
      }
    }
  });
  const first = rows[0] ? cellsOf(rows[0]) : [];
  const header =
    rows[0]?.parentElement?.localName === 'thead' ||
    (first.length > 0 && first.every((cell) => cell.matches('th,[role=columnheader]')));
  return { header, rows: grid.map((line) => Array.from(line, (text) => text ?? '')) };
}
