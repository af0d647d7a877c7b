/** What fails a test although no line checks for it. */
export interface AppError {
  /** One line, which is what `@allow-errors` and `expect no-errors --ignore` are matched against. */
  text: string;
  /** For a page that came with a status of 500 or more. */
  document?: { url: string; status: number };
  /** It happened before the last action began, so the one before that is its cause. */
  isOlder: boolean;
}
