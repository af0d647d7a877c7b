/** Turns values into source code. Nothing reaches a test in any other way. */
export interface Writer {
  value(value: unknown): string;
  locator(target: unknown): string;
  path(path: unknown): string;
  /** The trailing options argument, with the command's timeout; empty if there is nothing in it. */
  options(options?: object, separator?: string): string;
}
