import type { Range } from "../text/range";
import type { Check } from "./plan";

/** What may stand between a demand and its file: first nothing that ends a clause, then no sentence end. */
const boundaries = [/[,;\n]|[.!?]\s|\b(?:and|then|plus)\b/i, /\n|[.!?]\s/];

/**
 * Where a task asks for several files, gives each demand the one that its words are about:
 * "Save 3 pros to pros.md and 4 cons to cons.md". A demand near none is about the first.
 */
export function assignFiles(task: string, checks: Check[]): Check[] {
  const files = checks.flatMap(({ verifier, options: { path }, source }) =>
    verifier === "file" && source && !source.system && typeof path === "string"
      ? [{ path, range: source.range }]
      : [],
  );
  const inFile = (check: Check, file: string): Check => ({
    ...check,
    file,
    asked: `${check.asked} in ${file}`,
  });
  const between = (a: Range, b: Range): string => task.slice(Math.min(a[1], b[1]), Math.max(a[0], b[0]));
  return checks.map((check) => {
    if (check.file !== undefined) return inFile(check, check.file);
    if (files.length < 2 || check.verifier === "file" || !check.source || check.source.system) return check;
    const { range } = check.source;
    const neighbours = [
      files.findLast((file) => file.range[0] < range[0]),
      files.find((file) => file.range[0] >= range[0]),
    ];
    const [near] = boundaries.flatMap((boundary) =>
      neighbours.filter((file) => file && !boundary.test(between(file.range, range))),
    );
    return near ? inFile(check, near.path) : check;
  });
}
