const DAY_MS = 86_400_000;

/** Takes out what only defeats a cache: the time of day in seconds or milliseconds, and random fractions. An id stays. */
export function withoutCacheBusters(request: string, now: number): string {
  const isNow = (number: number): boolean => [1, 1000].some((unit) => Math.abs(number * unit - now) < DAY_MS);
  return request
    .slice(0, 1000)
    .replace(/\b0\.\d{8,}/g, '#')
    .replace(/\d{10,}/g, (digits) => (isNow(Number(digits)) ? '#' : digits));
}
