import { visit, type Document } from 'yaml';

/** No-break spaces and their like, which come with text that was copied from a web page. */
const ODD = String.raw`[\u00a0\u2000-\u200b\u202f\u205f\u3000]`;
const IN_STRUCTURE = new RegExp(`^-?${ODD}|^[\\w-]+:${ODD}|${ODD}$|${ODD}#`);

/** Where one stands in the place of a space that YAML needs. Inside a value or a comment it is text like any other. */
export function findOddSpace(text: string, document: Document): number | undefined {
  const [error] = document.errors;
  if (error) {
    const at = text.search(new RegExp(`^ *(-|[\\w-]+:)? *${ODD}`, 'm'));
    const line = text.slice(text.lastIndexOf('\n', error.pos[0] - 1) + 1).split('\n', 1)[0]!;
    return at >= 0 ? at : new RegExp(ODD).test(line) ? error.pos[0] : undefined;
  }
  let found: number | undefined;
  visit(document, {
    Scalar(_, { type, source = '', range }) {
      if (type === 'PLAIN' && IN_STRUCTURE.test(source)) found ??= range![0];
    },
  });
  return found;
}
