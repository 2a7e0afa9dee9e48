import { lazyPattern } from "../../text/pattern";
import { readTerms, withoutFinalStop } from "../../wording/read-terms";
import type { TaskText } from "../../wording/task-text";
import type { JsonOptions } from "./json-options";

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
