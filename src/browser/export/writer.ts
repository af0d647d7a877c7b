import type { Args, CommandSpec, Param } from '../../commands/spec';

/** Code that steps rely on. A test holds each piece once, however many steps use it. */
export interface Support {
  /** An import, or a function, above the test. */
  top?: string;
  /** An npm package that the test then needs, besides Playwright. */
  package?: string;
  /** Statements at the start of the test. */
  setUp?: string;
  /** Statements for each `context` of the test, before it loads a page. */
  watch?: string;
}

/** Turns values into source code. Nothing reaches a test in any other way. */
export interface Writer {
  value(value: unknown): string;
  locator(target: unknown): string;
  path(path: unknown): string;
  /** The trailing options argument, with the command's timeout; empty if there is nothing in it. */
  options(options?: object, separator?: string): string;
  /** The command's timeout. A form that takes it neither here nor with `options` is put in a step that has it. */
  timeout(): number | undefined;
  /** An expression that runs a user's script in the page, and gives a promise of its value. */
  script(source: string, target?: string): string;
  /** An expression for a user's Playwright code, as a function of `page`. */
  pageFunction(source: string): string;
  /** The kind of widget that the target was, where that needs a form of its own. */
  widget?: string;
  use(support: Support): void;
  /** Puts a statement before the last action, for what Playwright must expect before it happens. */
  beforeLastAction(statement: string): void;
  /** Has the export say that this parameter has no Playwright form. */
  omit(param: string): void;
}

export interface PlaywrightForm<Values = Args> {
  /** The command as statements of a Playwright test, which has `page`, `context` and `browser`. */
  playwright?(args: Values, write: Writer): string;
}

/** A parameter that means the same on every command brings its own form, which goes around the command's. */
export interface WrappingParam<Value = unknown> extends Param<Value> {
  playwright?(value: Value, statements: string, write: Writer): string;
}

export type RecordedCommand = CommandSpec & PlaywrightForm;
