import type { WorkspaceFile } from "../../case/workspace";
import { limits } from "../../limits";
import { fileName } from "../../text/find-paths";
import type { Range } from "../../text/range";
import { findSyntaxError, syntaxLanguageNames, syntaxLanguageOf } from "../syntax/find-syntax-error";
import type { SyntaxProblem } from "../syntax/syntax-problem";

export interface BinaryFormat {
  extensions: string[];
  /** The bytes that a file of the format begins with, one character each. */
  signatures: string[];
  offset?: number;
}

const binaryFormats: BinaryFormat[] = [
  { extensions: ["pdf"], signatures: ["%PDF-"] },
  {
    extensions: ["zip", "docx", "xlsx", "pptx", "odt", "ods", "odp", "epub", "jar"],
    signatures: ["PK\x03\x04"],
  },
  { extensions: ["doc", "xls", "ppt"], signatures: ["\xD0\xCF\x11\xE0"] },
  { extensions: ["rtf"], signatures: ["{\\rtf"] },
  { extensions: ["png"], signatures: ["\x89PNG"] },
  { extensions: ["jpg", "jpeg"], signatures: ["\xFF\xD8\xFF"] },
  { extensions: ["gif"], signatures: ["GIF87a", "GIF89a"] },
  { extensions: ["webp", "wav", "avi"], signatures: ["RIFF"] },
  { extensions: ["bmp"], signatures: ["BM"] },
  { extensions: ["mp3"], signatures: ["ID3", "\xFF"] },
  { extensions: ["mp4", "m4a"], signatures: ["ftyp"], offset: 4 },
  { extensions: ["gz", "tgz"], signatures: ["\x1F\x8B"] },
  { extensions: ["sqlite"], signatures: ["SQLite f"] },
  { extensions: ["parquet"], signatures: ["PAR1"] },
];

export interface FormatProblem {
  format: string;
  message: string;
  range?: Range;
  /** The file could not be read, so nothing is known about its format. Without a message, it is too large. */
  unread?: boolean;
}

interface TextFormat {
  name: string;
  parse(text: string): Promise<SyntaxProblem | null> | SyntaxProblem | null;
}

const xml: TextFormat["parse"] = async (text) => (await import("./xml-problem")).xmlProblem(text);
const table =
  (delimiters: string[]): TextFormat["parse"] =>
  async (text) =>
    (await import("./csv-problem")).csvProblem(text, delimiters);
const jsonLines: TextFormat = { name: "JSON Lines", parse: jsonLinesProblem };
const html: TextFormat = {
  name: "HTML",
  // Browsers accept any text, so only the plainest mistakes can be told.
  parse: (text) =>
    /<[a-z!]/i.test(text) && !/^\s*```/.test(text)
      ? null
      : { message: "it is plain text or Markdown", offset: 0 },
};

const textFormats = new Map<string, TextFormat>([
  ["jsonl", jsonLines],
  ["ndjson", jsonLines],
  ["csv", { name: "CSV", parse: table([",", ";"]) }],
  ["tsv", { name: "TSV", parse: table(["\t"]) }],
  ["xml", { name: "XML", parse: xml }],
  ["svg", { name: "SVG", parse: xml }],
  ["toml", { name: "TOML", parse: async (text) => (await import("./toml-problem")).tomlProblem(text) }],
  ["html", html],
  ["htm", html],
]);

/** Why a file is not what its extension says. Null when it is, or when the extension promises nothing. */
export async function findFormatProblem(
  file: WorkspaceFile,
  extension: string,
): Promise<FormatProblem | null> {
  const binary = binaryFormats.find(({ extensions }) => extensions.includes(extension));
  if (binary) {
    const head = file.head ?? (file.text === null ? null : new TextEncoder().encode(file.text.slice(0, 16)));
    const format = extension.toUpperCase();
    if (!head) return { format, message: "", unread: true };
    const start = String.fromCharCode(...head.slice(0, 16));
    const matches = binary.signatures.some((signature) => start.startsWith(signature, binary.offset));
    return matches ? null : { format, message: "it does not begin with the format's signature" };
  }
  const format = textFormats.get(extension) ?? codeFormat(extension, file.path);
  // A NUL is in no text but UTF-16, which has a mark.
  if (file.undecoded && !file.head?.includes(0))
    return {
      format: "text",
      message: "cannot be checked, since it is not UTF-8 text. Name its encoding with --encoding",
      unread: true,
    };
  if (!format) return null;
  if (file.text === null) {
    const unread = file.size > limits.file;
    return { format: format.name, message: unread ? "" : "it is not text", unread };
  }
  const problem = await format.parse(file.text);
  if (!problem) return null;
  const line = file.text.slice(0, problem.offset).split("\n").length;
  const start = Math.max(0, Math.min(problem.offset, file.text.length - 1));
  const range: Range = [start, Math.min(start + 1, file.text.length)];
  return { format: format.name, message: `${problem.message.replace(/\.$/, "")} (line ${line})`, range };
}

function codeFormat(extension: string, path: string): TextFormat | null {
  const allowsComments = /^(?:[jt]sconfig.*|devcontainer|settings|launch|tasks)\.json$/.test(fileName(path));
  const language = allowsComments
    ? "jsonc"
    : syntaxLanguageOf(/^(?:geojson|ipynb)$/.test(extension) ? "json" : extension);
  return (
    language && { name: syntaxLanguageNames[language], parse: (text) => findSyntaxError(language, text) }
  );
}

async function jsonLinesProblem(text: string): Promise<SyntaxProblem | null> {
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
    const problem = await findSyntaxError("json", line);
    if (problem) return { message: problem.message, offset: index + problem.offset };
  }
  return null;
}
