interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** A group ends with the item that brings it to this size, which bounds the memory that a commit takes. */
export const fullSize = 4_000_000;

/**
 * Gathers the items handed in while a commit is under way into the next one, so that the number of
 * commits does not grow with the number of writers. `commit` gives a result for each item, in order.
 * When a group fails its items are tried alone, so that a bad one fails only its own writer.
 * `rest` is awaited after each commit, with the milliseconds that it took.
 */
export function groupCommit<Item, Result>(
  commit: (items: Item[]) => Promise<Result[]>,
  sizeOf?: (item: Item) => number,
  rest?: (took: number) => Promise<void>,
): (item: Item) => Promise<Result> {
  const waiting: Waiting<Item, Result>[] = [];
  let committing = false;

  async function settle(group: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await commit(group.map(({ item }) => item));
      for (const [index, result] of results.entries()) group[index]?.resolve(result);
    } catch (error) {
      if (group.length === 1) group[0]?.reject(error);
      else for (const one of group) await settle([one]);
    }
  }

  function nextGroup(): Waiting<Item, Result>[] {
    let [count, size] = [0, 0];
    for (const { item } of waiting) {
      if (size >= fullSize) break;
      count++;
      size += sizeOf?.(item) ?? 0;
    }
    return waiting.splice(0, count);
  }

  async function drain(): Promise<void> {
    committing = true;
    // Lets the writers that came with the first hand in theirs.
    await new Promise(setImmediate);
    while (waiting.length > 0) {
      const began = performance.now();
      await settle(nextGroup());
      if (rest) await rest(performance.now() - began);
    }
    committing = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (!committing) void drain();
    });
}
