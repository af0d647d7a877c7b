import { elementAt, isDisabled, isWithin } from '../../injected/dom';
import { isRendered } from '../../injected/visibility';
import { identityOf, type ControlState } from './control.page';

/** The box that an element stands for: itself, its label's, the one around it, or the only one inside it. */
function boxOf(target: Element): Element | undefined {
  const roles = ['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio'].map((role) => `[role~=${role}]`);
  const boxes = `input[type=checkbox], input[type=radio], [aria-checked], ${roles.join()}`;
  if (target.matches(boxes)) return target;
  const control = target.closest('label')?.control;
  if (control?.matches(boxes)) return control;
  const inside = [...target.querySelectorAll(boxes), ...(target.shadowRoot?.querySelectorAll(boxes) ?? [])];
  return target.closest(boxes) ?? (inside.length === 1 ? inside[0] : undefined);
}

/** Whether a click at the point goes to `surface`, and not to a cover, or to a link or a button inside it. */
function takesClickAt(surface: Element, box: Element, x: number, y: number): boolean {
  const hit = elementAt(x, y);
  if (!hit || !isWithin(hit, surface)) return false;
  const other = hit.closest('a, button, input, select, textarea, summary, iframe, [role=link], [role=button]');
  if (!other || other === box || isWithin(surface, other)) return true;
  // A box of the page's own making often lays a see-through input over itself.
  return other.matches('[type=checkbox], [type=radio]') && isWithin(other, box);
}

export interface BoxState extends ControlState {
  checked: boolean | 'mixed';
  radio: boolean;
  disabled: boolean;
  /** Whether a click on the middle of the target is a click on the box. */
  exposed: boolean;
}

export function readBox(target: Element): BoxState | undefined {
  const box = boxOf(target);
  if (!box) return undefined;
  const native = box instanceof HTMLInputElement && ['checkbox', 'radio'].includes(box.type);
  const mixed = native ? box.indeterminate : box.ariaChecked === 'mixed';
  const { x, y, width, height } = box.getBoundingClientRect();
  return {
    connected: box.isConnected,
    identity: identityOf(box),
    checked: mixed ? 'mixed' : native ? box.checked : box.ariaChecked === 'true',
    radio: box.matches('[type=radio], [role~=radio], [role~=menuitemradio]'),
    disabled: isDisabled(box),
    exposed: box === target && width > 1 && takesClickAt(box, box, x + width / 2, y + height / 2),
  };
}

export interface Aim {
  surface: Element;
  position: { x: number; y: number };
}

/** Finds where a person would click to flip the box: on itself, on a label, or on what is drawn in its place. */
export function aimAtBox(target: Element): Aim | undefined {
  const box = boxOf(target);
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
          .find(({ x, y }) => takesClickAt(surface, box, x, y));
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
  const wrapsOnlyIt = wrapper && wrapper !== document.body && wrapper.offsetHeight < 100 && boxOf(wrapper) === box;
  return wrapsOnlyIt && isRendered(box) ? aimAt(wrapper, box) : undefined;
}

export function clickBoxByScript(target: Element): void {
  (boxOf(target) as HTMLElement).click();
}
