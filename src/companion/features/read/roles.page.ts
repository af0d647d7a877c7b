import type { Content, ContentElement, Landmark } from '../../../protocol/page-content';
import { isRendered } from '../../injected/visibility';

export function headingLevel(element: Element): number | undefined {
  const role = element.getAttribute('role');
  const ofTag = /^h([1-6])$/.exec(element.localName)?.[1];
  if (role ? role !== 'heading' : !ofTag) return undefined;
  return Number(element.getAttribute('aria-level')) || Number(ofTag ?? 2);
}

export function landmarkOf(element: Element): Landmark | undefined {
  const name = element.getAttribute('role') ?? element.localName;
  if (name === 'main' || name === 'article' || name === 'alert') return name;
  if (name === 'dialog' || name === 'alertdialog') return 'dialog';
  if (name === 'nav' || name === 'navigation') return 'navigation';
  if (name === 'banner') return 'header';
  if (name === 'contentinfo') return 'footer';
  if (name === 'complementary') return 'sidebar';
  if (name !== 'header' && name !== 'footer' && name !== 'aside') return undefined;
  // Within a section, these belong to the section and not to the page.
  if (element.parentElement?.closest('article, section, main, [role=main], dialog, blockquote, figure')) return;
  return name === 'aside' ? 'sidebar' : name;
}

/** For what has no text to walk through: fields, images and embedded objects. */
export function leafOf(element: Element): Content[] | undefined {
  const label = element.getAttribute('aria-label') ?? element.getAttribute('title') ?? '';
  const control = (...words: string[]): Content[] => [
    { kind: 'control', children: [words.filter(Boolean).join(': ')] },
  ];
  const isLarge = (): boolean => element.clientWidth > 48 && element.clientHeight > 48;
  if (element instanceof HTMLImageElement) {
    const url = [element.src, element.currentSrc].find((each) => /^(https?|file):/.test(each)) ?? '';
    if (!element.alt && (element.hasAttribute('alt') || !isLarge())) return [];
    return [{ kind: 'image', url, children: [element.alt] }];
  }
  if (element instanceof HTMLSelectElement)
    return control(label, [...element.selectedOptions].map((option) => option.label).join(', ') || ' ');
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    const { type, value } = element;
    if (type === 'checkbox' || type === 'radio') return control((element as HTMLInputElement).checked ? 'x' : ' ');
    if (/^(submit|button|reset|image)$/.test(type))
      return control(value || label || (element.getAttribute('alt') ?? type));
    const isMasked =
      type === 'password' ||
      /disc|circle|square/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security'));
    const name = label || element.placeholder;
    if (!isMasked && value.includes('\n')) return [...control(name || 'text'), { kind: 'listing', children: [value] }];
    return control(name, isMasked && value ? '••••' : value || (name ? '' : '…'));
  }
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement)
    return control(label || element.localName, `${element.value} of ${element.max}`);
  if (element.matches('canvas, video, audio, embed, object'))
    return isLarge() || label || element.localName === 'audio' ? control(element.localName, label) : [];
  if (element.localName !== 'svg' || element.querySelector('text, foreignObject')) return undefined;
  const title = label || element.querySelector(':scope > title')?.textContent;
  return title && isLarge() ? [{ kind: 'image', url: '', children: [title] }] : [];
}

/** What an element means, by its role or tag. One that means nothing counts by how it is laid out. */
export function meaningOf(element: Element, style: CSSStyleDeclaration): Omit<ContentElement, 'children'> {
  const role = element.getAttribute('role');
  const name = role && role !== 'region' && role !== 'group' ? role : element.localName;
  const is = (names: string): boolean => ` ${names} `.includes(` ${name} `);
  const number = (...attributes: string[]): number | undefined =>
    attributes.map((each) => parseInt(element.getAttribute(each) ?? '')).find((value) => !isNaN(value));
  if (element instanceof HTMLAnchorElement && element.href && !element.href.startsWith('javascript:'))
    return { kind: 'link', url: element.href.startsWith('data:') ? undefined : element.href };
  if (is('button')) return { kind: 'control' };
  if (is('ol')) {
    const isReversed = element.hasAttribute('reversed');
    const items = isReversed ? [...element.querySelectorAll(':scope > li')].filter(isRendered).length : 1;
    return { kind: 'list', start: number('start') ?? items, isReversed };
  }
  if (is('ul menu list')) return { kind: 'list' };
  if (is('li listitem')) return { kind: 'item', number: number('value') };
  if (is('dl')) return { kind: 'terms' };
  if (is('dt')) return { kind: 'term' };
  if (is('dd')) return { kind: 'value' };
  if (is('blockquote')) return { kind: 'quote' };
  if (is('hr')) return { kind: 'rule' };
  if (is('table grid treegrid')) return { kind: 'table' };
  if (is('tr row')) return { kind: 'row' };
  if (is('td th cell gridcell columnheader rowheader')) {
    const isHeader = is('th columnheader') || Boolean(element.parentElement?.parentElement?.matches('thead'));
    const [columns, rows] = [number('colspan', 'aria-colspan'), number('rowspan', 'aria-rowspan')];
    return { kind: 'cell', isHeader, columns, rows };
  }
  const isInline = /^(inline|contents|ruby|math)/.test(style.display) || element instanceof SVGTSpanElement;
  if (is('code kbd samp tt')) return { kind: 'code' };
  if (is('b strong')) return { kind: 'strong' };
  if (is('i em')) return { kind: 'emphasis' };
  if (is('s del strike') || style.textDecorationLine.includes('line-through')) return { kind: 'delete' };
  if (isInline) return { kind: 'inline' };
  const isAcross = style.display === 'table-row' || (style.display === 'flex' && style.flexDirection.startsWith('row'));
  return { kind: isAcross && element.getBoundingClientRect().height < 80 ? 'line' : 'block' };
}
