const MAX_REMEMBERED = 500;

/** Gives the cached value for `key`, or makes it. A cache that is full starts again, so that it cannot grow for ever. */
export function remember<T>(cache: Map<string, T>, key: string, make: () => T): T {
  const value = cache.get(key) ?? make();
  if (cache.size >= MAX_REMEMBERED) cache.clear();
  cache.set(key, value);
  return value;
}
