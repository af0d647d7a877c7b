const SIGNS = /^[=<>≤≥≠≈→+−×±]$/;

/** MathML on one line, as it is typed: `(a + 1)/2`, `x^2`, `√(x + 1)`. Its bare text would make 12 of a half. */
export function formulaOf(element: Element): string {
  const { localName, children } = element;
  if (localName.startsWith('annotation') || localName === 'mphantom') return '';
  // The invisible operators, such as that of a product, are left out.
  if (children.length === 0) return element.textContent.replace(/[\u2061-\u2064]/g, '').trim();
  const parts = [...children].map(formulaOf);
  const grouped = (text = ''): string => (/^([\d.,]+|\p{L}+|.|\([^()]*\))$/u.test(text) ? text : `(${text})`);
  const [first, second, third] = parts.slice(0, 3).map(grouped);
  const inRow = (): string =>
    [...children]
      .map((child, at) => {
        const isApart = SIGNS.test(parts[at]!) || child.matches('mtext, mfrac, msubsup, munderover, munder');
        const follows = children[at - 1]?.matches('msup, msub, msqrt, mroot, mn + mn') && !child.matches('mo');
        return at > 0 && (isApart || follows)
          ? ` ${parts[at]}${isApart ? ' ' : ''}`
          : parts[at] + (isApart && !child.matches('mo') ? ' ' : '');
      })
      .join('')
      .replace(/ +/g, ' ')
      .trim();
  switch (localName) {
    case 'mfrac':
      return parseFloat(element.getAttribute('linethickness') ?? '') === 0 ? parts.join('; ') : `${first}/${second}`;
    case 'msup':
    case 'mover':
      return `${first}^${second}`;
    case 'msub':
    case 'munder':
      return `${first}_${second}`;
    case 'msubsup':
    case 'munderover':
      return `${first}_${second}^${third}`;
    case 'msqrt':
      return `√${grouped(inRow())}`;
    case 'mroot':
      return `${first}^(1/${second})`;
    case 'mtable':
      return parts.join('; ');
    case 'mtr':
      return parts.join(', ');
    default:
      return inRow();
  }
}

/** The element if it is a formula, or the one that it keeps for screen readers beside a drawing made of boxes. */
export function mathOf(element: Element): Element | undefined {
  if (element.localName === 'math') return element;
  if (element.childElementCount !== 2) return undefined;
  const pair = [...element.children];
  const spoken = pair.find((each) => each.ariaHidden !== 'true');
  const math = spoken?.localName === 'math' ? spoken : spoken?.firstElementChild;
  if (math?.localName !== 'math' || !pair.some((each) => each.ariaHidden === 'true')) return undefined;
  const holdsMore = element.textContent.trim().length > pair.reduce((sum, each) => sum + each.textContent.length, 0);
  return holdsMore || spoken!.textContent.trim() !== math.textContent.trim() ? undefined : math;
}
