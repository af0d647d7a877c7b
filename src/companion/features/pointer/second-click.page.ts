import { listeningAt } from '../../injected/page-script/ask';

/** Follows a double click. The function that it gives says whether the page's answer to the first click spoilt it. */
export function watchSecondClick(element: Element, signal: AbortSignal): () => boolean {
  let listener: EventTarget | undefined;
  let [pressed, strayed, heard] = [false, false, false];
  const onPress = (event: PointerEvent): void => {
    const { isTrusted, clientX: x, clientY: y } = event;
    const path = event.composedPath();
    if (!isTrusted) return;
    if (!pressed && path.includes(element)) {
      pressed = true;
      listener = path[listeningAt(path[0] as Element)?.doubleClickAt ?? -1];
    }
    const { left, top, right, bottom, width } = element.getBoundingClientRect();
    strayed = pressed && !path.includes(element) && width > 0 && (x < left || x > right || y < top || y > bottom);
  };
  const onDoubleClick = (event: Event): void => {
    heard ||= event.composedPath().includes(listener!) || (listener as Node | undefined)?.isConnected === false;
  };
  addEventListener('pointerdown', onPress, { capture: true, signal });
  addEventListener('dblclick', onDoubleClick, { capture: true, signal });
  return () => strayed || (listener !== undefined && !heard);
}
