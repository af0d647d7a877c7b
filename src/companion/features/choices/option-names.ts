// Which option a text means, and whether what a widget shows stands for an option.

export interface Named {
  label: string;
  value?: string;
  aliases: string[];
}

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** As in a `<select>`, a value goes before a label. A part of a label means nothing. */
export function meantBy<Option extends Named>(text: string, options: Option[]): Option[] {
  const tests = [
    ({ value }: Named): boolean => value === text,
    ({ label }: Named): boolean => label === tidy(text),
    ({ aliases }: Named): boolean => aliases.includes(tidy(text)),
  ];
  return tests.map((test) => options.filter(test)).find((some) => some.length > 0) ?? [];
}

export const isCalled = (option: Named, text: string): boolean => meantBy(text, [option]).length > 0;

function hasWords(text: string, words: string): boolean {
  const spaced = (some: string): string => ` ${tidy(some.replace(/[,:;()]/g, ' '))} `;
  return words.trim() !== '' && spaced(text).includes(spaced(words));
}

/** Whether the text stands for this option and for none of the `others`, as "Size: Large" does for "Large". */
export function standsFor(text: string, option: Named, others: Named[]): boolean {
  if (text === option.label) return true;
  if (others.some(({ label }) => label === text)) return false;
  if (isCalled(option, text)) return true;
  const isRival = ({ label }: Named): boolean => hasWords(text, label) && !hasWords(option.label, label);
  return hasWords(text, option.label) && !others.some(isRival);
}

/** Whether the text is a short form that fits this option alone, as "Paris" is for "Paris, France". */
export function abridges(text: string, option: Named, others: Named[]): boolean {
  return hasWords(option.label, text) && !others.some(({ label }) => label === text);
}

/** Whether the pieces, or the parts between their commas, are these options and no more. */
export function listsExactly(pieces: string[], options: Named[]): boolean {
  return [pieces, pieces.flatMap((piece) => piece.split(/[,;] /))].some(
    (texts) =>
      texts.every((text) => options.some((option) => isCalled(option, text))) &&
      options.every((option) => texts.some((text) => isCalled(option, text))),
  );
}
