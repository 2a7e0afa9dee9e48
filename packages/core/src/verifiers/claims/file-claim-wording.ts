import { oneOf, phrase } from "../../text/word-list";

const stored = oneOf(
  "saved, stored, exported, downloaded, persisted, dumped, finished saving, (?:was able|managed) to (?:save|export)",
);
const made = oneOf(
  "created, generated, written, wrote, produced, placed, put, made, built, compiled, updated, added, appended, converted, prepared, documented, organi[sz]ed, recorded, copied, dropped, uploaded, attached, edited, modified, rewrote, rewritten, set up, finished (?:writing|creating|generating)",
);
const did = `(?:${stored}|${made})`;
const adverbs = String.raw`(?:(?:\w+ly|now|also|just|already|then|all|both|gone ahead and) ){0,3}`;
const fileNoun = oneOf(
  "files?, documents?, reports?, spreadsheets?, presentations?, scripts?, pages?, outputs?, results?, images?, charts?",
);
const aFile = String.raw`(?:(?:an?|the|your|this) )?(?:(?:[\w-]+ ){0,3}(?:${fileNoun}|location|path):? )?(?:(?:called|named|titled|at) )?`;

/** The words of a sentence that report the deed. */
const reports = [
  phrase`\b(?:I|we)(?:'ve| have)? ${adverbs}${did}\b`, // I have saved
  phrase`\b(?:I|we)(?:'ve| have)? .*\band ${adverbs}${did}\b`, // I read them and created
  phrase`\b(?:(?:has|have|'s) ${adverbs}been|was|were|(?:is|are|'s) now) ${adverbs}${did}\b`, // has been written
  phrase`(?:^\W*(?:(?:x|ok|done)\] )?|[-–—:!,(] ?)(?:(?:\w+ )?${fileNoun} )?${adverbs}(?!put)${did}(?: successfully)?(?::| (?:to|as|at|in|it|them|the|file|\d+)\b| $)`, // File saved to
  phrase`^\W*(?:\d+\. )?${did}\b.*\band ${adverbs}${stored}\b|^\W*(?:${did}|ran|read|parsed|processed|extracted)\b.*\b(?:and|then) ${adverbs}${did} $|, and ${stored} it (?:to|as) $`, // Made a report and saved it
  phrase`\b(?:(?:the|your|this) (?:\w+ ){0,3}(?:${fileNoun}|list|summary|analysis) (?:is|are)|it is|it's) ${adverbs}(?:${stored}|ready|available|located|(?<=now )(?=(?:at|in) ))\b`,
  phrase`\bI (?:ran|executed) .{1,80}\b(?:which|and it) ${did} `, // I ran it, which wrote
  phrase`\byou(?: can|'ll| will) (?:now )?(?:find|open|view) (?:it|them|the (?:\w+ ){0,2}(?:${fileNoun}|list|summary|deck|data)) (?:at|in)\b`,
];

/** What leads from the deed to its path. Without it the path is a source: "a summary of notes.txt". */
const destination = phrase`(?:\b(?:to|as|at|in|into|under|called|named|titled|here|location|path)|\b${did}(?: successfully)?|[:(–—→-]|->):? ?${aFile}$|\b${did} (?:an?|the|your) (?:(?!(?:that|which|to) |\w+ing $)[\w-]+ ){0,4}$`;
const source = phrase`\b(?:from|of|on|using|read|for|about|like) ${aFile}$|\b(?:of|from|on|for|using) (?:the|your|all) (?:\w+ )?(?:data|code|notes|text|rows|logs|functions?|contents?) in $`;

/** Advice, plans, conditions, denials and accounts of what a program does. */
const unreal = [
  phrase`\b(?:not|never|cannot|unable|failed|no|nothing)\b(?! only| problem)[^,;:–—]*$|n't\b[^,;:–—]*$`,
  phrase`\b(?:says?|means|indicates?|shows?|suggests?|seems|looks like)\b(?!.* and has been)`,
  phrase`\b(?:is|are) then\b|\b(?:that|which|so) (?:it )?(?:saves|writes|exports|stores|logs) (?:\w+ ){0,3}(?:to|in|as) $`,
  phrase`\b(?:if|once|after|when|whenever|assum\w+|suppos\w+|ensure|make sure|until|unless|imagine|pretend|whether|verify that|check that)\b(?! \w+ing\b)`,
  phrase`\b(?:will|would|should|could|can|may|might|must|'ll) (?!(?:now )?(?:find|open|view))(?:\w+ ){0,2}(?:be|have|save|write|create)\b`,
  phrase`\byou(?:'ve| have)? ${did}\b|\b(?:this|the) (?:code|script|command|program|function|example) (?:above |below )?\w+s\b(?<! has| was| is)`,
];

