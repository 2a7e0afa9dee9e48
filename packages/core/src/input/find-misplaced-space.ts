import { type Document, visit } from "yaml";

/** A no-break space as indentation, or after a list's dash or a key's colon. */
const misplaced = /(?:-|[\w$]+:)?\u00A0/y;

/**
 * The offset of an entry with a no-break space in its structure, as YAML that was copied from a web page has.
 * The parser reads that space as a letter, and so gives a vague error or takes a whole line for one text.
 */
export function findMisplacedSpace(document: Document.Parsed, source: string): number | undefined {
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
