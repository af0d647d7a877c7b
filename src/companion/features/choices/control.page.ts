import { parentOf } from '../../injected/dom';

/** What an action needs to know of a control to judge it afterwards. */
export interface ControlState {
  connected: boolean;
  /** Marks, any of which tells a control that was drawn anew from a neighbour that has moved into its place. */
  identity: string[];
}

export function identityOf(control: Element): string[] {
  const name = control.getAttribute('name');
  let around = control;
  while (!around.textContent?.trim() && parentOf(around)) around = parentOf(around)!;
  const words = [name, control.getAttribute('value'), control.ariaLabel, around.textContent?.slice(0, 200)];
  const isList = control.matches('select, [role~=combobox], [role~=listbox], [aria-haspopup]');
  const isAlone = (attribute: string): boolean => {
    const selector = `[${attribute}="${CSS.escape(control.getAttribute(attribute) ?? '')}"]`;
    return (control.getRootNode() as ParentNode).querySelectorAll(selector).length === 1;
  };
  // An id may be made anew with each drawing, and an error may be put among the words.
  const names = ['name', 'aria-label'].filter((each) => (isList || each === 'name') && isAlone(each));
  const marks = ['id', ...names].filter((each) => control.getAttribute(each));
  return [...marks.map((each) => `${each}=${control.getAttribute(each)}`), JSON.stringify(words)];
}
