// These functions are sent to the page as text, so each must stand alone, but for the helpers that it is given.
import type { Helpers } from '../choices/choices.page';

export interface FileInputState {
  disabled: boolean;
  inert?: string;
  holdsFiles: boolean;
  multiple: boolean;
}

export function readFileInput(target: Element, _: unknown, helpers: Helpers): FileInputState | undefined {
  const input = (target instanceof HTMLLabelElement && target.control) || target;
  if (!(input instanceof HTMLInputElement) || input.type !== 'file') return undefined;
  const reasons = [input, ...(input.labels ?? [])].map((each) => helpers.inertBecause(each, undefined, helpers));
  return {
    disabled: input.matches(':disabled') || input.closest('[aria-disabled]')?.ariaDisabled === 'true',
    inert: reasons.every(Boolean) ? reasons[0] : undefined,
    holdsFiles: input.value !== '',
    multiple: input.multiple || input.webkitdirectory,
  };
}

/** The browser fires no `change` for the paths that an input holds already, even if the files have changed. */
export function forgetFiles(target: Element): void {
  (((target instanceof HTMLLabelElement && target.control) || target) as HTMLInputElement).value = '';
}

export function downloadUrl(url: string): void {
  Object.assign(document.createElement('a'), { href: url, download: '' }).click();
}
