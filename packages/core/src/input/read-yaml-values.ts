import { Composer, type Document, visit } from "yaml";
import { InputError } from "../input-error";
import { limits, megabyte } from "../limits";
import { yamlTokens } from "../parse/yaml-tokens";
import { refuseManyCases } from "./read-rows";
import type { Placed } from "./source";
import { yamlValueReader } from "./yaml-value-reader";

/** A stretch of a file that parses alone. `line` counts from 0. */
export interface Piece {
  text: string;
  line: number;
}

export interface SplitList {
  /** Null when the list is the whole document and stands under no `cases` key. */
  before: Piece | null;
  items: Piece[];
  after: Piece;
}

const pieceLength = 100_000;

/**
 * Cuts a long list of cases between its items, which indentation alone tells. The parser needs sixty times
 * a text's size in memory, and in pieces it needs that of one piece. Null when there is no such list.
 */
function splitYamlList(text: string): SplitList | null {
  if (text.length <= pieceLength) return null;
  const lines = text.split("\n");
  const isFilled = (line: string): boolean => !/^\s*(?:#|$)/.test(line);
  const key = lines.findIndex((line) => /^cases: *(?: #.*)?$/.test(line));
  const first = lines.findIndex((line, index) => index > key && isFilled(line) && line !== "---");
  const dash = /^ *-(?= |$)/.exec(lines[first] ?? "")?.[0];
  if (!dash || lines.some((line, index) => index > first && /^(?:---|\.\.\.)/.test(line))) return null;

  const piece = (start: number, end: number): Piece => ({
    text: lines.slice(start, end).join("\n") + (end < lines.length ? "\n" : ""),
    line: start,
  });
  const items: Piece[] = [];
  let [start, end, length] = [first, first, 0];
  for (const line of lines.slice(first)) {
    const opensItem = line === dash || line.startsWith(`${dash} `);
    if (!opensItem && isFilled(line) && line.slice(0, dash.length).trim() !== "") break;
    if (opensItem && length > pieceLength) {
      items.push(piece(start, end));
      [start, length] = [end, 0];
    }
    length += line.length + 1;
    end++;
  }
  if (key < 0 && end < lines.length) return null;
  items.push(piece(start, end));
  return { before: key < 0 ? null : piece(0, first), items, after: piece(end, lines.length) };
}

/** A no-break space as indentation, or after a list's dash or a key's colon. */
const misplaced = /(?:-|[\w$]+:)?\u00A0/y;

/**
 * The offset of an entry with a no-break space in its structure, as YAML that was copied from a web page has.
 * The parser reads that space as a letter, and so gives a vague error or takes a whole line for one text.
 */
function findMisplacedSpace(document: Document.Parsed, source: string): number | undefined {
  if (!source.includes("\u00A0")) return undefined;
  const starts = document.errors.map(({ pos }) => pos[0]);
  visit(document, {
    Scalar(role, { type, range }) {
      if (type === "PLAIN" && role !== "value" && range) starts.push(range[0]);
    },
  });
  return starts
    .sort((a, b) => a - b)
    .find((start) => {
      misplaced.lastIndex = start;
      return misplaced.test(source);
    });
}

const maxPieceMegabytes = 16;

/** The documents of a YAML file whose lines end in LF. With `typed`, 0.50 is a number under any key. */
export function readYamlValues(text: string, name: string, { typed = false } = {}): Placed[] {
  const readValue = yamlValueReader(typed);
  const read = ({ text: source, line }: Piece): Placed[] => {
    const placeOf = (offset: number): string =>
      `${name}, line ${line + source.slice(0, offset).split("\n").length}`;
    if (source.length > maxPieceMegabytes * megabyte) {
      throw new InputError(
        `${name} is larger than the limit of ${maxPieceMegabytes} MB for YAML that is not one list of cases, each opened by a dash.`,
      );
    }
    const tokens = yamlTokens(
      source,
      (offset) =>
        new InputError(`${placeOf(offset)}: It is nested deeper than the limit of ${limits.nesting} levels.`),
    );
    // The library's search for repeated keys takes quadratic time.
    const documents = [...new Composer({ uniqueKeys: false }).compose(tokens)];
    return documents.flatMap((document, index) => {
      const space = findMisplacedSpace(document, source);
      if (space !== undefined)
        throw new InputError(
          `${placeOf(space)} has a no-break space where YAML needs an ordinary one. Replace it, or put the text in quotes.`,
        );
      const [error] = document.errors;
      if (error)
        throw new InputError(
          `${placeOf(error.pos[0])} is not valid YAML: ${error.message.replace(/\.$/, "")}.`,
        );
      const value = readValue(document.contents, placeOf);
      return value === null
        ? []
        : { place: documents.length > 1 ? `${name}, document ${index + 1}` : name, value };
    });
  };

  const split = splitYamlList(text);
  if (!split) return read({ text, line: 0 });
  const head = split.before && (read(split.before)[0]?.value as object);
  const cases: unknown[] = [];
  for (const piece of split.items) {
    for (const entry of read(piece).flatMap(({ value }) => value)) cases.push(entry);
    refuseManyCases(cases.length, name);
  }
  if (!head) return [{ place: name, value: cases }];
  const tail = read(split.after)[0]?.value ?? {};
  if (typeof tail !== "object" || Array.isArray(tail))
    throw new InputError(
      `${name}, line ${split.after.line + 1} is not valid YAML: It is not indented as the cases above it.`,
    );
  const repeated = Object.keys(tail).find((key) => Object.hasOwn(head, key));
  if (repeated) throw new InputError(`${name}: The key "${repeated}" stands twice. Keep one.`);
  return [{ place: name, value: { ...head, cases, ...tail } }];
}
