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

/** Gives null for an element that has no value. */
export function fieldValue(target: Element): string | null {
  const element = (target instanceof HTMLLabelElement && target.control) || target;
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => option.value).join('\n');
  if (['input', 'textarea', 'output'].includes(element.localName)) return (element as HTMLInputElement).value;
  return (element as HTMLElement).isContentEditable ? (element as HTMLElement).innerText : null;
}

export interface FieldBefore {
  password: boolean;
  value?: string;
}

/** With a `refusal` if the field can be seen not to take `text`. */
export function fieldFacts(target: Element, text: string): FieldBefore & { refusal?: string } {
  const field = ((target instanceof HTMLLabelElement && target.control) || target) as HTMLInputElement;
  const facts = {
    password: field.type === 'password' || /\b(current|new)-password\b/.test(field.autocomplete ?? ''),
    value: field.value,
  };
  const limited = field.maxLength >= 0 && /^(text|textarea|search|url|tel|email|password)$/.test(field.type);
  if (limited && text.replaceAll('\r\n', '\n').length > field.maxLength)
    return { ...facts, refusal: `its maxlength is ${field.maxLength}, and the text is longer` };
  const form = {
    date: '2024-02-29',
    time: '13:45',
    'datetime-local': '2024-02-29T13:45',
    month: '2024-02',
    week: '2024-W09',
  }[field.type];
  const trial = form && Object.assign(document.createElement('input'), { type: field.type, value: text.trim() });
  return trial && trial.value === '' && text !== ''
    ? { ...facts, refusal: `it takes a ${field.type} such as ${form}` }
    : facts;
}

/** What is no field at all counts as ready: Playwright has the words for that. */
export function takeFocus(target: Element): 'ready' | 'waiting' | 'unfocused' {
  const field = ((target instanceof HTMLLabelElement && target.control) || target) as HTMLInputElement;
  if (!field.isContentEditable && !field.matches('input, textarea')) return 'ready';
  if (field.readOnly || field.matches(':disabled') || !field.checkVisibility({ visibilityProperty: true }))
    return 'waiting';
  let host: HTMLElement = field;
  while (field.isContentEditable && host.parentElement?.isContentEditable) host = host.parentElement;
  host.focus();
  return host.contains((host.getRootNode() as Document).activeElement) ? 'ready' : 'unfocused';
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

export function takesFiles(target: Element): boolean {
  const element = (target instanceof HTMLLabelElement && target.control) || target;
  return element instanceof HTMLInputElement && element.type === 'file';
}

/** Gives the script's value, with what would not survive the way out of the page turned into plain data. */
export async function runScript(
  element: Element | null,
  program: { source: string; isCalled: boolean },
): Promise<unknown> {
  const plain = (value: unknown, above: unknown[]): unknown => {
    if (typeof value === 'function') return String(value);
    if (typeof value !== 'object' || value === null) return value;
    if (above.includes(value)) return '[circular]';
    const below = (item: unknown): unknown => plain(item, [...above, value]);
    if (value instanceof Node) return (value as Element).outerHTML ?? value.textContent;
    const entries =
      value instanceof Map ? [...value] : Object.getPrototypeOf(value) === Object.prototype && Object.entries(value);
    if (entries) return Object.fromEntries(entries.map(([key, item]) => [key, below(item)]));
    return [Array, Set, NodeList, HTMLCollection, DOMTokenList].some((kind) => value instanceof kind)
      ? [...(value as unknown[])].map(below)
      : value;
  };
  try {
    const value: unknown = globalThis.eval(program.source);
    return plain(await (program.isCalled ? (value as (given?: Element) => unknown)(element ?? undefined) : value), []);
  } catch (thrown) {
    throw typeof thrown === 'object' && !(thrown instanceof Error) ? JSON.stringify(thrown) : thrown;
  }
}
