import { controlOf, isDisabled } from '../../injected/dom';
import { inertBecause } from '../../injected/modals';

export interface FileInputState {
  disabled: boolean;
  inert?: string;
  holdsFiles: boolean;
  multiple: boolean;
}

export function readFileInput(target: Element): FileInputState | undefined {
  const input = controlOf(target);
  if (!(input instanceof HTMLInputElement) || input.type !== 'file') return undefined;
  const reasons = [input, ...(input.labels ?? [])].map(inertBecause);
  return {
    disabled: isDisabled(input),
    inert: reasons.every(Boolean) ? reasons[0] : undefined,
    holdsFiles: input.value !== '',
    multiple: input.multiple || input.webkitdirectory,
  };
}

/** The browser fires no `change` for the paths that an input holds already, even if the files have changed. */
export function forgetFiles(target: Element): void {
  (controlOf(target) as HTMLInputElement).value = '';
}

export function downloadUrl(url: string): void {
  Object.assign(document.createElement('a'), { href: url, download: '' }).click();
}
