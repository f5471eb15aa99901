export const DAY_MS = 86_400_000;

/** Days are dates in UTC, such as 2025-03-31. */
export const addDays = (day: string, count: number): string =>
  new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);

/** Both ends are counted. */
export const countDays = (since: string, until: string): number => (Date.parse(until) - Date.parse(since)) / DAY_MS + 1;

/** A date that does not exist, such as 30 February, comes back as another. */
export const isDay = (text: string): boolean => new Date(`${text}T00:00Z`).toJSON()?.slice(0, 10) === text;

/** Such as "2025-03-31 14:05 UTC". Days are counted in UTC everywhere, so times are shown in it too. */
export const formatTime = (timestamp: string): string => `${timestamp.slice(0, 16).replace('T', ' ')} UTC`;
