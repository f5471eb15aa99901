/** A time, as every message writes it. */
export const seconds = (value: number): string => `${value.toFixed(2)} s`;
