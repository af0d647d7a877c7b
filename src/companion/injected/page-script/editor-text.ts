// Many code editors hang their own object on their element, where only the page's world can see it.

const METHODS = ['getValue', 'setValue', 'getSelection'];
const [MOST_ANCESTORS, MOST_HOPS] = [3, 2];

/** Getters are left alone, since they run the page's code. */
const objectsOn = (holder: object): object[] =>
  Object.values(Object.getOwnPropertyDescriptors(holder)).flatMap(({ value }: { value?: unknown }) =>
    typeof value === 'object' && value !== null && !(value instanceof Node) && value !== window ? [value] : [],
  );

/** The whole text of the editor whose input is the first in `path`, or null if there is no such object. */
export function editorText(path: EventTarget[]): string | null {
  try {
    let objects: object[] = path.slice(0, MOST_ANCESTORS + 1).filter((each) => each instanceof Element);
    for (let hop = 0; hop < MOST_HOPS; hop++) {
      objects = objects.flatMap(objectsOn);
      const editor = objects.find((each) => METHODS.every((name) => typeof Reflect.get(each, name) === 'function'));
      const text = (editor as { getValue(): unknown } | undefined)?.getValue();
      if (typeof text === 'string') return text;
    }
  } catch {
    // The editor is then read by a copy.
  }
  return null;
}
