import { type CaseField, caseFieldNamed } from "../case/field-names";
import { type Count, countNamed } from "../ledger/count-names";

export type Field = CaseField | Count;

/** The fields whose cells hold JSON. */
export const jsonFields: readonly Field[] = ["checks", "messages", "tools", "files", "variables", "usage"];

/** What a column gives: a field, a variable or a tag of the column's name, or nothing. */
export type Target = Field | "variable" | "tag" | "none";

export type Mapping = ReadonlyMap<string, Target>;

export function fieldNamed(column: string): Field | undefined {
  if (column.length > 60) return undefined;
  // Outside a usage object, "total" or "cached" alone could count anything.
  return caseFieldNamed(column) ?? (/token|usage|eval.?count/i.test(column) ? countNamed(column) : undefined);
}
