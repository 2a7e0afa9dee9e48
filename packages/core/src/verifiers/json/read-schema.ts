import { findSchemas } from "../../plan/find-schemas";
import type { TaskText } from "../../plan/task-text";
import { anyOf, lazyPattern, someWords } from "../../wording/pattern";
import { type JsonOptions, jsonOptions } from "./json-options";

const bindsAnswer = lazyPattern(
  anyOf(
    // "matching this schema"
    String.raw`\b(?:follow|match|conform|valid|satisf|adher|accord|us|with|compl|fit)\w{0,4} ${someWords(4)}schema\b`,
    // "Output schema:"
    String.raw`(?:^|[.\n])\W{0,4}(?:here is )?(?:the )?(?:(?:json|output|response) ){0,2}schema(?: is)?\W{0,2}:`,
  ),
);
const worksOnSchema = lazyPattern(
  String.raw`\b(?:fix|convert|explain|describe|review|summari[sz]e|update|extend|simplify|whether|check if)\b[^.\n]{0,40}\b(?:this|the|my|following) (?:json )?schema\b`,
);

/** The one JSON Schema that a task holds its answer to, where all of it can be checked. */
export function readSchema({ text, instructions }: TaskText): JsonOptions["schema"] {
  if (!bindsAnswer().test(instructions)) return undefined;
  const [shown, another] = findSchemas(text);
  if (!shown?.schema || another) return undefined;
  const work = worksOnSchema().exec(instructions)?.[0];
  if (work && !bindsAnswer().test(work)) return undefined;
  return jsonOptions.safeParse({ schema: shown.schema }).data?.schema;
}
