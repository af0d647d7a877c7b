export interface TextTest {
  text: string;
  mode: 'contains' | 'equals' | 'regex';
  /** Rendered text is compared with its white space collapsed; values and attributes are not. */
  collapse: boolean;
}

export function collapse(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function matchesText(actual: string, { text, mode, collapse: collapses }: TextTest): boolean {
  const tidy = collapses ? collapse : String;
  if (mode === 'regex') return new RegExp(text).test(tidy(actual));
  return mode === 'equals' ? tidy(actual) === tidy(text) : tidy(actual).includes(tidy(text));
}
