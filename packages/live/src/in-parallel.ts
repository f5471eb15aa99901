import pLimit from 'p-limit';

/** After an error no more work starts, and it rejects only once the calls in progress have ended. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  concurrency: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const errors: unknown[] = [];
  const results = await pLimit(concurrency).map(items, (item) =>
    errors.length > 0 ? undefined : work(item).catch((error: unknown) => void errors.push(error)),
  );
  if (errors.length > 0) throw errors[0];
  return results as Result[];
}
