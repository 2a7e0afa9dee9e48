import { anyOf, lazyPattern, someWords } from "../../text/pattern";
import type { Range } from "../../text/range";
import { isNegated } from "../../wording/clauses";
import { findRequests, sentenceOf } from "../../wording/find-mentions";
import { findNamedKeys, findSchemas, findShapes } from "../../wording/find-schemas";
import type { TaskText } from "../../wording/task-text";
import type { Demand } from "../verifier";
import { type JsonOptions, jsonOptions } from "./json-options";
import { readKeys, readSchema } from "./read-schema";

const jsonWord = /(?<![\w./-])json\b(?!\.\w|[ -]?(?:lines|l\b|ld\b|rpc|web|parser|api))/gi;
const article =
  "(?:(?:an?|one|single|valid|strict|raw|pure|plain|only|well-formed|the following|this) ){0,3}";
const asksForJson = lazyPattern(
  anyOf(
    // "Give the result as JSON", "the output must be in JSON"
    String.raw`\b(?:respond|reply|answer|response|output|return|give|provide|format(?:ted)?|wrap(?:ped)?|convert|put|present|write|list|extract|everything|describe|explain|summari[sz]e|create|generate|make|need|want|send it|turn|structure|represent|encode|seriali[sz]e|express)\b.{0,120}\b(?:in|as|into|to|using) ${article}$`,
    // "Return a JSON object", "reply with valid JSON"
    String.raw`\b(?:(?:respond|reply|answer)(?: only)? with|output|return|use|produce|generate|create|write|give(?: me)?|provide|be|contains?|format:|emit|make(?= an? )|(?:i'd|i would) like|i (?:need|want)) (?:(?:an?|one|single|machine-readable|parse?able|valid|strict|raw|pure|plain|only) ){0,3}$`,
    String.raw`^\W{0,8}(?:in |as )?(?:valid |only ){0,2}$`, // "JSON only."
    String.raw`\bmust parse as $`,
  ),
);
const aboutJson = lazyPattern(
  String.raw`\b(?:how|why|what is|what's|ways? to|differences?|compare|script|code|program|command|when|article|tutorial|guide|introduction)\b` +
    // "the drawbacks of storing logs as JSON", "explain comments in JSON"
    String.raw`|\b(?:of|for|about) (?:stor|sav|send|us|keep|encod)ing\b|\b(?:explain|describe)\b.{0,60}\b(?:comments|types|tokens?|errors?|dates|strings|arrays|escaping) in $`,
);
const otherThing = lazyPattern(
  String.raw`^ (?:is(?! accepted| allowed| required)|has|was|files? (?:that|which) i|vs|or|and (?:yaml|xml|csv)|to \w+)\b`,
);
/** With no article, any other word after "JSON" makes it part of a name: "JSON support", "JSON mode". */
const goesOn = lazyPattern(
  String.raw`^ ${anyOf(
    "format\\w{0,4}|form|objects?|arrays?|lists?|files?|documents?|strings?|structure|schema|data|response|output",
    "payload|blocks?|code|markdown|syntax|style|notation|text|records?|config\\w{0,7}|\\w{2,12}(?:ing|ed|ly)",
    "please|pls|with\\w{0,3}|for|of|that|which|and|like|as|in|so|where|from|about|instead|rather|but|no|not|nothing",
    "is|the|an?|this|all|if|when|then|on|by|per|back|now|here|below|alone",
  )}\b`,
);
const nothingElse = lazyPattern(
  anyOf(
    String.raw`\b(?:entire|whole|everything|only|nothing (?:else|but|outside)|anything (?:else|outside))\b`,
    String.raw`\b(?:no|without|not (?:add|include)) ${someWords(2)}(?:text|explanations?|prose|commentary)\b`,
    String.raw`\b(?:respond|reply|answer|response|output) ${someWords(4)}(?:in|as|be|with) ${article}json`,
  ),
);
const noFence = lazyPattern(
  String.raw`\b(?:no|without|not use|not wrap it in) ${someWords(2)}(?:markdown|code (?:fence|block)s?|backticks)|\braw json`,
);

