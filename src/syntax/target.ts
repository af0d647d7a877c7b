import { Failure } from '../system/errors';
import { selectorFault } from './selector';

export function refOf(target: string): string | undefined {
  return /^@?((?:f\d+)?e\d+)$/.exec(target)?.[1];
}

export function isLocatorSyntax(target: string): boolean {
  return /^\s*(?:page\.)?(?:getBy[A-Z]\w*|locator|frameLocator)\(/.test(target);
}

/** Whether the target holds a regular expression with a repetition, which may take very long to match. */
export function hasRepeatingPattern(target: string): boolean {
  const start = target.search(/(?<!xpath)[=(:,]\s*\/[^/]|:text-matches\(/);
  return start >= 0 && /[*+{]/.test(target.slice(start));
}

export type TargetCheck = (target: string) => void;

/** Refuses a malformed selector, and lets refs and locators pass. */
export function checkSelector(target: string): void {
  const fault = refOf(target) || isLocatorSyntax(target) ? undefined : selectorFault(target);
  if (fault)
    throw new Failure(
      'usage',
      `${JSON.stringify(target)} is not a valid target: ${fault}. For visible text, write text=….`,
    );
}

/** A check for the targets that stand in `texts`. A locator takes a JavaScript parser, which is loaded only for one. */
export async function targetCheckFor(texts: string[]): Promise<TargetCheck> {
  if (!texts.some((text) => /(getBy\w+|[lL]ocator)\\?\(/.test(text))) return checkSelector;
  const { checkLocator } = await import('./locator');
  return (target) => (isLocatorSyntax(target) ? checkLocator : checkSelector)(target);
}
