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
export function splitYamlList(text: string): SplitList | null {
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
