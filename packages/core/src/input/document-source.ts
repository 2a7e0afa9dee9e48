import { z } from "zod";
import { InputError } from "../input-error";
import { parseInput } from "../parse/parse-input";
import { suiteCaseSchema, suiteFileSchema, suiteSettingsSchema } from "../suites/suite";
import { fieldNamed } from "./fields";
import { nearMiss } from "./near-miss";
import { readRows, refuseManyCases, refuseManyColumns } from "./read-rows";
import type { Contents, Format, Placed, Source } from "./source";

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Tells a suite file from a plain list of records, among the values of a JSON or YAML file. */
export function documentSource(values: Placed[], name: string, format: Format): Source {
  const suite = values.find(({ value }) => isSuiteFile(value));
  if (suite && values.length > 1)
    throw new InputError(`${suite.place} is a whole suite, and the file holds more. Keep one suite a file.`);
  if (suite) return { kind: "suite", place: name, format, contents: suiteContents(suite) };

  const columns = new Set<string>();
  const entries = values.flatMap((entry) => {
    if (isConversation(entry.value)) return [{ ...entry, value: { messages: entry.value } }];
    const list = listIn(entry.value);
    return list ? numbered(list, entry.place) : [entry];
  });
  refuseManyCases(entries.length, name);
  const { rows, faults } = readRows(entries, ({ place, value }) => {
    const cells = typeof value === "string" ? { task: value } : value;
    if (!isObject(cells)) throw new InputError(`${place} is not a case. A case is an object with a "task".`);
    return { place, value: cells };
  });
  for (const { value } of rows) {
    for (const key of Object.keys(value)) columns.add(key);
    refuseManyColumns(columns.size, name);
  }
  return {
    kind: "records",
    place: name,
    format,
    table: { place: name, columns: [...columns], rows, typed: true, faults },
  };
}

/** A bare list of chat messages is one case. */
function isConversation(value: unknown): boolean {
  const has = (role: string): boolean =>
    Array.isArray(value) && value.some((one) => isObject(one) && one.role === role && "content" in one);
  return has("user") && has("assistant");
}

function isSuiteFile(value: unknown): boolean {
  if (!isObject(value) || !("cases" in value) || "task" in value) return false;
  const settings = Object.keys(suiteSettingsSchema.shape);
  return (
    typeof value.cases === "string" ||
    "name" in value ||
    "$schema" in value ||
    Object.keys(value).some((key) => nearMiss(key, settings))
  );
}

/** The list itself, or the one list of records in a wrapper such as `{"data": [...]}`. */
function listIn(value: unknown): unknown[] | null {
  if (Array.isArray(value)) return value;
  if (!isObject(value) || "task" in value) return null;
  if (Array.isArray(value.cases)) return value.cases;
  const lists = Object.entries(value).filter(
    ([key, member]) => Array.isArray(member) && isObject(member[0]) && !fieldNamed(key),
  );
  if (
    lists.length !== 1 ||
    "messages" in value ||
    Object.keys(value).some((key) => fieldNamed(key) === "task")
  )
    return null;
  return lists[0]?.[1] as unknown[];
}

function numbered(list: unknown[], place: string): Placed[] {
  refuseManyCases(list.length, place);
  return list.map((value, index) => ({ place: `${place}, case ${index + 1}`, value }));
}

/** A suite file is written to the schema, so an unknown key is a slip that would otherwise lose a check. */
function suiteContents({ place, value }: Placed): Contents {
  const head = suiteFileSchema.extend({
    cases: z
      .union(
        [z.array(z.unknown()), z.string().regex(/\S/)],
        "The cases must be a list, or the path of a file.",
      )
      .nullable(),
  });
  const { $schema: _, name, cases, ...settings } = parseInput(head, value, `${place} is not a valid suite`);
  if (typeof cases === "string") return { name, settings, casesFile: cases, cases: [], faults: [] };
  const { rows, faults } = readRows(numbered(cases ?? [], place), (entry) => ({
    place: entry.place,
    value: parseInput(suiteCaseSchema, entry.value, `${entry.place} is not a valid case`),
  }));
  return { name, settings, cases: rows, faults };
}
