import { duration, integer, many, optional, path, text } from '../commands/params';
import type { Args, ValuesOf } from '../commands/spec';
import { startParams } from './start-options';

/** What `run` and `test` both take. */
export const flowParams = {
  var: many(text('NAME=VALUE', 'give ${NAME} a value')),
  baseUrl: text('URL', 'what a path such as `navigate /login` is relative to'),
};

const suiteParams = {
  paths: optional(many(path('PATH', 'a flow, or a folder to search for *.flow (default: this folder)'))),
  workers: integer('N', 'how many browsers run side by side (default: half the cores)', 1),
  shard: text('I/N', 'run only the Ith of N equal parts'),
  retries: integer('N', 'run a failed flow again, up to N times; a pass then counts as flaky'),
  app: text('COMMAND', 'start the app with this shell command unless the base URL answers, and end it afterwards'),
  appTimeout: duration('how long the app may take to answer (default: 60s)'),
  setup: path('FLOW', 'run this flow once first; every test begins with the cookies and storage that it left'),
  teardown: path('FLOW', 'run this flow once at the end, whatever happened'),
  junit: path('FILE', 'write JUnit XML'),
  report: path('DIR', 'write an HTML report, with a trace of each failure'),
  ...flowParams,
};

export const testParams = { ...suiteParams, ...startParams };

export type TestOptions = Partial<ValuesOf<typeof suiteParams>> &
  Args & {
    /** Where `app` runs, if not in the working folder. */
    appFolder?: string;
  };
