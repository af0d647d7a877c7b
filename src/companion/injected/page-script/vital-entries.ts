/** What `web-vitals` reads of a performance entry. */
export interface VitalEntry {
  entryType: string;
  name: string;
  startTime: number;
  duration: number;
  value?: number;
  hadRecentInput?: boolean;
  interactionId?: number;
}

export interface VitalEntries {
  entries: VitalEntry[];
  whole: boolean;
}

/** A page that shifts in every frame gets here after a quarter of an hour. */
const MOST_KEPT = 50_000;
/** `web-vitals` asks for no shorter event. */
const SHORTEST_EVENT_MS = 40;

export function plainEntry(entry: PerformanceEntry): VitalEntry {
  const { entryType, name, startTime, duration, value, hadRecentInput, interactionId } = entry as VitalEntry;
  return { entryType, name, startTime, duration, value, hadRecentInput, interactionId };
}

/** By itself, the browser keeps only the first 150 shifts, and the first 150 events of 104 ms or more. */
export function watchVitalEntries(): () => VitalEntries {
  const kept: VitalEntries = { entries: [], whole: true };
  const keep = (entries: PerformanceEntry[]): void => {
    for (const entry of entries.map(plainEntry)) {
      if (entry.entryType === 'event' ? !entry.interactionId : entry.hadRecentInput) continue;
      if (kept.entries.length < MOST_KEPT) kept.entries.push(entry);
      else kept.whole = false;
    }
  };
  const observer = new PerformanceObserver((list) => keep(list.getEntries()));
  // A browser warns in the console of a type that it does not know.
  const types = PerformanceObserver.supportedEntryTypes.filter((type) => type === 'layout-shift' || type === 'event');
  for (const type of window === top ? types : [])
    observer.observe({ type, buffered: true, durationThreshold: SHORTEST_EVENT_MS } as PerformanceObserverInit);
  return () => (keep(observer.takeRecords()), kept);
}
