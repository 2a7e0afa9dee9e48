import { z } from "zod";
import { limits } from "../limits";
import { formatNumber } from "../text/format";

/** A value as it stands in a text: lists and objects as JSON, and null as nothing. */
export function valueText(value: unknown): string {
  if (value === null || value === undefined) return "";
  return typeof value === "object" ? JSON.stringify(value) : `${value}`;
}

export function isJsonValue(value: unknown, depth = 0): boolean {
  if (typeof value !== "object")
    return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  if (value === null) return true;
  const isPlain = Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));
  return (
    isPlain &&
    depth < limits.nesting &&
    Object.values(value).every((member) => isJsonValue(member, depth + 1))
  );
}

const variableSchema = z.unknown().superRefine((value, issues) => {
  if (!isJsonValue(value)) issues.addIssue("A variable must be a JSON value.");
  else if (valueText(value).length > limits.context)
    issues.addIssue(`The variable is longer than the limit of ${formatNumber(limits.context)} characters.`);
});

export const variablesSchema = z
  .record(z.string().max(limits.path), variableSchema)
  .refine(
    (variables) => Object.keys(variables).length <= limits.columns,
    `The variables are more than the limit of ${formatNumber(limits.columns)}.`,
  );

/** JSON values, by their names as the case wrote them. */
export type Variables = z.infer<typeof variablesSchema>;
