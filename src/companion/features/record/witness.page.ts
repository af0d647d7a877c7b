// Hears a person's input before the page does, and names each element while it is still as the person saw it.
import type { RecordedStep } from '../../../protocol/recorded';
import { controlOf, focusedElement, isDisabled, isWithin } from '../../injected/dom';
import { Kept } from '../../injected/wire';
import { meantBy, positionIn, revealersOf } from './aim.page';
import {
  checkOf,
  chosenIn,
  describeField,
  isBox,
  isEditor,
  notePasswordFields,
  takesText,
  textOf,
} from './fields.page';
import { HoverLabels } from './hover-labels.page';
import { breaksLine, chordOf, modifiersOf, onlyEdits, typesCharacter } from './keys.page';

/** A step whose targets are selectors in one document. */
export interface Deed extends RecordedStep {
  /** The click before it was only the way to it. */
  endsClick?: boolean;
  /** What the pointer had to be on, for the target to show. */
  hovered?: string[];
}

interface Press {
  element: Element;
  event: PointerEvent;
  target: string;
  position?: string;
  hovered: string[];
}

/** A hand that clicks moves less than this. */
const DRAG_PIXELS = 10;
const FOCUSED_PICKER = 'input:focus:is([type^=date], [type=time], [type=month], [type=week], [type=color])';
const BUTTONS = [undefined, 'middle', 'right'];
const POINTER_EVENTS = 'pointerdown pointerup mousedown mouseup click dblclick'.split(' ');
const EVENTS = [...POINTER_EVENTS, ...'pointerover drop keydown beforeinput input paste change'.split(' ')];

export class Witness {
  private readonly deeds: Deed[] = [];
  private readonly waiting: ((deeds: Deed[]) => void)[] = [];
  private readonly labels = new HoverLabels();
  private press?: Press;
  /** The element of the last click, until the browser has done all that the click leads to. */
  private clicked?: Press;
  private isChecking = false;
  private typing?: { field: Element; target: string; text?: string };
  private unsureKey?: Deed;

  /** `document.open()` removes all listeners, so this is called again and again. */
  listen(): void {
    notePasswordFields();
    for (const type of EVENTS) addEventListener(type, this, true);
  }

  /** Answers at once when something happens, so that the answer is out before a navigation or a dialog. */
  next(): Promise<Deed[]> {
    return this.deeds.length > 0
      ? Promise.resolve(this.deeds.splice(0))
      : new Promise((tell) => this.waiting.push(tell));
  }

  /** Gives what has not been told yet. */
  end(): Deed[] {
    if (this.typing && isEditor(this.typing.field)) this.readField(this.typing.field);
    for (const type of EVENTS) removeEventListener(type, this, true);
    for (const tell of this.waiting.splice(0)) tell([]);
    current = undefined;
    return this.deeds.splice(0);
  }

  handleEvent(event: Event): void {
    const hit = event.composedPath()[0];
    if (!(hit instanceof Element)) return;
    // `file-upload` and the live view's pickers send events that are not the browser's own.
    if (event.type === 'change') return hit.matches(FOCUSED_PICKER) ? this.onInput(hit) : this.onFiles(hit);
    if (!event.isTrusted) return;
    if (event.type === 'pointerover') return this.labels.onArrival(hit);
    if (event.type === 'pointerdown') this.onPress(event as PointerEvent, hit);
    if (event.type === 'keydown') this.isChecking = false;
    if (this.isChecking && POINTER_EVENTS.includes(event.type)) {
      // A cancelled `pointerdown` would leave no `mousedown` to cancel, and that is what moves the focus.
      if (event.type !== 'pointerdown') event.preventDefault();
      return event.stopImmediatePropagation();
    }
    if (event.type === 'pointerup' || event.type === 'drop') this.onRelease(event as MouseEvent, hit);
    else if (event.type === 'click' && isBox(hit)) this.onBox(hit);
    else if (event.type === 'dblclick' && !takesText(hit) && !isBox(hit)) this.tell({ command: 'dblclick', args: {} });
    else if (event.type === 'keydown') this.onKey(event as KeyboardEvent);
    else if (event.type === 'beforeinput' || event.type === 'paste') this.beforeEdit(meantBy(hit));
    else if (event.type === 'input') this.onInput(meantBy(hit));
  }

  private tell(deed: Deed): void {
    if (deed.command !== 'fill') this.typing = undefined;
    this.deeds.push(deed);
    this.waiting.shift()?.(this.deeds.splice(0));
  }

