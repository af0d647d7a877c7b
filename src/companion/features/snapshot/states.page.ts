import { chainOf } from '../../injected/dom';
import { seenPart } from '../../injected/visibility';
import { leftEdge } from '../capture/capture.page';
import type { Chosen } from './choose.page';
import { textIn } from './names.page';

/** No scrolling reaches what lies before the page's left edge, as a drawer does that is slid away. */
function isOffPage(element: Element): boolean {
  const { right, width } = element.getBoundingClientRect();
  if (right > 0 || width === 0) return false;
  const seen = seenPart(element, { scrolling: true });
  return (
    (typeof seen === 'string' ? right : seen.right) + scrollX <= leftEdge() &&
    !chainOf(element).some((each) => each.scrollLeft > 0)
  );
}

/** A control's state, in the marks that a tree has for it, and the value of a field. */
export function stateOf({ drawn, kind, input, scrolls, sizeless, onHover }: Chosen): {
  marks: string[];
  value?: string;
} {
  const [MOST_OPTIONS, LONGEST_VALUE] = [30, 200];
  const element = input ?? drawn.element;
  const aria = (name: string): string | null => element.getAttribute(`aria-${name}`);
  const isBox = element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type);
  const checked = isBox ? (element.indeterminate ? 'mixed' : String(element.checked)) : aria('checked');
  const marks = Object.entries({
    checked,
    disabled: element.matches(':disabled') || Boolean(element.closest('[aria-disabled=true]')),
    expanded: element.matches('details[open] > summary') || aria('expanded'),
    active: element.matches(':focus') && element !== document.body,
    invalid: aria('invalid'),
    pressed: aria('pressed'),
    selected: element instanceof HTMLOptionElement ? element.selected : aria('selected'),
    scrollable: scrolls,
    'no-size': sizeless,
    'on-hover': onHover,
    'off-page': isOffPage(drawn.element),
  }).flatMap(([name, state]) => (state === 'mixed' ? [`${name}=mixed`] : String(state) === 'true' ? [name] : []));

  // Swatches and shapes differ in nothing but their colour.
  if (kind === 'custom' && drawn.characters === 0 && drawn.children.length === 0) {
    const paint = element instanceof SVGGeometryElement ? drawn.style.fill : drawn.style.backgroundColor;
    const channels = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(paint)?.slice(1);
    if (channels) marks.push(`color=#${channels.map((each) => Number(each).toString(16).padStart(2, '0')).join('')}`);
  }

  let value = aria('valuetext') ?? aria('valuenow') ?? undefined;
  if (element instanceof HTMLSelectElement) {
    value = [...element.selectedOptions].map((option) => option.label).join(', ');
    // The options of a closed list cannot be clicked, so they get no refs. `select` takes these names.
    const names = [...element.options].filter((option) => !option.hidden).map((option) => JSON.stringify(option.label));
    const more = names.length > MOST_OPTIONS ? `, and ${names.length - MOST_OPTIONS} more` : '';
    if (drawn.children.length === 0 && names.length > 0)
      marks.push(`options=${names.slice(0, MOST_OPTIONS).join(', ')}${more}`);
  } else if (element instanceof HTMLInputElement && element.type === 'file') {
    marks.push('file');
    value = [...(element.files ?? [])].map((file) => file.name).join(', ');
  } else if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    if (!/^(checkbox|radio|button|submit|reset|image)$/.test(element.type)) value = element.value;
  } else if (
    drawn.declared &&
    ((element as HTMLElement).isContentEditable || /^(textbox|combobox)$/.test(drawn.role ?? ''))
  ) {
    value = textIn(drawn, LONGEST_VALUE);
  }
  return { marks, value };
}
