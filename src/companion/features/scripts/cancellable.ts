/** For each of Playwright's actions that wait for an element, how many arguments a locator's takes before its options. */
const ARGUMENTS_BEFORE_OPTIONS = new Map([
  ...['click', 'dblclick', 'tap', 'hover', 'focus', 'check', 'uncheck', 'clear'].map((name) => [name, 0] as const),
  ...['fill', 'type', 'press', 'pressSequentially', 'selectOption', 'setInputFiles', 'setChecked', 'dragTo'].map(
    (name) => [name, 1] as const,
  ),
]);

const DEVICES = ['keyboard', 'mouse', 'touchscreen'];

/**
 * A running script cannot be stopped, but it can be cut off from the page: once `signal` aborts, calls through this
 * proxy throw, and actions that are still waiting for their element give up.
 */
export function cancellable<Subject extends object>(subject: Subject, signal: AbortSignal): Subject {
  return new Proxy(subject, {
    get(target, name) {
      const member: unknown = Reflect.get(target, name);
      if (typeof name !== 'string' || name.startsWith('_') || name === 'constructor') return member;
      if (DEVICES.includes(name)) return cancellable(member as object, signal);
      if (typeof member !== 'function') return member;
      return (...args: unknown[]) => {
        signal.throwIfAborted();
        const before = ARGUMENTS_BEFORE_OPTIONS.get(name);
        if (before !== undefined && findsElements(target)) {
          // Pages and frames take a selector first.
          const at = before + ('goto' in target ? 1 : 0);
          args[at] = { signal, ...(args[at] as object) };
        }
        const result: unknown = member.apply(target, args);
        return findsElements(result) ? cancellable(result, signal) : result;
      };
    },
  });
}

function findsElements(value: unknown): value is object {
  return typeof value === 'object' && value !== null && 'getByRole' in value;
}
