import type { WorkspaceFile } from "../../case/workspace";
import { type Document, parseDocument } from "../../text/document";
import { extensionOf, fileName, findPaths } from "../../text/find-paths";
import { formatNumber } from "../../text/format";
import { isFenced, markdownLines } from "../../text/markdown-lines";
import type { Range } from "../../text/range";
import { wordSet } from "../../text/word-list";
import { readingsOf } from "../item-count/count-items";
import { singular } from "../item-count/counted-noun";
import { amountOf } from "../item-count/options";
import type { FileClaim } from "./read-file-claims";
import { type FileCount, readFileCount, readTotal, readUnnamedFileCount } from "./read-file-counts";
import { sentenceRange } from "./statement";
import type { TestedClaim } from "./tested-claim";

const tables = wordSet("csv tsv");
const records = wordSet("json jsonl ndjson csv tsv yaml yml");
const lists = wordSet("md markdown txt");
/** Neither a heading nor part of a list. */
const proseLine = /^(?![\s#]|[-*+•] |\d+[.)] )./m;
const anyRecord = wordSet("record row item entry object");
const noRecord = wordSet("field key value setting change update correction fix file table sheet list");

/** A file that the reply claims, or else that the task asks for or the reply names. */
export interface NamedFile {
  claim?: FileClaim;
  /** The reply only names it. */
  isMentioned?: boolean;
  file: WorkspaceFile | null;
}

/** Holds "I saved 4 orders to a.json" against the file. With one file, the count need not name it. */
export function testFileCounts(reply: Document, files: NamedFile[], task: string): TestedClaim[] {
  return files.flatMap(({ claim, file, isMentioned }) => {
    if (!file || file.origin === "earlier") return [];
    const named =
      (claim?.at && readFileCount(reply.text, claim.range, claim.at)) ?? countBeside(reply, file.path);
    const count =
      named ??
      (files.length === 1 && !isMentioned
        ? (readUnnamedFileCount(reply) ?? totalOf(file, reply, task))
        : null);
    return (count && testFileCount(count, file, task)) ?? [];
  });
}

/** A bare total may instead be that of an input, or a figure that the file reports. */
function totalOf({ path, text }: WorkspaceFile, reply: Document, task: string): FileCount | null {
  const count = records.has(extensionOf(path)) ? readTotal(reply) : null;
  if (!count || /rows|records|entries|count\b/i.test(text?.slice(0, 200) ?? "")) return null;
  const named = findPaths(`${task}\n${reply.text}`);
  return named.every((other) => fileName(other.path) === fileName(path)) ? count : null;
}

/** "a.csv has 12 rows" claims no deed, and counts all the same. */
function countBeside(reply: Document, path: string): FileCount | null {
  const name = fileName(path);
  const lines = markdownLines(reply).filter((line) => !isFenced(line) && line.text.includes(name));
  for (const line of lines.slice(0, 5)) {
    for (const { range } of findPaths(line.text.slice(0, 1_000)).filter(
      (found) => fileName(found.path) === name,
    )) {
      const sentence = sentenceRange(line, ...range).range;
      const at: Range = [line.range[0] + range[0], line.range[0] + range[1]];
      const count = isAboutNow(reply.text.slice(...sentence)) && readFileCount(reply.text, sentence, at);
      if (count) return count;
    }
  }
  return null;
}

function isAboutNow(sentence: string): boolean {
  return !/\b(?:if|when|once|will|would|should|old|original|input|source|before|previous\w*)\b/i.test(
    sentence,
  );
}

/** Null where the file's items cannot be told to be those that are counted. */
function testFileCount(
  { count, noun, range, isContent, isLeast }: FileCount,
  { path, text }: WorkspaceFile,
  task: string,
): TestedClaim | null {
  const extension = extensionOf(path);
  const word = singular(noun.word);
  const isData = records.has(extension);
  if (text === null || !(isData || lists.has(extension))) return null;
  if (noun.unit !== "items" && noun.unit !== "rows" && noun.unit !== "bullets") return null;
  // In "report.md with 3 charts" the number is not that of the file's list.
  const subject = word.replace(/y$/, "");
  const isProse = !isData && /\b(?:report|summary|article|essay|analysis)\b/i.test(`${task} ${path}`);
  const about = isProse ? path : `${task} ${path}`;
  // In "I saved 5 metrics to a.csv" they may be its columns.
  const columns = text.slice(0, text.search(/\n|$/)).split(/[,;\t]/).length;
  const areRecords =
    isContent &&
    (isData || !proseLine.test(text)) &&
    !noRecord.has(word) &&
    !(tables.has(extension) && [0, 1].includes(columns - count));
  const isNamed = anyRecord.has(word) || about.toLowerCase().includes(subject);
  if (noun.unit === "items" && !areRecords && !isNamed) return null;

  const options = { min: count, max: count, unit: noun.unit, noun: noun.word };
  const readings = readingsOf(parseDocument(text), options, path);
  const [likeliest] = readings;
  if (!likeliest) return null;
  const found = likeliest.items.length;
  // A table's rows may be counted with its header.
  const holds =
    readings.some(({ items }) => items.length === count) ||
    (noun.unit === "rows" && tables.has(extension) && count === found + 1);
  if (!holds && (likeliest.guess || (isLeast && found > count))) return null;
  const observed = holds ? count : found;
  const measured = amountOf(observed, noun.unit);
  const claim = { kind: "count", claimed: count, observed, measured, range, check: null, holds } as const;
  if (holds) return { claim };
  const said = `${path} holds ${formatNumber(count)} ${noun.word}`;
  return {
    claim,
    finding: {
      status: "failed",
      message: `Said ${said}, and it holds ${formatNumber(found)}`,
      repair: `You said that ${said}, and it holds ${formatNumber(found)}. Make the two agree.`,
    },
  };
}
