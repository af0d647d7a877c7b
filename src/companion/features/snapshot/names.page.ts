import type { Chosen } from './choose.page';
import type { Drawn } from './drawn-tree.page';

/** The text that is drawn in an element, read only as far as `most` characters. */
export function textIn(top: Drawn, most: number, skips?: (part: Drawn) => boolean): string {
  let text = '';
  const add = (drawn: Drawn): void => {
    if (skips?.(drawn)) return;
    const { content, style, element } = drawn;
    const gap = style.display === 'inline' && element.localName !== 'br' ? '' : ' ';
    text += gap;
    for (const part of content) {
      if (text.length > most * 2 && (text = text.replace(/\s+/g, ' ')).length > most + 2) return;
      if (typeof part === 'string') text += part;
      else add(part);
    }
    text += gap;
  };
  add(top);
  return text.replace(/\s+/g, ' ').trim();
}

export function shortened(text: string, most: number): string {
  // The glyphs of an icon font are private characters, which say nothing.
  const words = text.replace(/[\p{Co}\u200b\s]+/gu, ' ').trim();
  return words.length > most ? `${words.slice(0, most).trimEnd().toWellFormed()}…` : words;
}

/** What the markup lets on about something with no text: the name of its icon or picture, its id or its class. */
function hintFor(element: Element, withChildren: boolean): string {
  const NOISE =
    /^(fa[srlbd]?|bi|mdi|glyphicon|octicon|lucide|material|symbols|outlined|icons?|ico|svg|img|btn|button|ui|js|el|ant|anticon|mui|root|solid|regular|light|fw|xs|sm|md|lg|xl|\dx)$/;
  const STYLING =
    /^(css|sc|jsx|svelte|ng|tw|[mp][trblxy]?|[wh]|text|bg|flex|items|justify|rounded|border|cursor)(-|$)|[:[]/;
  const words = (text: string | null | undefined): string =>
    (text ?? '')
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .split(/[^\p{L}\d]+/u)
      .filter((word) => word && !NOISE.test(word) && !/\d[a-z]+\d|^[a-z]\d\w{3,}/.test(word))
      .join(' ');
  const parts = [element, ...[...(element.shadowRoot ?? element).querySelectorAll('*')].slice(0, withChildren ? 8 : 0)];
  const classes = (each: Element): string[] => [...each.classList].filter((name) => !STYLING.test(name));
  const file = (url: string | null | undefined): string | undefined =>
    url?.startsWith('data:') ? undefined : /([^/#]+?)(\.\w+)?(\?.*)?\/?$/.exec(url?.slice(-200) ?? '')?.[1];
  const sources: ((each: Element) => string | null | undefined)[] = [
    (each) => each.getAttribute('data-icon') ?? each.getAttribute('icon') ?? each.getAttribute('data-action'),
    (each) =>
      classes(each)
        .filter((name) => /icon|^(fa|bi|mdi|lucide)-/i.test(name) && !name.startsWith('MuiSvg'))
        .join(' '),
    (each) => (each.localName === 'use' ? file(each.getAttribute('href') ?? each.getAttribute('xlink:href')) : ''),
    (each) => (each === element && !/^[:_«]|\d{3}/.test(each.id) ? each.id : ''),
    (each) => each.getAttribute('name') ?? each.getAttribute('data-testid'),
    (each) => file(each.getAttribute('src')),
    (each) => classes(each).slice(0, 2).join(' '),
    (each) => file(each.getAttribute('href')),
  ];
  for (const source of sources) {
    const hint = parts.map((each) => words(source(each))).find(Boolean);
    if (hint) return [...new Set(hint.split(' '))].join(' ');
  }
  return '';
}

/** `accessible` is the name that a screen reader would say. Where there is none, what a person would go by is taken. */
export function nameFor(chosen: Chosen, accessible: string): { name: string; guessed: boolean } {
  const { drawn, kind, input } = chosen;
  const { element } = drawn;
  const most = kind === 'declared' ? 150 : kind === 'pane' ? 40 : 80;
  const isField = element.matches('input, select, textarea') || (element as HTMLElement).isContentEditable;
  const attribute = (each: Element, names: string): string | null | undefined =>
    names
      .split(' ')
      .map((name) => each.getAttribute(name))
      .find(Boolean);
  const titled = (each: Element): string | null | undefined =>
    each.localName === 'title'
      ? each.textContent
      : attribute(each, 'aria-label title alt data-tooltip data-tooltip-content data-title data-original-title');

  /** The text beside a field that no label is tied to: before it, or after a box. */
  function textBeside(): string {
    const after = (input ?? element).matches('[type=checkbox], [type=radio]');
    for (let [from, level] = [drawn, 0]; from.parent && level < 3; from = from.parent, level++) {
      const { content } = from.parent;
      const start = from.place;
      for (const step of after ? [1, -1] : [-1]) {
        for (let at = start + step; content[at] !== undefined && Math.abs(at - start) < 5; at += step) {
          const part = content[at]!;
          if (typeof part !== 'string' && (part.declaredCount > 0 || part.element.matches('h1, h2'))) break;
          const found = typeof part === 'string' ? part.trim() : textIn(part, most);
          if (found) return found.length <= 60 ? found : '';
        }
      }
      if (from.parent.declaredCount > 1) break;
    }
    return '';
  }

  const given = (): string => accessible;
  const ownText = (): string => (isField || kind === 'pane' ? '' : textIn(drawn, most));
  const candidates: (() => string | null | undefined)[] = [
    given,
    () => (isField ? attribute(element, 'placeholder aria-placeholder data-placeholder') : ''),
    ownText,
    () => titled(element),
    () => (isField || kind === 'pane' ? '' : [...element.querySelectorAll('*')].slice(0, 20).map(titled).find(Boolean)),
    () => (input || element.matches('input, select, textarea') ? textBeside() : ''),
    () => (kind === 'pane' ? element.querySelector('h1, h2, h3, h4, caption')?.textContent : ''),
    () => (kind === 'pane' || isField ? hintFor(element, false) : hintFor(input ?? element, true)),
    () => textIn(drawn, most),
    () => (element instanceof SVGElement || element.matches('canvas, video, audio') ? element.localName : ''),
  ];
  for (const candidate of candidates) {
    const name = shortened(candidate() ?? '', most);
    // What has no role is found by its text.
    if (name) return { name, guessed: candidate !== given && (candidate !== ownText || drawn.declared) };
  }
  return { name: '', guessed: false };
}
