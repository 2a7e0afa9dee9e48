import type { Check } from "../case/plan";
import type { Range } from "../text/range";

/** What may stand between a demand and its file: first nothing that ends a clause, then no sentence end. */
const boundaries = [/[,;\n]|[.!?]\s|\b(?:and|then|plus)\b/i, /\n|[.!?]\s/];

/** A file that the task asks for, with the place of its name. */
export interface NamedFile {
  path: string;
  range: Range;
}

/** Of two checks from the same words, the earlier gives the path. */
export function namedFiles(checks: Check[]): NamedFile[] {
  const files = checks.flatMap(({ path, source }) =>
    path !== undefined && source && !source.system ? { path, range: source.range } : [],
  );
  return files
    .filter((file, index) => files.findIndex(({ range }) => range[0] === file.range[0]) === index)
    .sort((a, b) => a.range[0] - b.range[0]);
}

/**
 * Where a task asks for several files, the one that a check's words are about: "Save 3 pros to pros.md and
 * 4 cons to cons.md". A check near none is about the first.
 */
export function fileOf(task: string, files: NamedFile[], { path, source, file }: Check): string | undefined {
  if (file !== undefined || files.length < 2 || path !== undefined || !source || source.system) return file;
  const { range } = source;
  const between = (other: Range): string =>
    task.slice(Math.min(other[1], range[1]), Math.max(other[0], range[0]));
  const neighbours = [
    files.findLast((named) => named.range[0] < range[0]),
    files.find((named) => named.range[0] >= range[0]),
  ];
  const [near] = boundaries.flatMap((boundary) =>
    neighbours.filter((named) => named && !boundary.test(between(named.range))),
  );
  return near?.path;
}

export function assignFiles(task: string, files: NamedFile[], checks: Check[]): Check[] {
  return checks.map((check) => {
    const file = fileOf(task, files, check);
    return file === undefined ? check : { ...check, file, asked: `${check.asked} in ${file}` };
  });
}
