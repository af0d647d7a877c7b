import { parentOf } from '../../injected/dom';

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
  while (!around.textContent?.trim() && parentOf(around)) around = parentOf(around)!;
  return JSON.stringify([name, control.getAttribute('value'), control.ariaLabel, around.textContent?.slice(0, 200)]);
}
