import { chainOf } from '../injected/dom';
import { takesRoom } from '../injected/visibility';
import { engine, matchesOfSelector } from '../playwright/engine.page';

/** Frameworks number these anew on each load. */
const GENERATED = /\d{2}|[:«_]r_?\w+[:»_]|[\da-f]{8}/i;

const findsOnly = (selector: string, element: Element): boolean => {
  const matches = matchesOfSelector(selector);
  return matches.length === 1 && matches[0] === element;
};

/** A target is looked for only in visible frames, so a hidden twin of this one must not count, whenever it comes. */
export function frameSelector(holder: Element): string {
  if (!takesRoom(holder)) return engine.generateSelectorSimple(holder);
  const named = ['data-testid', 'title', 'name', 'id'].flatMap((name) => {
    const value = holder.getAttribute(name);
    return value && !GENERATED.test(value)
      ? `${holder.localName}[${name}=${JSON.stringify(value)}] >> visible=true`
      : [];
  });
  const own = named.find((selector) => findsOnly(selector, holder));
  if (own) return own;
  const shown = `${engine.generateSelectorSimple(holder).replace(/ >> nth=\d+$/, '')} >> visible=true`;
  return findsOnly(shown, holder) ? shown : `${shown} >> nth=${matchesOfSelector(shown).indexOf(holder)}`;
}

/** A selector that holds none of the element's own words, so that a check of them has something to find out. */
export function mutedSelector(element: Element, checked: string): string {
  // Outside Playwright's world there is no engine.
  const generated = engine?.generateSelectorSimple(element, { noText: true });
  if (!generated || !findsOnly(generated, element)) return placeOf(element);
  const quoted = generated.replace(/\[data-test[^\]]*\]/g, '').match(/(?<==")(?:[^"\\]|\\.)+/g) ?? [];
  return quoted.some((words) => checked.toLowerCase().includes(words.toLowerCase())) ? placeOf(element) : generated;
}

/** The way down to the element from the nearest ancestor that has a name. */
function placeOf(element: Element): string {
  const steps: string[] = [];
  for (let each: Element | undefined = element; each; each = each.parentElement ?? chainOf(each)[1]) {
    const { id, localName } = each;
    if (id && !GENERATED.test(id)) return [`#${CSS.escape(id)}`, ...steps].join(' > ');
    const twins = [...each.parentNode!.children].filter((sibling) => sibling.localName === localName);
    steps.unshift(CSS.escape(localName) + (twins.length > 1 ? `:nth-of-type(${twins.indexOf(each) + 1})` : ''));
  }
  return steps.join(' > ');
}
