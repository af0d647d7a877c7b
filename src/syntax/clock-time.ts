import { Failure } from '../system/errors';

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?)(Z|[+-]\d\d:\d\d)?)?$/;

/** Gives the text in the form that every `Date` reads alike. With no offset it means local time, also for a bare date. */
export function parseClockTime(text: string): string {
  const [, day, time = '00:00', offset = ''] = ISO_TIME.exec(text) ?? [];
  if (!day) {
    throw new Failure(
      'usage',
      `TIME is a date such as 2030-01-31, 2030-01-31T09:30 or 2030-01-31T09:30:00+01:00; got ${JSON.stringify(text)}.`,
    );
  }
  const whole = `${day}T${time}${offset}`;
  // `Date` takes February 30 for a day in March.
  if (Number.isNaN(Date.parse(whole)) || !new Date(day).toISOString().startsWith(day))
    throw new Failure(
      'usage',
      `There is no such time as ${text}. The order is year, month, day, and hours go up to 23.`,
    );
  return whole;
}
