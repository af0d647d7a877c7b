const AGE =
  /\b(?:(?:\d[\d.]*|an?|a few|less than an?) ?(?:m?s|m|h|sec|second|min|minute|hour)s? ?)+ago\b|\b(?:just )?now\b/g;
const TIME_OF_DAY = /\b\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?/g;

const wordsOf = (text) =>
  new Set(
    text
      .toLowerCase()
      .replace(AGE, ' ')
      .replace(TIME_OF_DAY, ' ')
      .match(/[\p{L}\p{N}]+/gu),
  );

/** The words and numbers that only the later text has. Ages and times of day do not count, since they move alone. */
export function lateWords(first, later) {
  const had = wordsOf(first);
  return [...wordsOf(later)].filter((word) => !had.has(word));
}

/** How much of the time from `began` to `ended` came after the last of the page's `changes` in it. */
export const idleTime = (began, ended, changes) => ended - Math.max(began, ...changes.filter((at) => at <= ended));