export function readJson(task: TaskText): Demand<JsonOptions>[] {
  if (!/json|schema/i.test(task.instructions)) return [];
  const mentions = findRequests(task, jsonWord);
  const asking = mentions.find(
    ({ before, after }) =>
      asksForJson().test(before) &&
      !isNegated(before.slice(-30)) &&
      !otherThing().test(after) &&
      (!/^\s+[a-z]/i.test(after) ||
        goesOn().test(after) ||
        /\b(?:an?|one|single|valid|this|following) $/i.test(before)) &&
      (!aboutJson().test(before.replace(/^\W*(?:describe|explain) (?:how|why)\b(?! to| do| can)/i, "")) ||
        /\b(?:response|answer|output|reply)\b/i.test(before)),
  );
  const shown = readSchema(task);
  if (!asking) {
    if (!shown?.ofAnswer) return [];
    return [{ options: { alone: true, fence: true, schema: shown.schema }, range: shown.range }];
  }
  const nearby =
    mentions.map(sentenceOf).join(". ") + task.instructions.slice(asking.range[1], asking.range[1] + 120);
  const isWithProse =
    /\b(?:then|also|and) explain|followed by|after (?:your|the) (?:explanation|reasoning)/i.test(nearby);
  const options = { alone: !isWithProse && nothingElse().test(nearby), fence: !noFence().test(nearby) };
  // A schema is more exact than the words that lead to it.
  const items = shown ? undefined : readItems(asking);
  const type = shown ? undefined : items ? "array" : readType(asking);
  const schema = shown?.schema ?? readKeys(task, asking.range[1]);
  return [
    {
      options: { ...options, ...(type && { type }), ...(items && { items }), ...(schema && { schema }) },
      range: asking.range,
      ...(shown && { repeats: [shown.range] }),
    },
  ];
}

const ofItems = String.raw`(?:array|list(?! of (?:\w+ )?(?:obj|num))) of (?:\w*\d |two |three |four |five |ten )?(string|number|integer|boolean|object)s`;
const itemsAfter = lazyPattern(
  String.raw`^ ${ofItems}\b(?!,? (?:or|and (?:str|num|int|bool|obj|arr|null))|, \w+s\b|/)`,
);
const itemsBefore = lazyPattern(String.raw`^\W*(?:return|output|give(?: me)?) an? ${ofItems} (?:in|as) $`);

/** "A JSON array of strings". A "list of objects" may be one of things, and a "list of numbers" of telephones. */
function readItems({ before, after }: { before: string; after: string }): JsonOptions["items"] {
  const word = (itemsAfter().exec(after) ?? itemsBefore().exec(before))?.[1];
  return word ? jsonOptions.parse({ items: word.toLowerCase() }).items : undefined;
}

/** "A JSON object for each city" may well come in an array, and "a JSON object or null" is either. */
function readType({ before, after }: { before: string; after: string }): JsonOptions["type"] {
  if (/^ (?:string|number|boolean|value|literal)\b|\bor (?:else )?null\b/i.test(after)) return "any";
  const type = /^ (?:array|list)\b/i.test(after)
    ? "array"
    : /^ (?:object|dict(?:ionary)?)\b/i.test(after) && "object";
  if (/\bor (?:an? |else )?(?:json|array|object|list)\b/i.test(after)) return undefined;
  if (type === "array") return type;
  const isOneOfMany = /\b(?:for (?:each|every)|per|each as)\b|^\W*(?:\w+ )?(?:each|every)\b/i.test(
    before + after,
  );
  return type === "object" && !isOneOfMany ? type : undefined;
}

/** A schema or a shape that is shown to an answer in JSON is a demand, in a fence or as an example too. */
export function unreadShapes(
  { text, instructions }: TaskText,
  checks: JsonOptions[],
  unread: Range[],
): Range[] {
  const isOpen = unread.some((range) => /schema|format|structure|\{/i.test(text.slice(...range)));
  if (isOpen) return [];
  const held = checks.flatMap((options) => (options.schema ? JSON.stringify(options.schema) : []));
  const schemas = findSchemas(text).filter(({ schema }) => !held.includes(JSON.stringify(schema)));
  const keys = findNamedKeys(text).filter(
    ([start, end]) =>
      /\S/.test(instructions.slice(start - 5, end)) && !unread.some(([from, to]) => from < end && start < to),
  );
  return [
    ...schemas.map(({ range }) => range),
    ...(held.length > 0 ? [] : [...findShapes(text), ...keys]),
  ].slice(0, 1);
}
