import { Failure } from '../system/errors';

/** Any word will do, as servers have methods of their own. */
export function checkMethod(method: string | undefined, shown = '--method'): void {
  if (method === undefined || /^[a-z][a-z-]*$/i.test(method)) return;
  throw new Failure('usage', `${shown} takes one HTTP method, such as GET or POST; got ${JSON.stringify(method)}.`);
}
