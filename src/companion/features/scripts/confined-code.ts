import { createContext, runInContext } from 'node:vm';
import { isDate, isMap, isNativeError, isPromise, isRegExp, isSet } from 'node:util/types';

/** Sees each call of the code before it is made, and gives the arguments to make it with. */
export type CallCheck = (subject: object, method: string, args: unknown[]) => unknown[];

type Callable = (...args: unknown[]) => unknown;

interface Makers {
  object(): Record<string, unknown>;
  array(): unknown[];
  error(message: string): Error;
  date(time: number): Date;
  promise(executor: (resolve: Callable, reject: Callable) => void): Promise<unknown>;
  callable(call: Callable): Callable;
}

const MAKERS = `'use strict'; ({
  object: () => ({}),
  array: () => [],
  error: (message) => new Error(message),
  date: (time) => new Date(time),
  promise: (executor) => new Promise((resolve, reject) => executor(resolve, reject)),
  callable: (call) => function (...args) { return call(...args); },
})`;

const GLOBALS = {
  setTimeout,
  clearTimeout,
  atob,
  btoa,
  URL: function (url: string, base?: string) {
    return new URL(url, base);
  },
  Buffer: { from: (text: string, encoding?: BufferEncoding) => Buffer.from(text, encoding) },
};

function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value) as object | null;
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/**
 * Compiles a function in a realm of its own, which has no `process`, `require` or `import`. Data crosses as copies, and
 * Playwright's objects as stand-ins whose every call passes `check`.
 */
export function confinedFunction(source: string, check: CallCheck): Callable {
  const context = createContext(Object.create(null) as object, { codeGeneration: { strings: false } });
  const make = runInContext(MAKERS, context) as Makers;
  const toInner = new WeakMap<object, object>();
  const toOuter = new WeakMap<object, object>();
  const pair = <Inner extends object, Outer extends object>(inner: Inner, outer: Outer): [Inner, Outer] => {
    toInner.set(outer, inner);
    toOuter.set(inner, outer);
    return [inner, outer];
  };

  const method = (subject: object, name: string, call: Callable): Callable =>
    make.callable((...args) => {
      try {
        return inward(call.apply(subject, check(subject, name, args.map(outward))));
      } catch (error) {
        throw inward(error);
      }
    });

  const standIn = (subject: object): object =>
    new Proxy(Object.create(null) as object, {
      get(_, name) {
        if (typeof name === 'string' && (name.startsWith('_') || name === 'constructor')) return undefined;
        const member: unknown = Reflect.get(subject, name);
        return typeof member === 'function' ? method(subject, String(name), member as Callable) : inward(member);
      },
    });

  function inward(value: unknown): unknown {
    if (typeof value !== 'function' && (typeof value !== 'object' || value === null)) return value;
    if (toInner.has(value)) return toInner.get(value);
    if (typeof value === 'function') return method({}, value.name, value as Callable);
    if (value instanceof Date) return make.date(value.getTime());
    if (isNativeError(value)) return pair(Object.assign(make.error(value.message), { name: value.name }), value)[0];
    if (isPromise(value))
      return make.promise((resolve, reject) => {
        value.then(
          (result) => resolve(inward(result)),
          (error) => reject(inward(error)),
        );
      });
    if (!Array.isArray(value) && !isPlain(value)) return pair(standIn(value), value)[0];
    return copy(value, Array.isArray(value) ? make.array() : make.object(), inward);
  }

  function outward(value: unknown): unknown {
    if (typeof value !== 'function' && (typeof value !== 'object' || value === null)) return value;
    if (toOuter.has(value)) return toOuter.get(value);
    if (typeof value === 'function') {
      const call = (...args: unknown[]): unknown => outward((value as Callable)(...args.map(inward)));
      // Playwright sends a function to the page as its text.
      return pair(value, Object.assign(call, { toString: () => String(value) }))[1];
    }
    if (isPromise(value))
      return Promise.resolve(value).then(outward, (error: unknown) => {
        throw outward(error);
      });
    if (isNativeError(value)) return Object.assign(new Error(value.message), { name: value.name });
    if (isDate(value)) return new Date(value.getTime());
    if (isRegExp(value)) return new RegExp(value.source, value.flags);
    if (isMap(value)) return new Map(outward([...value]) as [unknown, unknown][]);
    if (isSet(value)) return new Set(outward([...value]) as unknown[]);
    return copy(value, Array.isArray(value) ? [] : {}, outward);
  }

  Object.assign(context, inward(GLOBALS));
  return outward(runInContext(source, context)) as Callable;
}

function copy(from: object, to: object, convert: (value: unknown) => unknown): object {
  for (const [key, value] of Object.entries(from))
    Object.defineProperty(to, key, { value: convert(value), enumerable: true, writable: true, configurable: true });
  return to;
}
