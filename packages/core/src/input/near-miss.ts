import { plainName } from "../case/template";

/** Whether one letter added, dropped, changed or swapped with its neighbour makes the one the other. */
function oneSlipApart(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  const swapped = x[0] === y[1] && x[1] === y[0] && x.slice(2) === y.slice(2);
  return swapped || x.slice(1) === y || x === y.slice(1) || x.slice(1) === y.slice(1);
}

/** The one of `names` that a key is, or is a slip for. "Content" is a word of its own. */
export function nearMiss(key: string, names: readonly string[]): string | undefined {
  const plain = plainName(key);
  return plain === "content" ? undefined : names.find((name) => oneSlipApart(plain, plainName(name)));
}
