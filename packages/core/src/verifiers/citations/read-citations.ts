import { anyOf, lazyPattern, someWords } from "../../text/pattern";
import { isNegated } from "../../wording/clauses";
import { findRequests, type Mention, sentenceOf, widen } from "../../wording/find-mentions";
import { readQuantity } from "../../wording/read-quantity";
import type { TaskText } from "../../wording/task-text";
import type { Demand } from "../verifier";
import type { CitationsOptions } from "./citations-options";

const citing = lazyPattern(
  String.raw`\b(?:(?<links>links?|urls?)|(?:(?:direct|exact|verbatim|supporting) )?(?:quotes?|quoting|quotations?)(?! marks?))\b`,
  "gi",
);
const given = "(?:provided|attached|given|supplied|above|below|following)";
const source =
  "(?:context|documents?|sources?|texts?|articles?|passages?|transcripts?|reports?|papers?|materials?|notes|interview|contract|handbook|manual|policy|guide)";
const fromSources = lazyPattern(
  anyOf(
    // "quotes from the attached report", "links that appear in the context"
    String.raw`^ ${someWords(5)}(?:from|in) (?:the|these|this|my) (?:${given} )?${source}\b`,
    // "quote the contract"
    String.raw`^ (?:the|this) (?:${given} )?${source}\b`,
    // "only the links provided"
    String.raw`^ (?:provided|given|supplied)\b`,
  ),
);
const inventing = lazyPattern(String.raw`\b(?:invent|make up|fabricate|hallucinate)\b[^,]{0,24}$`);

export function readCitations(task: TaskText): Demand<CitationsOptions>[] {
  if (!/quot|link|url/i.test(task.instructions)) return [];
  const demands = findRequests(task, citing()).flatMap((mention) => readMention(mention) ?? []);
  demands.sort((a, b) => b.options.min - a.options.min);
  return demands.filter(
    (demand) => demand === demands.find(({ options }) => options.kind === demand.options.kind),
  );
}

function readMention(mention: Mention): Demand<CitationsOptions> | null {
  const { before, after, range } = mention;
  const kind = mention.groups.links ? "links" : "quotations";
  const words = fromSources().exec(after);
  if (isNegated(before)) return inventing().test(before) ? { options: { kind, min: 0 }, range } : null;
  // "the link between…", "explain this quote from the article"
  if (
    !words ||
    /^ (?:between|to)\b/i.test(after) ||
    (/\b(?:this|that|following|the) $/i.test(before) && !/s$/i.test(mention.text))
  )
    return null;
  const isOptional = /\b(?:only|any|all|every|if|when|where|may|can)\b(?! you)/i.test(sentenceOf(mention));
  const quantity = readQuantity(before, after);
  const min = quantity?.min ?? (isOptional ? 0 : 1);
  return {
    options: { kind, min },
    range: widen(mention, quantity?.min ? quantity.reach : 0, words[0].length),
  };
}
