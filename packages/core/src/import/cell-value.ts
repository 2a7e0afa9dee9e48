import { z } from "zod";
import { parseJson } from "../cases/parse-json";
import { InputError } from "../input-error";
import { excerpt } from "../text/format";
import type { Field } from "./fields";

/** An answer such as 42 loses its quotes in many exports. */
export function typedValue(cell: unknown, field: Field): unknown {
  if (field === "context" && cell === "") return undefined;
  return field === "output" && typeof cell !== "object" ? `${cell}` : cell;
}

/** A grid's cell as the value of a field. */
export function textValue(cell: string, field: Field, place: string): unknown {
  switch (field) {
    case "output":
    case "context":
      // One space is what follows a delimiter. More may be indentation.
      return cell.replace(/^ (?=\S)/, "");
    case "id":
    case "task":
    case "system":
      return cell.trim();
    case "type":
      return cell.trim().toLowerCase();
    case "waive":
      return cell.trim().startsWith("[") ? parseJson(cell, place) : [cell.trim()];
    case "readDemands":
      return z.stringbool().safeParse(cell.trim()).data ?? cell;
    case "inputTokens":
    case "outputTokens":
      return tokenCount(cell.normalize("NFKC").trim(), place);
    default:
      return parseJson(cell, place);
  }
}

function tokenCount(cell: string, place: string): number | null {
  if (/^(?:-|#?n\/?a|nan|null|none)$/i.test(cell)) return null;
  // Tokens are whole, so a mark before three digits can only group thousands.
  const digits = /^(\d{1,3}(?:[,.'’ ]\d{3}){1,3}|\d{1,12})(?:[.,]0{1,2})?$/.exec(cell)?.[1];
  if (digits) return Number(digits.replace(/\D/g, ""));
  if (/^\d(?:\.\d+)?e\+?\d+$/i.test(cell)) return Number(cell);
  throw new InputError(
    `${place}: "${excerpt(cell, 40)}" is no whole number of tokens. Leave an unknown count empty.`,
  );
}
