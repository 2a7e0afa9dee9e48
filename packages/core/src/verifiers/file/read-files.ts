import { workspacePath } from "../../case/workspace-path";
import { fileName, findPaths, isFolder } from "../../text/find-paths";
import { plainWords, sentenceAfter, sentenceBefore } from "../../text/sentence-around";
import { oneOf, phrase } from "../../text/word-list";
import type { TaskText } from "../../wording/task-text";
import type { Demand } from "../verifier";
import type { FileOptions } from "./options";

const store = oneOf(
  "saved?, saving, stored?, export(?:ed)?, write, written, output, put, place, dump, append, record, deliver",
);
const make = oneOf(
  "create, generate, write, make, produce, draft, prepare, build, compile, save, output, export",
);
const fileNoun = oneOf(
  "file, document, doc, report, spreadsheet, workbook, page, script, module, presentation, deck",
);
const called = oneOf("called, named, titled");
/** "a new Markdown file called " */
const aFile = String.raw`(?:(?:an?|the|my|this) )?(?:(?:[\w-]+ ){0,3}${fileNoun}:? )?(?:${called} |at |path:? )?`;

/** Each is tried on the words of the sentence before a path. */
const outputFrames = [
  phrase`\b${store}\b.* (?:to|as|into|at|in|under):? ${aFile}$`, // save them to
  phrase`\b${make}(?: me)?:? ${aFile}$`, // create a file called
  phrase`\b${make}\b.* (?:${called}|at|into|in|as):? ${aFile}$`, // generate a summary in
  phrase`\b${make} (?:\w+ ){0,3}files:? $`, // create two files:
  phrase`\b(?:convert|turn|translate|merge|combine|copy|summari[sz]e|extract)\b.* (?:to|into) ${aFile}$`,
  phrase`\b(?:output|result|answer|report)s? (?:should|must) (?:go|be) (?:to|in|into) ${aFile}$`,
  phrase`^\W*(?:output(?: file| path)?|save(?: to| as)?|destination|deliverable): $`,
  phrase`\b(?:name|call) (?:the file|it) $`,
];

const inputNouns =
  oneOf(`bugs?, errors?, issues?, code, functions?, class(?:es)?, methods?, data, text, contents?, logs?,
  entries, rows, records, items, notes, tests?, typos?, changes, values, numbers, information, \\w+ (?:listed|found|defined|described)`);
const program = oneOf(
  "script, program, function, code, app, tool, command, query, macro, class, cli, snippet, job, one-liner",
);

/** Each shows that the path is read, or is written by something other than the model. */
const otherFrames = [
  phrase`\b(?:of|for|from|about|on|read|fix|review|explain|using|summari[sz]e|analy[sz]e|tests?) (?:the|all|each|my|every) (?:\w+ ){0,2}${inputNouns} (?:in|at) ${aFile}$`,
  phrase`\b(?:is|are|was|were|have|has|I|I've|we|already) (?:been |already )?(?:saved|stored|written|wrote|put|exported)\b(?!.*\b${make}\b)`,
  phrase`\b(?:data|text|files?|list|notes|logs?) (?:stored|saved|located|written) (?:in|at) $`,
  phrase`(?<!\b(?:on|about|explaining) )\bhow (?:do|can|to|would|should)\b|^(?:why|when I|if I|what happens)\b|\b(?:I|we) (?:tried|am trying|cannot|can't)\b|\bI'm trying\b`,
  phrase`\b(?:not|never|don't|without|instead of|rather than) (?:\w+ )?(?:${store}|${make}|writing|creating)\b[^,;]*$`,
  phrase`\b(?:like|such as|e\.g\.,?|example,?|not|not to|not in|from) $`,
];

