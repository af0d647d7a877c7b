export type Vitals = Record<'lcp' | 'cls' | 'inp' | 'fcp' | 'ttfb', number | null>;

type Entry = PerformanceEntry & {
  value: number;
  hadRecentInput: boolean;
  responseStart: number;
  interactionId?: number;
};

/** The browser keeps these entries by itself, so nothing has to listen from the start. */
export function measureVitals(): Vitals {
  const entries = (type: string): Entry[] => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type, buffered: true });
    const kept = observer.takeRecords();
    observer.disconnect();
    return kept as Entry[];
  };
  const ms = (time: number | undefined): number | null => (time === undefined ? null : Math.round(time));
  const fcp = entries('paint').find(({ name }) => name === 'first-contentful-paint')?.startTime;

  // The worst burst of shifts: less than a second apart, and within five seconds.
  let [cls, burst, first, last] = [0, 0, -Infinity, -Infinity];
  for (const { startTime, value, hadRecentInput } of entries('layout-shift')) {
    if (hadRecentInput) continue;
    if (startTime - last >= 1000 || startTime - first >= 5000) [burst, first] = [0, startTime];
    last = startTime;
    cls = Math.max(cls, (burst += value));
  }
  const knowsShifts = fcp !== undefined && PerformanceObserver.supportedEntryTypes.includes('layout-shift');

  // The slowest interaction, after one is forgiven for every fifty.
  const interactions = new Map<number | undefined, number>();
  for (const { interactionId: id, duration } of [
    ...entries('first-input'),
    ...entries('event').filter((each) => each.interactionId),
  ])
    interactions.set(id, Math.max(duration, interactions.get(id) ?? 0));
  const slowest = [...interactions.values()].sort((a, b) => b - a);
  const { interactionCount = 0 } = performance as { interactionCount?: number };

  return {
    lcp: ms(entries('largest-contentful-paint').at(-1)?.startTime),
    cls: knowsShifts ? Number(cls.toFixed(4)) : null,
    inp: ms(slowest[Math.min(Math.floor(interactionCount / 50), slowest.length - 1)]),
    fcp: ms(fcp),
    ttfb: ms(entries('navigation')[0]?.responseStart || undefined),
  };
}
