import { createHash } from "node:crypto";
import type { RunSpec } from "@crosscheck/core/run/run-spec";

// PostgreSQL's JSON operators refuse the escapes of NUL and of half a pair, so both forms turn `\u` into `\n`.

/** Names what a run was asked: its task and its context. */
export function taskHash({ task, context }: Pick<RunSpec, "task" | "context">): string {
  const text = (JSON.stringify(task) + JSON.stringify(context)).replaceAll("\\u", "\\n");
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

/** The same as a column of a run `r`, so that no context has to leave the database. */
export const taskHashColumn: string = `(
  SELECT left(encode(sha256(convert_to((spec -> 'task')::text || (spec -> 'context')::text, 'UTF8')), 'hex'), 16)
  FROM (SELECT replace(spec, chr(92) || 'u', chr(92) || 'n')::json AS spec FROM run WHERE id = r.id OFFSET 0) asked
) AS "taskHash"`;
