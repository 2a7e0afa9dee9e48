import { InputError } from "../../input-error";
import { readDelimited } from "../read-delimited";
import { Entry } from "./entry";
import { isAssertionType } from "./read-assertion";
import { fileName, isFile, type Reading, type Values } from "./reading";

/** Each row as the test that it stands for. */
export async function csvTests(reading: Reading, name: string, text: string): Promise<Entry[]> {
  const { rows } = readDelimited(
    text.replace(/\r\n?/g, "\n"),
    name,
    reading.env.PROMPTFOO_CSV_DELIMITER || ",",
  );
  let next = 1;
  const [head, ...body] = rows.flatMap((cells) => {
    const place = `${name}, line ${next}`;
    next += cells.join("").split("\n").length;
    return cells.length > 0 ? { place, cells } : [];
  });
  const columns = head?.cells.map((column) => column.trim()) ?? [];
  if (columns.length === 1 && /[;\t|]/.test(columns.join("")))
    throw new InputError(
      `${head?.place}: Its columns are not separated by commas. Set PROMPTFOO_CSV_DELIMITER.`,
    );
  const known =
    /^__(?:expected\d*|prefix|suffix|description|providerOutput|metric|threshold|metadata:.+|config:__expected\d*:threshold)$/;
  for (const [index, column] of columns.entries()) {
    if (/^(?:__|_expected)/i.test(column) && !known.test(column))
      reading.faults.add(`${head?.place}: The column "${column}" is not supported.`);
    if (column && columns.indexOf(column) < index)
      reading.faults.add(`${head?.place}: The column "${column}" stands twice. Keep one.`);
  }
  return reading.each(body, ({ place, cells }) => {
    if (cells.length !== columns.length)
      throw new InputError(
        `${place}: It has ${cells.length} cells, and the header has ${columns.length}. Put a cell with a comma in quotes.`,
      );
    return [Entry.at(place, testOf(columns.map((column, index) => [column, cells[index] ?? ""])), name)];
  });
}

const numberOf = (cell: string): number | string => (Number.isNaN(Number(cell)) ? cell : Number(cell));

function testOf(cells: [column: string, cell: string][]): Values {
  const filled = cells.filter(([column, cell]) => column.startsWith("__") && cell.trim() !== "");
  const own = Object.fromEntries(filled);
  const assert = filled.flatMap(([column, cell]) => {
    if (!column.startsWith("__expected")) return [];
    const threshold = own[`__config:${column}:threshold`];
    return {
      ...assertionOf(cell.trim()),
      ...(threshold && { threshold: numberOf(threshold) }),
      metric: own.__metric,
    };
  });
  const metadata = filled.flatMap(([column, cell]) =>
    column.startsWith("__metadata:") ? [[column.slice(11).replace(/\[\]$/, ""), cell]] : [],
  );
  return {
    vars: Object.fromEntries(cells.filter(([column]) => !column.startsWith("__"))),
    assert,
    options: { ...(own.__prefix && { prefix: own.__prefix }), ...(own.__suffix && { suffix: own.__suffix }) },
    metadata: Object.fromEntries(metadata),
    description: own.__description,
    providerOutput: own.__providerOutput,
    threshold: own.__threshold && numberOf(own.__threshold),
  };
}

const aliases = new Map(Object.entries({ fn: "javascript", eval: "javascript", grade: "llm-rubric" }));

/** `contains: Paris`, `similar(0.9): Hello` or `is-json`. Anything else is the text that the output must equal. */
function assertionOf(cell: string): Values {
  const file = isFile(cell) ? fileName(cell) : null;
  if (file?.isCode) return { type: file.extension === "py" ? "python" : "javascript", value: cell };
  const [, not = "", name = "", mark, value] =
    /^(not-)?([a-z][\w-]*)(?:\(([\d.]+)\))?(?::(.*))?$/s.exec(cell) ?? [];
  const type = (value !== undefined && aliases.get(name)) || name;
  if (!isAssertionType(type)) return { type: "equals", value: cell };
  const usual =
    type === "similar" ? 0.8 : /^(?:cost|latency|context-faithfulness)$/.test(type) ? 0.75 : undefined;
  return { type: not + type, value: value?.trim() || undefined, threshold: mark ? Number(mark) : usual };
}
