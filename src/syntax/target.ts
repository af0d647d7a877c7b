import { Failure } from '../system/errors';
import { chainParts, selectorFault } from './selector';

export function refOf(target: string): string | undefined {
  return /^@?((?:f\d+)?e\d+)$/.exec(target)?.[1];
}

/** For a ref, or a chain that starts with one, as `e7 >> li` does: the ref, and the selector after it. */
export function leadingRef(target: string): { ref: string; rest?: string } | undefined {
  const [, ref, rest] = /^\s*@?((?:f\d+)?e\d+)\s*(?:>>(.*))?$/s.exec(target) ?? [];
  return ref === undefined ? undefined : { ref, rest: rest?.trim() };
}

function chainFault(target: string): string | undefined {
  const { ref, rest } = leadingRef(target) ?? { rest: target };
  if (rest === undefined) return undefined;
  const late = chainParts(rest)
    .slice(ref ? 0 : 1)
    .find(refOf);
  return late ? `the ref ${late} can stand only at the start of a chain` : selectorFault(rest);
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
  const fault = isLocatorSyntax(target) ? undefined : chainFault(target);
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