const ownDeed = phrase`^(?:\w+[,!] )?(?:I|we)(?:'ve| have)? ${adverbs}${did}\b(?!.*\b(?:you|will|would|can)\b).*\b${did}(?: it| them)? (?:to|as|at|in) ${aFile}$`;
const doneAfter = phrase`^["'”’]?(?: file)? (?:(?:(?:has|have) ${adverbs}been|was|were|(?:is|are) now) ${adverbs}(?:${did}|ready)|now contains|\(${did})\b`;
const status = "(?:successfully )?(?:saved|created|written|generated|exported)(?: successfully)?";
/** A status line: "report.pdf created" */
const doneTersely = phrase`^["'”’]?[^\w.]{1,8}${status}(?:[^\w(]{0,4}$| ?\(|, \d| with \d)`;
const opensLine = /^\W*(?:\d+[.)] |(?:output|result|file): )?\W*$/i;
const statusCell = phrase`^\W{0,4}(?:${status}|new file)\b(?! (?:by|when|if|at|on)\b)[^.]{0,30}$`;
const deedColumn = phrase`^(?:(?:output )?files? ${status}|${status} (?:files?|to|as|at))$`;
const listHeading = phrase`\b(?:files? (?:(?:that )?I(?:'ve| have)? |(?:was|were|(?:has|have) been) )?${adverbs}${did}(?: (?:or|and) ${did})?(?: successfully)?(?: (?:to|in) \S+)?|${did} files?|${did} (?:the following|these|\w+) files|${did} (?:to|at|as|in)(?: the following \w+)?|${stored} (?:it|them|the \w+) (?:to|at|as|in|here)|output files|everything (?:is|was|has been) ${stored}|(?<=^\W*)(?:files changed|(?:new|changed) files)|what I(?:'ve| have)? ${did}|^\W*(?:I(?:'ve| have)? )?${did}(?=:)|${did} (?:the following|these)(?: \w+){0,2}|${did} (?:all |both )?(?:\w+ ){0,2}files)(?: successfully| for you)?(?: \(\d+\))?\W*$`;
const locationLabel = /^\W*(?:\w+ )?(?:location|path|file(?: ?name)?): ?$/i;
const savedLabel = /^\W*(?:file ?(?:location|path)|saved (?:file|location)|output file): ?$/i;
const storedIt = phrase`\b${stored}\b(?! (?:you|time|money|the day|a lot|for))|\b${did}\b.*\b(?:(?:to|in|into) (?:an?|the|your) (?:\w+ )?(?:file|desktop|disk)|(?:the|a|your) (?:\w+ )?file)\b|\bfile\b.*\b${did}\b`;

const timeless = phrase`(?:(?<!been ${adverbs}${did} and )\b(?:is|are)|it's) ${adverbs}(?<!now )(?:${stored}|available|located) \w+ ${aFile}$|\(${did} \w+ $|\byou(?: can|'ll| will) \w+ the (?:script|file|page)\b`;
const aboutShownCode = /\b(?:we|above|below|updated|added|edited|modified|rewrote|rewritten)\b/i;
const byAnother = /^["'”’]? by (?:the|an?|your|default)\b(?! (?:\w+ )?tool)/i;
const longAgo =
  /^["'”’]? was \w+ (?:in (?:19|20)\d\d|last (?:week|month|year)|by (?:the|an?|your)\b(?! (?:\w+ )?tool))/i;
const storedWord = phrase`\b${stored}\b`;
const deedWord = phrase`\b${did}\b`;

/** Whether the words around a path say that it was written. `reported`: an earlier line told of a deed. */
export function claimsPath(before: string, after: string, reported: boolean): boolean {
  const told =
    reports.some((report) => report.test(before)) && destination.test(before) && !source.test(before);
  const labelled = savedLabel.test(before) || (reported && locationLabel.test(before));
  return (
    (told || labelled || doneAfter.test(after) || (opensLine.test(before) && doneTersely.test(after))) &&
    isReal(before) &&
    !after.endsWith("?") &&
    !byAnother.test(after) &&
    !longAgo.test(after)
  );
}

/** "I have saved it." */
export function claimsUnnamedFile(before: string, rest: string): boolean {
  const sentence = before + rest;
  return (
    storedIt.test(sentence) &&
    reports.some((report) => report.test(sentence)) &&
    isReal(before) &&
    !rest.endsWith("?")
  );
}

/** "Files created:" */
export function introducesFiles(sentence: string): boolean {
  return (
    !/\b(?:be|(?<!here |below |these |everything )(?:is|are))\b/i.test(sentence) &&
    listHeading.test(sentence) &&
    isReal(sentence)
  );
}

/** A table's cell that says "Created". */
export function isDoneStatus(cell: string): boolean {
  return statusCell.test(cell);
}

/** A table's header that says "File created". */
export function headsWrittenFiles(cell: string): boolean {
  return deedColumn.test(cell);
}

/** "b.json (skipped)", in a list of files that were written. */
export function isExcepted(words: string): boolean {
  return /❌|\b(?:not (?:yet|created|written|saved)|skipped|pending|deleted|removed|unchanged|planned|todo)\b|[(|:–—-] ?failed\b/i.test(
    words,
  );
}

/** "I have made the sheet." */
export function reportsDeed(text: string): boolean {
  return reports[0]?.test(text) ?? false;
}

/** Whether the words are as likely to tell of a program's output, or of code that the reply only shows. */
export function isTentative(before: string, after: string, showsCode: boolean): boolean {
  const sentence = before + after;
  if (/\b(?:is|are|it's|you)\b|\(/i.test(before) && timeless.test(before)) return true;
  return !storedWord.test(sentence) && (showsCode || aboutShownCode.test(sentence));
}

export function findDeed(text: string): RegExpExecArray | null {
  return storedWord.exec(text) ?? deedWord.exec(text);
}

function isReal(before: string): boolean {
  // "I could not fetch the page, but I saved" denies only its first half.
  const clause = before.split(/\b(?:but|however|so|instead)\b,? (?=I\b|the\b)/i).at(-1) ?? "";
  // In "I wrote a guide on when not to lock and saved it", the words between the two deeds are its topic.
  return !unreal.some((pattern) => pattern.test(clause)) || ownDeed.test(clause);
}
