import { anyOf, lazyPattern, someWords } from "../../text/pattern";
import type { Range } from "../../text/range";
import { findSchemas } from "../../wording/find-schemas";
import { readTerms, withoutFinalStop } from "../../wording/read-terms";
import type { TaskText } from "../../wording/task-text";
import { type JsonOptions, jsonOptions } from "./json-options";

const namesKeys = lazyPattern(
  "^ object(?: only)?,? (?:with|containing|that has|having|using) (?:exactly |only )?(?:the |these )?(?:following )?(?:keys|fields|properties)",
);
/** Several records may be wrapped in an object whose own keys are not the named ones. */
const mayBeSeveral =
  /\b(?:each|every|all|array|list|nested|optional|if|some|several|few|\d+|two|three|four|five|ten)\b/i;

/** The keys named in "a JSON object with the keys name and age". */
export function readKeys(task: TaskText, offset: number): JsonOptions["schema"] {
  const { instructions } = task;
  if (!/keys|fields|properties/i.test(instructions)) return undefined;
  const words = namesKeys().exec(instructions.slice(offset, offset + 80))?.[0];
  if (!words || mayBeSeveral.test(instructions)) return undefined;
  const list = readTerms(task, offset + words.length);
  if (!list || list.alternatives) return undefined;
  const rest = instructions.slice(list.end, list.end + 400);
  // Unquoted, "first name" and "Age" describe keys without spelling them. Quoted, more of them may follow.
  const isWhole = list.quoted
    ? !/^[^.]*["'“‘`]\w|^\s*\(/.test(rest)
    : list.terms.length > 1 &&
      list.terms.every((key) => /^[a-z]\w*$/.test(key)) &&
      /^(?:$|[.\r\n])/.test(rest);
  return isWhole ? { type: "object", required: list.terms.map(withoutFinalStop) } : undefined;
}

const bindsAnswer = lazyPattern(
  anyOf(
    // "matching this schema"
    String.raw`\b(?:follow|match|conform|valid|satisf|adher|accord|us|with|compl|fit|per(?= ))\w{0,4} ${someWords(4)}<?(?:json_)?schema\b`,
    // "Output schema:"
    String.raw`(?:^|[.\n])\W{0,4}(?:here is )?(?:the )?(?:(?:json|output|response) ){0,2}schema(?: is)?\W{0,2}:`,
  ),
);
const worksOnSchema = lazyPattern(
  String.raw`\b(?:fix|convert|explain|describe|review|summari[sz]e|update|extend|simplify|whether|check if)\b[^.\n]{0,40}\b(?:this|the|my|following) (?:json )?schema\b`,
);

const namesAnswer = /\b(?:your|the) (?:output|response|answer|reply) (?:must|should|has to|needs to) $/i;

interface ReadSchema {
  schema: NonNullable<JsonOptions["schema"]>;
  /** The words that bind to it. */
  range: Range;
  /** They say so of the answer, which asks for JSON without the word. */
  ofAnswer: boolean;
}

/** The one JSON Schema that a task holds its answer to, where all of it can be checked. */
export function readSchema({ text, instructions }: TaskText): ReadSchema | undefined {
  const binding = bindsAnswer().exec(instructions);
  if (!binding) return undefined;
  const [shown, another] = findSchemas(text);
  if (!shown?.schema || another) return undefined;
  const work = worksOnSchema().exec(instructions)?.[0];
  if (work && !bindsAnswer().test(work)) return undefined;
  const schema = jsonOptions.safeParse({ schema: shown.schema }).data?.schema;
  const { index, 0: words } = binding;
  const ofAnswer =
    namesAnswer.test(instructions.slice(Math.max(0, index - 40), index)) ||
    /^[`\s]*(?:for|in) your (?:output|response|answer|reply)\b/i.test(
      instructions.slice(index + words.length),
    );
  return schema && { schema, range: [index + words.search(/\w/), index + words.length], ofAnswer };
}
