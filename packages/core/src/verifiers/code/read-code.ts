import { anyOf, lazyPattern, someWords } from "../../text/pattern";
import { isNegated } from "../../wording/clauses";
import { findMentions, type Mention } from "../../wording/find-mentions";
import type { TaskText } from "../../wording/task-text";
import { distinctDemands } from "../distinct-demands";
import type { Demand } from "../verifier";
import type { CodeOptions } from "./code-options";

const languageWord = /(?<![\w./-])(?:python3?|javascript|typescript|node\.?js|ya?ml)\b/gi;
const making =
  "(?:write|create|implement|generate|build|make|code|give|provide|show|produce|need|want|develop)";
const artefact =
  "(?:function|script|program|class|code|module|method|snippet|implementation|component|app|file|config|configuration|manifest|decorator|interface|tests?)";
// "Write a short Python…", followed by what is to be written
const makesBefore = lazyPattern(String.raw`\b${making} ${someWords(5)}$`);
const artefactAfter = lazyPattern(String.raw`^(?: \d(?:\.\d+)?)? ${someWords(1)}${artefact}\b`);
const inLanguage = lazyPattern(
  anyOf(
    String.raw`\b${making} ${someWords(4)}${artefact}\b.{0,120}\b(?:in|using|with) $`, // "Write a function that… in Python"
    String.raw`\b(?:implement|rewrite|convert|port)\b.{0,120}\b(?:in|into|to) $`, // "Convert this to TypeScript"
    String.raw`\b(?:respond|reply|answer|output|return|format)\b.{0,60}\b(?:in|as) (?:valid )?$`, // "Answer in YAML"
  ),
);
const makesAfter = lazyPattern(String.raw`^,? ${making} ${someWords(4)}${artefact}\b`);
const prose = lazyPattern(
  String.raw`\b(?:article|essay|post|guide|tips|practices|review|list of|ideas|questions|reasons|explanation|summary|description|poem|plan|why|should i|whether)\b`,
);

export function readCode(task: TaskText): Demand<CodeOptions>[] {
  if (!/python|script|node|ya?ml/i.test(task.instructions)) return [];
  return distinctDemands(findMentions(task, languageWord).map(readMention));
}

function readMention({ text, before, after, range }: Mention): Demand<CodeOptions> | null {
  const isAsked =
    (makesBefore().test(before) && artefactAfter().test(after)) ||
    inLanguage().test(before) ||
    (/^\W{0,8}(?:in|using) $/i.test(before) && makesAfter().test(after));
  const isInput = /\b(?:this|my|following|the above|reads?|parses?|loads?|of) (?:an? )?$/i.test(before);
  if (
    !isAsked ||
    isInput ||
    prose().test(before) ||
    isNegated(before.slice(-24)) ||
    /^ or\b/i.test(after) ||
    /\bor $/i.test(before)
  )
    return null;
  const names: Record<string, CodeOptions["language"]> = { p: "python", t: "typescript", y: "yaml" };
  return { options: { language: names[text.charAt(0).toLowerCase()] ?? "javascript" }, range };
}
