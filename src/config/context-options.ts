import type { BrowserOptions } from '../protocol/launch';
import { Failure } from '../system/errors';

export interface Geolocation {
  latitude: number;
  longitude: number;
}

const DEGREES = String.raw`\s*([+-]?(?:\d+(?:\.\d*)?|\.\d+))\s*`;

export function parseGeolocation(word: string): Geolocation {
  const [, latitude = NaN, longitude = NaN] = new RegExp(`^${DEGREES},${DEGREES}$`).exec(word)?.map(Number) ?? [];
  if (Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180) return { latitude, longitude };
  throw new Failure(
    'usage',
    `--geolocation takes a latitude from -90 to 90 and a longitude from -180 to 180, such as 52.52,13.40; got ${JSON.stringify(word)}.`,
  );
}

export function parseLocale(word: string): string {
  try {
    const { language } = new Intl.Locale(word);
    // A tag may begin with any long word, such as "german", but no language is known by one.
    if (language.length <= 3) return Intl.getCanonicalLocales(word)[0]!;
  } catch {
    // Refused below.
  }
  throw new Failure('usage', `--locale takes a language tag such as de-DE or fr; got ${JSON.stringify(word)}.`);
}

export function parseTimezone(word: string): string {
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone: word }).resolvedOptions().timeZone;
    // The browser insists on the name's case. A name that has aliases, such as Asia/Kolkata, stays the one given.
    if (/^[a-z]/i.test(known)) return known.toLowerCase() === word.toLowerCase() || !/[A-Z]/.test(word) ? known : word;
  } catch {
    // Refused below.
  }
  throw new Failure(
    'usage',
    `--timezone takes the name of a time zone, such as Europe/Berlin or UTC; got ${JSON.stringify(word)}.`,
  );
}

/** Playwright's context options for where the user is. `granted` holds the permissions that apply when none are given. */
export function regionOptions(
  { locale, timezone, geolocation, grantPermissions }: BrowserOptions,
  granted: string[] = [],
): { locale?: string; timezoneId?: string; geolocation?: Geolocation; permissions?: string[] } {
  const permissions = grantPermissions?.flatMap((names) => names.split(/\s*,\s*/)) ?? granted;
  return {
    ...(locale && { locale: parseLocale(locale) }),
    ...(timezone && { timezoneId: parseTimezone(timezone) }),
    ...(geolocation && {
      geolocation: parseGeolocation(geolocation),
      permissions: [...new Set([...permissions, 'geolocation'])],
    }),
  };
}
