/** `String` and `Number` throw on data with a key named `toString`. Such an object is read as any other object is. */
function toCoercible(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toCoercible);
  return typeof value === 'object' && value !== null && typeof value.toString !== 'function' ? {} : value;
}

/** `String`, for a value of any shape in a user's evidence. */
export const coerceToText = (value: unknown): string => String(toCoercible(value));

/** `Number`, for a value of any shape in a user's evidence. */
export const coerceToNumber = (value: unknown): number => Number(toCoercible(value));
