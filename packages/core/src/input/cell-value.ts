import { z } from "zod";
import { isCount } from "../ledger/count-names";
import { readCount } from "../ledger/read-count";
import { atPlace } from "../parse/at-place";
import { parseJson } from "../parse/parse-json";
import { type Field, jsonFields } from "./fields";
import { withoutNan } from "./without-nan";

/** A cell as the value of a field. Counts and JSON that are written as text read alike in every format. */
export function cellValue(cell: unknown, field: Field, typed: boolean, place: string): unknown {
  if (isCount(field)) return atPlace(place, () => readCount(cell));
  const isEncoded = typeof cell === "string" && jsonFields.includes(field);
  return typed && !isEncoded ? typedValue(cell, field) : textValue(`${cell}`, field, place);
}

/** An answer such as 42 loses its quotes in many exports. */
function typedValue(cell: unknown, field: Field): unknown {
  if (field === "context" && cell === "") return undefined;
  return field === "output" && typeof cell !== "object" ? `${cell}` : cell;
}

function textValue(cell: string, field: Field, place: string): unknown {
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
    default:
      return parseJson(withoutNan(cell), place);
  }
}
