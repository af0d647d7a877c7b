// A Firefox that is driven begins the browser's own drag and drop, and then sends no event of it. This carries it out.
import { OWN_WORLD } from './bidi-tab';
import type { Wire } from './bidi-wire';

/** Runs at the start of each document, apart from the page's globals. A drag stays within that document. */
function carryDrags(): void {
  let drag: { source: EventTarget; data: DataTransfer; over?: Element; isTaken?: boolean; last: MouseEvent };
  let isOn = false;
  const send = (to: EventTarget, type: string, relatedTarget?: Element): boolean => {
    const { clientX, clientY, screenX, screenY, altKey, ctrlKey, metaKey, shiftKey } = drag.last;
    const pointer = { clientX, clientY, screenX, screenY, altKey, ctrlKey, metaKey, shiftKey, relatedTarget };
    const manner = { bubbles: true, composed: true, cancelable: !/leave|end/.test(type), view: document.defaultView };
    return to.dispatchEvent(new DragEvent(type, { ...pointer, ...manner, dataTransfer: drag.data }));
  };
  const move = (to: MouseEvent): void => {
    drag.last = to;
    const { clientX: x, clientY: y } = to;
    let over = document.elementFromPoint(x, y) ?? undefined;
    for (let inner; (inner = over?.shadowRoot?.elementFromPoint(x, y)) && inner !== over;) over = inner;
    send(drag.source, 'drag');
    if (over !== drag.over && over) send(over, 'dragenter', drag.over);
    if (over !== drag.over && drag.over) send(drag.over, 'dragleave', over);
    drag.over = over;
    drag.data.dropEffect = (/copy|link/.exec(drag.data.effectAllowed)?.[0] as 'copy' | undefined) ?? 'move';
    drag.isTaken = over && !send(over, 'dragover') && (drag.data.dropEffect as string) !== 'none';
  };
  const end = (drops: boolean): void => {
    isOn = false;
    if (!drops) drag.data.dropEffect = 'none';
    if (drag.over) send(drag.over, drops ? 'drop' : 'dragleave');
    send(drag.source, 'dragend');
  };
  let hidesUntilRelease = false;
  const hear = (event: Event): void => {
    if (!event.isTrusted) return;
    if (event.type === 'pointerdown') hidesUntilRelease = false;
    if (event.type !== 'dragstart' && !hidesUntilRelease) return;
    if (event.type === 'keydown' && !(isOn && (event as KeyboardEvent).key === 'Escape')) return;
    event.stopImmediatePropagation();
    if (event.type === 'dragstart' || event.type === 'click') event.preventDefault();
    if (event.type === 'dragstart' && !hidesUntilRelease) {
      const [source, given] = [event.composedPath()[0]!, (event as DragEvent).dataTransfer!];
      drag = { source, data: new DataTransfer(), last: event as DragEvent };
      for (const type of given.types) if (type.startsWith('text/')) drag.data.setData(type, given.getData(type));
      drag.data.effectAllowed = 'all';
      hidesUntilRelease = isOn = send(source, 'dragstart');
      if (isOn) source.dispatchEvent(new PointerEvent('pointercancel', { bubbles: true, composed: true }));
    } else if (event.type === 'mouseup') {
      if (isOn) end(drag.isTaken === true);
      // The click that follows a release is hidden too.
      setTimeout(() => (hidesUntilRelease = isOn));
    } else if (isOn && event.type === 'keydown') end(false);
    else if (isOn && event.type === 'mousemove') move(event as MouseEvent);
  };
  const types = 'dragstart keydown pointerdown pointermove pointerup mousemove mouseover mouseout mouseup click';
  for (const type of types.split(' ')) addEventListener(type, hear, true);
}

export async function mendDrags(wire: Wire): Promise<void> {
  await wire.ask('script.addPreloadScript', { functionDeclaration: String(carryDrags), sandbox: OWN_WORLD });
}
