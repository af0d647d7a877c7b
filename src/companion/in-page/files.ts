// These functions are sent to the page as text, so each must stand alone.

export function takesFiles(target: Element): boolean {
  const element = (target instanceof HTMLLabelElement && target.control) || target;
  return element instanceof HTMLInputElement && element.type === 'file';
}
