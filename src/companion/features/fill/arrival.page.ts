import { wordsOf } from './tags.page';

let listening: AbortController | undefined;

/**
 * Answers as soon as the page has been given all of `text`. It is asked before the typing, so that the answer is out
 * before a page that submits by itself has gone.
 */
export function untilTextArrives(text: string): Promise<boolean> {
  listening?.abort();
  const { signal } = (listening = new AbortController());
  let entered = '';
  return new Promise((resolve) => {
    signal.addEventListener('abort', () => resolve(false));
    const hear = (event: Event): void => {
      entered += (event as InputEvent).data ?? '';
      const { value } = event.composedPath()[0] as HTMLInputElement;
      if (value !== text && wordsOf(entered).join('') !== wordsOf(text).join('')) return;
      resolve(true);
      stopListeningForText();
    };
    addEventListener('input', hear, { capture: true, signal });
  });
}

export function stopListeningForText(): void {
  listening?.abort();
}

let touched = false;
const noteInput = ({ isTrusted }: Event): void => void (touched ||= isTrusted);

export function watchForPerson(): void {
  touched = false;
  for (const type of ['keydown', 'pointerdown']) addEventListener(type, noteInput, true);
}

/** Whether a key or the pointer has been used since `watchForPerson`, as in a headed window or the live view. */
export const wasTouched = (): boolean => touched;