  private onPress(event: PointerEvent, hit: Element): void {
    notePasswordFields();
    this.press = this.clicked = undefined;
    this.isChecking = event.altKey && event.button === 0;
    const element = meantBy(hit);
    const hovered = revealersOf(element).map((each) => this.labels.selectorOf(each));
    if (this.isChecking) {
      const checked = isBox(controlOf(element)) ? controlOf(element) : element;
      return this.tell({ ...checkOf(checked, this.labels.selectorOf(checked)), hovered });
    }
    const isOnScrollbar = hit.clientWidth > 0 && (event.offsetX > hit.clientWidth || event.offsetY > hit.clientHeight);
    if (
      event.button > 2 ||
      isDisabled(element) ||
      (isOnScrollbar && hit === element && !hit.matches('a, button, input'))
    )
      return;
    if (element.matches('select, input[type=range]')) return;
    this.press = {
      element,
      event,
      hovered,
      target: this.labels.selectorOf(element),
      position: positionIn(element, event),
    };
    this.labels.onPress(hit);
    // A context menu takes the release.
    if (event.button === 2) this.onRelease(event, hit);
  }

  private onRelease(release: MouseEvent, hit: Element): void {
    const { press } = this;
    this.press = undefined;
    if (!press) return;
    const { element, event, target, position, hovered } = press;
    const [dx, dy] = [Math.round(release.clientX - event.clientX), Math.round(release.clientY - event.clientY)];
    const isOnItself = isWithin(hit, element);
    const slipped = isOnItself && element.matches('a, button, label');
    if (Math.hypot(dx, dy) > DRAG_PIXELS && !takesText(element) && !slipped) {
      if (release.type !== 'drop' && getSelection()?.isCollapsed === false) return;
      const to = isOnItself ? { by: `${dx},${dy}` } : { endTarget: this.labels.selectorOf(meantBy(hit)) };
      return this.tell({ command: 'drag', args: { startTarget: target, ...to }, hovered });
    }
    const modifiers = modifiersOf(event);
    const args = { target, button: BUTTONS[event.button], modifiers: modifiers[0] ? modifiers : undefined, position };
    const onlyFocuses = takesText(element) && !element.matches('[role=combobox], [aria-haspopup], [readonly]');
    this.clicked = press;
    this.tell({ command: 'click', args, hovered, field: onlyFocuses ? describeField(element) : undefined });
  }

  /** The box is in its new state already, whether a click, its label or a key did it. */
  private onBox(box: HTMLInputElement): void {
    const { clicked } = this;
    const target = clicked?.element === box ? clicked.target : this.labels.selectorOf(box);
    this.clicked = undefined;
    const endsClick =
      !!clicked && (clicked.element === box || [...box.labels!].some((label) => isWithin(clicked.element, label)));
    this.tell({ command: box.checked ? 'check' : 'uncheck', args: { target }, endsClick });
  }

  private onFiles(input: Element): void {
    const paths = [...((input as HTMLInputElement).files ?? [])].map(({ name }) => name);
    if (paths.length > 0) this.tell({ command: 'upload', args: { target: this.labels.selectorOf(input), paths } });
  }

  private onKey(event: KeyboardEvent): void {
    const focused = focusedElement();
    this.clicked = undefined;
    if (!typesCharacter(event)) notePasswordFields();
    if (onlyEdits(event, focused)) return void (isEditor(focused) && event.key.length > 1 && this.beforeEdit(focused));
    const deed = { command: 'press', args: { key: chordOf(event) } };
    if (breaksLine(event, focused)) {
      // A chat box sends its text and is empty then. Any other has one more line.
      const hadText = textOf(focused) !== '';
      const isSent = (): boolean => (isEditor(focused) ? hadText && !textOf(focused) : event.defaultPrevented);
      return void setTimeout(() => isSent() && this.tell(deed));
    }
    if (!typesCharacter(event) || focused.matches('button, a, summary')) return this.tell(deed);
    // It is a shortcut, unless it goes into a field that cannot be seen, which may be one for a password.
    this.unsureKey = deed;
    setTimeout(() => this.unsureKey === deed && this.tell(deed));
  }

  private beforeEdit(field: Element): void {
    this.unsureKey = undefined;
    if (!takesText(field)) return this.tell({ command: 'unseen', args: {} });
    if (this.typing?.field !== field)
      this.typing = { field, target: this.labels.selectorOf(field), text: textOf(field) };
    // A rich editor makes the change itself, and no `input` follows.
    if (isEditor(field))
      setTimeout(() => this.typing?.field === field && textOf(field) !== '' && this.readField(field));
  }

  private onInput(field: Element): void {
    if (field instanceof HTMLSelectElement) {
      const values = chosenIn(field);
      return this.tell({ command: 'select', args: { target: this.labels.selectorOf(field), values } });
    }
    if (!takesText(field)) return;
    if (this.typing?.field !== field) this.typing = { field, target: this.labels.selectorOf(field) };
    this.readField(field);
  }

  private readField(field: Element): void {
    const [typing, text] = [this.typing!, textOf(field)];
    if (text === typing.text) return;
    typing.text = text;
    this.tell({ command: 'fill', args: { target: typing.target, text }, field: describeField(field) });
  }
}

let current: Witness | undefined;

/** Gives nothing if the document has its witness already. */
export function witnessPerson(): Kept<Witness> | undefined {
  const isNew = !current;
  (current ??= new Witness()).listen();
  return isNew ? new Kept(current) : undefined;
}
