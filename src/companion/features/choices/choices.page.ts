// These functions are sent to the page as text, so each must stand alone, but for the helpers that it is given.
import type { inertBecause, TreeHelpers } from '../../injected/inert';

export interface Helpers extends TreeHelpers {
  inertBecause: typeof inertBecause;
  boxOf: typeof boxOf;
  identityOf: typeof identityOf;
  takesClickAt: typeof takesClickAt;
}

/** What an action needs to know of a control to judge it afterwards. */
export interface ControlState {
  connected: boolean;
  identity: string;
}

/** Tells a control that was drawn anew from a neighbour that has moved into its place. */
export function identityOf(control: Element): string {
  const name = control.getAttribute('name');
  if (control.id) return `#${control.id}`;
  if (name && control.localName === 'select') return name;
  let around = control;
  while (!around.textContent?.trim() && around.parentElement) around = around.parentElement;
  return JSON.stringify([name, control.getAttribute('value'), control.ariaLabel, around.textContent?.slice(0, 200)]);
}

export interface Option {
  value: string;
  label: string;
}

export interface ListState extends ControlState {
  multiple: boolean;
  inert?: string;
  chosen: Option[];
  /** For each option that was asked for, those that it may mean. */
  candidates: Option[][];
}

export function readList(
  target: Element,
  { values = [], index }: { values?: string[]; index?: number },
  helpers: Helpers,
): ListState | undefined {
  const list = target.closest('select') ?? target.closest('label')?.control;
  if (!(list instanceof HTMLSelectElement)) return undefined;
  const options = [...list.options];
  const plain = ({ value, label }: Option): Option => ({ value, label });
  const tidy = (text: string): string =>
    text
      .replace(/[\u200b\u00ad]/g, '')
      .replace(/\s+/g, ' ')
      .trim();
  const meantBy = (text: string): Option[] => {
    const byValue = options.filter(({ value }) => value === text);
    const matches = byValue.length > 0 ? byValue : options.filter(({ label }) => tidy(label) === tidy(text));
    const enabled = matches.filter((option) => !option.matches(':disabled'));
    return (enabled.length > 0 ? enabled : matches.slice(0, 1)).filter(
      (option, at, all) => all.findIndex(({ value }) => value === option.value) === at,
    );
  };
  const candidates = index === undefined ? values.map(meantBy) : [options.slice(index, index + 1)];
  return {
    connected: list.isConnected,
    identity: helpers.identityOf(list),
    multiple: list.multiple,
    inert: candidates.length > 0 ? helpers.inertBecause(list, undefined, helpers) : undefined,
    chosen: [...list.selectedOptions].map(plain),
    candidates: candidates.map((each) => each.map(plain)),
  };
}

/** The box that an element stands for: itself, its label's, the one around it, or the only one inside it. */
export function boxOf(target: Element): Element | undefined {
  const roles = ['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio'].map((role) => `[role~=${role}]`);
  const boxes = `input[type=checkbox], input[type=radio], [aria-checked], ${roles.join()}`;
  if (target.matches(boxes)) return target;
  const control = target.closest('label')?.control;
  if (control?.matches(boxes)) return control;
  const inside = [...target.querySelectorAll(boxes), ...(target.shadowRoot?.querySelectorAll(boxes) ?? [])];
  return target.closest(boxes) ?? (inside.length === 1 ? inside[0] : undefined);
}

/** Whether a click at the point goes to `surface`, and not to a cover, or to a link or a button inside it. */
export function takesClickAt(surface: Element, box: Element, x: number, y: number, tree: TreeHelpers): boolean {
  const hit = tree.elementAt(x, y);
  if (!hit || !tree.isWithin(hit, surface)) return false;
  const other = hit.closest('a, button, input, select, textarea, summary, iframe, [role=link], [role=button]');
  if (!other || other === box || tree.isWithin(surface, other)) return true;
  // A box of the page's own making often lays a see-through input over itself.
  return other.matches('[type=checkbox], [type=radio]') && tree.isWithin(other, box);
}

export interface BoxState extends ControlState {
  checked: boolean | 'mixed';
  radio: boolean;
  disabled: boolean;
  /** Whether a click on the middle of the target is a click on the box. */
  exposed: boolean;
}

export function readBox(target: Element, _: unknown, helpers: Helpers): BoxState | undefined {
  const box = helpers.boxOf(target);
  if (!box) return undefined;
  const native = box instanceof HTMLInputElement && ['checkbox', 'radio'].includes(box.type);
  const mixed = native ? box.indeterminate : box.ariaChecked === 'mixed';
  const { x, y, width, height } = box.getBoundingClientRect();
  return {
    connected: box.isConnected,
    identity: helpers.identityOf(box),
    checked: mixed ? 'mixed' : native ? box.checked : box.ariaChecked === 'true',
    radio: box.matches('[type=radio], [role~=radio], [role~=menuitemradio]'),
    disabled: box.matches(':disabled') || box.closest('[aria-disabled]')?.ariaDisabled === 'true',
    exposed: box === target && width > 1 && helpers.takesClickAt(box, box, x + width / 2, y + height / 2, helpers),
  };
}

export interface Aim {
  surface: Element;
  position: { x: number; y: number };
}

/** Finds where a person would click to flip the box: on itself, on a label, or on what is drawn in its place. */
export function aimAtBox(target: Element, _: unknown, helpers: Helpers): Aim | undefined {
  const box = helpers.boxOf(target);
  if (!box) return undefined;
  const labels = [...((box as HTMLInputElement).labels ?? [])];
  const aimAt = (surface: Element, area = surface): Aim | undefined => {
    for (const scrolls of [false, true]) {
      if (scrolls) area.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
      const origin = surface.getBoundingClientRect();
      if (origin.width <= 1 || origin.height <= 1) return undefined;
      for (const { left, top, width, height } of area.getClientRects()) {
        const across = [width / 2, Math.min(6, width / 2), ...[1, 2, 3, 4, 6, 7, 8, 9].map((n) => (width * n) / 10)];
        const down = [height / 2, Math.min(8, height / 2), height - Math.min(8, height / 2)];
        const point = down
          .flatMap((dy) => across.map((dx) => ({ x: left + dx, y: top + dy })))
          .find(({ x, y }) => helpers.takesClickAt(surface, box, x, y, helpers));
        if (!point) continue;
        const position = { x: point.x - origin.x - surface.clientLeft, y: point.y - origin.y - surface.clientTop };
        return { surface, position };
      }
    }
    return undefined;
  };
  for (const surface of [box, ...labels]) {
    const aim = aimAt(surface);
    if (aim) return aim;
  }
  // A wrapper of this box alone may draw it. One that holds more could hold an overlay too.
  const wrapper = box.parentElement;
  const wrapsOnlyIt =
    wrapper && wrapper !== document.body && wrapper.offsetHeight < 100 && helpers.boxOf(wrapper) === box;
  return wrapsOnlyIt && box.checkVisibility() ? aimAt(wrapper, box) : undefined;
}

export function clickBoxByScript(target: Element, _: unknown, helpers: Helpers): void {
  (helpers.boxOf(target) as HTMLElement).click();
}
