import { InputError } from "../input-error";
import { limits } from "../limits";
import { formatNumber } from "../text/format";

export function refuseManyCases(count: number, place: string): void {
  if (count > limits.cases)
    throw new InputError(
      `${place} has more than the limit of ${formatNumber(limits.cases)} cases. Split it.`,
    );
}

export function refuseManyColumns(count: number, place: string): void {
  if (count > limits.columns)
    throw new InputError(`${place} has more than the limit of ${formatNumber(limits.columns)} columns.`);
}

const mostNamed = 20;

/**
 * Reads each row, and adds what is wrong with one to the `earlier` faults, so that a file can be put right
 * in one go. It throws as soon as there are more than would be named.
 */
export function readRows<Row, Read>(
  given: readonly Row[],
  read: (row: Row, index: number) => Read,
  earlier: readonly string[] = [],
): { rows: Read[]; faults: string[] } {
  const rows: Read[] = [];
  const faults = [...earlier];
  for (const [index, row] of given.entries()) {
    try {
      rows.push(read(row, index));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (faults.push(error.message) > mostNamed) refuseFaults(faults);
    }
  }
  return { rows, faults };
}

/** As `readRows`, for the last step: every row, or an `InputError`. */
export function readAllRows<Row, Read>(
  given: readonly Row[],
  read: (row: Row, index: number) => Read,
  earlier: readonly string[] = [],
): Read[] {
  const { rows, faults } = readRows(given, read, earlier);
  refuseFaults(faults);
  return rows;
}

/** One fault a line. Each starts with its place, so sorting puts them in the file's order. */
export function refuseFaults(faults: readonly string[]): void {
  if (faults.length === 0) return;
  const named = faults.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true })).slice(0, mostNamed);
  if (faults.length > mostNamed) named.push(`More rows are faulty than these ${mostNamed}.`);
  throw new InputError(named.join("\n"));
}