/** "a script that saves to": the program writes the file, unless the sentence comes back to "save it". */
const byProgram = phrase`\b${program}\b(?: (?:in|using|with) \S+)? (?:that|which|to(?= \w+ )(?! (?:a|the) )|should|must|will|for \w+ing)\b|^it (?:should|must|will|needs)\b`;
const savesTheWork = phrase`\b(?:save|put|store|write|place) (?:it|this|that|the ${program}) (?:to|as|in|into|at) ${aFile}$`;
const sourceFile = /\.(?:py|[cm]?js|[jt]sx?|sh|rb|go|rs|java|c|cpp|cs|php|sql|ps1)$/i;
const asksForProgram = phrase`\b(?:write|create|implement|build) (?:me )?an? (?:[\w#+-]{1,20} ){0,3}(?:function|script|program|class) (?:that|which|to)\b`;
/** "Write a Dockerfile" and "a chart in Highcharts.js" name a kind of file and a library. */
const namesKind = /(?<!\b(?:to|into|as|in) )\ban? $/i;
const library = /^[A-Z]\w*\.js$/;
const listJoint = /^["'`”’]?(?:,|,? and|,? plus) (?:an? )?["'`“‘]?$/;

export function readFiles({ instructions }: TaskText): Demand<FileOptions>[] {
  const demands = new Map<string, Demand<FileOptions>>();
  const paths = findPaths(instructions);
  if (paths.length === 0) return [];
  const programAt = asksForProgram.exec(instructions)?.index ?? Number.POSITIVE_INFINITY;
  let previousEnd: number | null = null;
  for (const { path, range } of paths) {
    const before = wordsBefore(instructions, range[0]);
    const gap: string =
      previousEnd === null ? "" : instructions.slice(previousEnd, Math.min(range[0], previousEnd + 20));
    const listed: boolean = listJoint.test(gap);
    previousEnd = listed || asksToWrite(before, path, range[0] > programAt) ? range[1] : null;
    if (previousEnd === null) continue;
    const full = inFolder(path, before, plainWords(sentenceAfter(instructions, range[1])));
    const options = { path: full };
    if (full.length <= 1_000 && !demands.has(workspacePath(full)))
      demands.set(workspacePath(full), { options, range });
  }
  return [...demands.values()];
}

/** A path alone on its line, or in a list, belongs to the sentence that ends in a colon above it. */
function wordsBefore(text: string, offset: number): string {
  const own = sentenceBefore(text, offset).replace(/["'“‘(]$/, "");
  if (!/^(?:[-•]|\d+[.)])? ?$/.test(own)) return own;
  const start = Math.max(0, offset - 400);
  const lines = text.slice(start, offset).split("\n").slice(0, -1);
  while (lines.length > 0 && /^\s*(?:(?:[-*•]|\d+[.)]) |$)/.test(lines.at(-1) ?? "")) lines.pop();
  const lead = lines.join("\n").trimEnd();
  return lead.endsWith(":") ? `${sentenceBefore(lead, lead.length)} ` : own;
}

function asksToWrite(before: string, path: string, afterProgram: boolean): boolean {
  const isBare = fileName(path) === path;
  if (isBare && namesKind.test(before)) return false;
  if (isBare && library.test(path) && /\b(?:in|to|into) $/i.test(before)) return false;
  // Data that is saved in a task about a program is that program's output.
  if (
    afterProgram &&
    /\.(?:csv|tsv|jsonl?|xlsx|png|log|txt)$/i.test(path) &&
    !/\byour (?:answer|reply)\b/i.test(before)
  )
    return false;
  if (!outputFrames.some((frame) => frame.test(before))) return false;
  if (
    byProgram.test(before) &&
    !/^(?:research|list|find|compare|describe|explain|recommend)\b/i.test(before)
  ) {
    const isTheProgram =
      sourceFile.test(path) && (savesTheWork.test(before) || /\b(?:in|at|as) $/i.test(before));
    // "Write a guide to a tool that renames photos, and save it to guide.md"
    const isAboutIt = /\.md$/i.test(path) && /, and (?:then )?save it (?:to|as|in) $/i.test(before);
    if (!isTheProgram && !isAboutIt) return false;
  }
  return !otherFrames.some((frame) => frame.test(before));
}

/** Joins a bare name to the folder that the sentence gives for it: "report.pdf in /tmp/out". */
function inFolder(path: string, before: string, after: string): string {
  if (fileName(path) !== path) return path;
  const following =
    /^["'”’]? (?:in|under|inside|to|into) (?:the )?(?:folder |directory )?["'“‘]?([^\s"'”’,;]+)["'”’]?( folder| directory)?/i.exec(
      after,
    );
  const preceding =
    /\b(?:in|to|under|into) (?:the )?(?:folder |directory )?([^\s,;]+)( folder| directory)?,? (?:as|named|with the name) $/i.exec(
      before,
    );
  const [, written = "", noun] = following ?? preceding ?? [];
  const folder = written.replace(/\.$/, "");
  if (!isFolder(folder) && !(noun && !/^(?:current|same|working|this|root|project|home|a|my)$/i.test(folder)))
    return path;
  return /[\\/]$/.test(folder) ? folder + path : `${folder}${folder.includes("\\") ? "\\" : "/"}${path}`;
}
