/** Stands in a word for a value that must never be read as an option. No real argument holds a NUL. */
export function placeholder(index: number): string {
  return `\0${index}\0`;
}

export const PLACEHOLDER = /\0(\d+)\0/g;
