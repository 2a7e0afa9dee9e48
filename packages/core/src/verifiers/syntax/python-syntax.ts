import { askRuff, type RuffDiagnostic } from "./ask-ruff";
import type { SyntaxProblem } from "./syntax-problem";

/** What a function, a loop or an earlier part of the file could make right, or a notebook allows. */
const needsSurroundings = /^(?:F404|F70[1246]|PLE0117|PLE1142)$|^nonlocal declaration not allowed/;

export async function pythonProblem(source: string): Promise<SyntaxProblem | null> {
  const [first] = (await askRuff(source).catch(nameOverflow)).sort(
    (a, b) =>
      Number(isMisplaced(a)) - Number(isMisplaced(b)) ||
      a.start_location.row - b.start_location.row ||
      a.start_location.column - b.start_location.column,
  );
  if (!first) return null;
  return {
    // A message may quote the character that it is about.
    message: first.message.replace(/\p{Cc}/gu, "").replace(/[.\s]$/, ""),
    offset: startOfRow(source, first.start_location.row) + first.start_location.column - 1,
    ...(isMisplaced(first) && { misplaced: true }),
  };
}

function isMisplaced({ code, message }: RuffDiagnostic): boolean {
  return needsSurroundings.test(code ?? "") || needsSurroundings.test(message);
}

/** Rust keeps a second stack at the start of its memory, and overflowing that one is a stray access. */
function nameOverflow(error: Error): never {
  throw /memory access out of bounds/.test(error.message) ? new RangeError(error.message) : error;
}

function startOfRow(source: string, row: number): number {
  const lineBreak = /\r\n?|\n/g;
  for (let passed = 1; passed < row; passed++) if (!lineBreak.test(source)) return source.length;
  return lineBreak.lastIndex;
}
