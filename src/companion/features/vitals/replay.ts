import { runInNewContext } from 'node:vm';
import type * as WebVitals from 'web-vitals';
import type { Timeline } from './vitals.page';

export type Vitals = Record<'lcp' | 'cls' | 'inp' | 'fcp' | 'ttfb', number | null>;

/** Gives the entries to `library`, the source of `web-vitals`, as if it had been in the page from the start. */
export function vitalsOf(library: string, { entries, supported, navigation, interactionCount }: Timeline): Vitals {
  const due: (() => void)[] = [];
  const later = (work: () => void): number => due.push(work);
  const ofType = (type: string): object[] => entries.filter(({ entryType }) => entryType === type);
  const browser = {
    PerformanceObserver: class {
      static supportedEntryTypes = supported;
      constructor(private readonly hear: (list: object) => void) {}
      observe({ type }: { type: string }): void {
        later(() => this.hear({ getEntries: () => ofType(type) }));
      }
      disconnect(): void {}
    },
    PerformanceEventTiming: { prototype: { interactionId: 0 } },
    performance: {
      getEntriesByType: (type: string) => (type === 'navigation' ? [navigation] : ofType(type)),
      now: () => Infinity,
      interactionCount,
    },
    document: { readyState: 'complete', visibilityState: 'visible' },
    setTimeout: later,
    queueMicrotask: later,
    clearTimeout() {},
    addEventListener() {},
    removeEventListener() {},
  };
  const { onLCP, onCLS, onINP, onFCP, onTTFB } = runInNewContext(`${library}\nwebVitals`, browser) as typeof WebVitals;
  const vitals: Vitals = { lcp: null, cls: null, inp: null, fcp: null, ttfb: null };
  const report = ({ name, value }: WebVitals.Metric): void => {
    vitals[name.toLowerCase() as keyof Vitals] = Number(value.toFixed(name === 'CLS' ? 4 : 0));
  };
  for (const measure of [onLCP, onCLS, onINP, onFCP, onTTFB]) measure(report, { reportAllChanges: true });
  for (const work of due) work();
  return vitals;
}
