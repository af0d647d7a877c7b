import type { Content, ContentElement } from '../../protocol/page-content';

/** The elements that pass `test`, in the order of the page. Those inside of one are not looked at. */
export function outermost(node: Content, test: (element: ContentElement) => unknown): ContentElement[] {
  if (typeof node === 'string') return [];
  return test(node) ? [node] : node.children.flatMap((child) => outermost(child, test));
}

export function without(node: ContentElement, unwanted: Set<Content>): ContentElement {
  const kept = node.children.filter((child) => !unwanted.has(child));
  return { ...node, children: kept.map((child) => (typeof child === 'string' ? child : without(child, unwanted))) };
}

export function plainText(node: Content): string {
  if (typeof node === 'string') return node;
  const text = node.children.map(plainText).join('');
  return /^(inline|link|strong|emphasis|delete|code)$/.test(node.kind) ? text : ` ${text} `;
}

export const oneLine = (node: Content): string => plainText(node).replace(/\s+/g, ' ').trim();

export const isHeading = (node: ContentElement): boolean => node.kind === 'heading' && oneLine(node) !== '';
