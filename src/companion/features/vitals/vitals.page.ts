import { keptVitalEntries } from '../../injected/page-script/ask';
import { plainEntry, type VitalEntries } from '../../injected/page-script/vital-entries';

/** What the browser has measured in a document. */
export interface Timeline extends VitalEntries {
  supported: readonly string[];
  navigation?: object;
  interactionCount?: number;
}

/** The browser keeps this many entries of a type for an observer that comes late. */
const BUFFER_SIZE = 150;

function buffered(...types: string[]): VitalEntries {
  const lists = PerformanceObserver.supportedEntryTypes
    .filter((type) => types.includes(type))
    .map((type) => {
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type, buffered: true });
      const kept = observer.takeRecords();
      observer.disconnect();
      return kept;
    });
  return { entries: lists.flat().map(plainEntry), whole: lists.every(({ length }) => length < BUFFER_SIZE) };
}

export function timeline(): Timeline {
  const few = buffered('paint', 'largest-contentful-paint', 'first-input', 'visibility-state');
  // A document that is older than the session has no page script to ask.
  const many = keptVitalEntries() ?? buffered('layout-shift', 'event');
  return {
    entries: [...few.entries, ...many.entries],
    whole: few.whole && many.whole,
    supported: PerformanceObserver.supportedEntryTypes,
    navigation: performance.getEntriesByType('navigation')[0]?.toJSON() as object | undefined,
    interactionCount: (performance as { interactionCount?: number }).interactionCount,
  };
}
