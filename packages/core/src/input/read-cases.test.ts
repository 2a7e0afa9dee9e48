import { randomBytes } from "node:crypto";
import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { makeWorkbook } from "../testing/make-workbook";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { readCases } from "./read-cases";
import { addressCells, readWorkbook } from "./read-workbook";

const cases = [
  { id: "a", task: "Décris le thé – “vite”, svp; merci", output: "1 €" },
  { id: "b", task: 'Say "two"', output: "x\n\ny" },
];
const read = async (content) =>
  (await readCases(Buffer.from(content), "cases", builtInVerifiers)).map(
    ({ case: { variables: _, ...entry } }) => entry,
  );

const lines = cases.map((entry) => JSON.stringify(entry)).join("\n");
const rows = cases.map(Object.values);
const table = (delimiter = ",", header = ["id", "task", "output"]) =>
  [
    header,
    ...rows.map((row) =>
      row.map((cell) =>
        /["\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell,
      ),
    ),
  ]
    .map((row) => `${row.join(delimiter)}\n`)
    .join("");
const csv = table();

it.each([
  ["JSON Lines", lines],
  ["JSON Lines with CRLF and empty lines", `\r\n${lines.replace("\n", "\r\n\r\n")}\r\n`],
  ["files joined with their byte-order marks", lines.replace("\n", "\n\uFEFF")],
  ["an array", JSON.stringify(cases, null, 2)],
  ["an array with an object a line", `[\n${lines.replace("\n", ",\n")}\n]`],
  ["an object with cases", JSON.stringify({ cases })],
  ["another wrapper", JSON.stringify({ total: 2, data: cases })],
  ["indented objects in a row", cases.map((entry) => JSON.stringify(entry, null, 2)).join("\n")],
  ["keys that differ from line to line", lines.replace('"task"', '"Prompt"').replace('"output"', '"answer"')],
  ["a YAML list", stringify(cases)],
  ["YAML documents", cases.map((entry) => `---\n${stringify(entry)}`).join("")],
  [
    "a suite file with comments and CRLF",
    `# Ours\n${stringify({ name: "x", cases })}`.replaceAll("\n", "\r\n"),
  ],
  ["YAML in a code fence", `\`\`\`yaml\n${stringify({ name: "x", cases })}\`\`\`\n`],
  ["CSV", csv],
  ["a space after each delimiter", csv.replace(",1 €", ", 1 €").replace("id,task,", "id, task, ")],
  ["TSV", table("\t")],
  ["semicolons", table(";")],
  ["bars", table("|")],
  ["a sep= line", `sep=;\r\n${table(";")}`],
  ["CRLF", csv.replaceAll("\n", "\r\n")],
  ["CR", csv.replaceAll("\n", "\r")],
  ["a title", `Exported: March\n\n${csv}`],
  ["a title in brackets, padded by a spreadsheet", `[Draft] Tasks,,\n,,\n${csv},,\n,,\n`],
  ["a title that is a column's name", `Questions\n${csv}`],
  ["notes as wide as the table", `Owner,Ana,QA\nDate,1 May,final\n${csv}`],
  ["a title with commas above semicolons", `Tea, coffee, and more, 2026\n${table(";")}`],
  ["empty rows", csv.replace("\nb,", "\n\n , ,\nb,")],
  ["a repeated header", csv.replace("\nb,", "\nid,task,output\nb,")],
  ["headers in another case, with spaces", table(",", [" Case ID", "TASK ", "Model Output"])],
  ["prompt and response", table(",", ["id", "prompt", "response"])],
  ["question and answer", table(",", ["id", "Question", "Answer"])],
  ["input", table(",", ["id", "input", "completion"])],
  ["a byte-order mark", `\uFEFF${csv}`],
  ["UTF-16 LE", Buffer.from(`\uFEFF${table("\t")}`, "utf16le")],
  ["UTF-16 BE", Buffer.from(`\uFEFF${lines}`, "utf16le").swap16()],
  ["XLSX", makeWorkbook({ Cases: [["id", "task", "output"], ...rows] })],
  [
    "XLSX with a cover sheet, a title and a margin",
    makeWorkbook({
      About: [["Read me"]],
      Cases: [["Ours"], [], ...[["ID", "Prompt", "Answer"], ...rows].map((row) => [null, ...row])],
    }),
  ],
])("reads %s", async (_, content) => {
  expect(await read(content)).toEqual(cases);
});

it.each([
  [
    "one column whose cells hold commas",
    "task\nList 3 teas, briefly\nName 2, or 3",
    [{ task: "List 3 teas, briefly" }, { task: "Name 2, or 3" }],
  ],
  [
    "TSV with no quoting",
    'task\toutput\n"Hi" is what?\tA word',
    [{ task: '"Hi" is what?', output: "A word" }],
  ],
  [
    "tokens as tools export them",
    "task,input_tokens,output_tokens\nA,1.2E+03,NaN",
    [{ task: "A", usage: { inputTokens: 1200, outputTokens: null } }],
  ],
  [
    "a space before an opening quote",
    'task, output, notes\n"List 2", "Figs, ""big"", plums", x\n"Say a, ""b""",c',
    [
      { task: "List 2", output: 'Figs, "big", plums' },
      { task: 'Say a, "b"', output: "c" },
    ],
  ],
  [
    "a cell merged down over two rows",
    makeWorkbook({ Notes: [["x"]], One: [["task", "context"], ["A", "Menu"], ["B"], [], ["C"]] }, ["B2:B4"]),
    [{ task: "A", context: "Menu" }, { task: "B", context: "Menu" }, { task: "C" }],
  ],
  [
    "other keys beside the known ones",
    '{"run": 7, "cases": [{"task": "A", "content": "x", "checked": true}]}',
    [{ task: "A" }],
  ],
  ["pandas' index", ",Prompt\n1,List 5 apples.\n2,Figs", [{ task: "List 5 apples." }, { task: "Figs" }]],
  ["notes without a heading", "Prompt,\nList 5 apples.,easy", [{ task: "List 5 apples." }]],
  ["other scripts", "task,output\n列出三种茶,شاي 🍵", [{ task: "列出三种茶", output: "شاي 🍵" }]],
  [
    "an empty cell among answers",
    "task,output\nA,\nB,b",
    [
      { task: "A", output: "" },
      { task: "B", output: "b" },
    ],
  ],
  ["a column with no answer at all", "task,output\nA,", [{ task: "A" }]],
  ["an exact name beside a synonym", "task,input\nSum up {{input}},tea", [{ task: "Sum up tea" }]],
  [
    "an instruction with its input",
    '{"instruction": "Sum up", "input": "Tea", "output": 42}',
    [{ task: "Sum up", context: "Tea", output: "42" }],
  ],
  ["ordinary columns called type and files", "task,type,files\nA,faq,none", [{ task: "A" }]],
  ["a row of data that says question", "kind,prompt\nquestion,Why?", [{ task: "Why?" }]],
  ["an empty variable", "task,extra\nGo{{extra}},\nGo{{extra}},!", [{ task: "Go" }, { task: "Go!" }]],
  ["a list of tasks", "- List 3 teas\n- Name a herb", [{ task: "List 3 teas" }, { task: "Name a herb" }]],
  [
    "__proto__ as a column",
    "task,__proto__,constructor\n{{__proto__}} {{constructor}},a,b",
    [{ task: "a b" }],
  ],
  [
    "tokens and JSON in cells",
    'task;prompt_tokens;Output tokens;checks\nA;1.234;12,0;"[{""verifier"": ""json""}]"',
    [{ task: "A", usage: { inputTokens: 1234, outputTokens: 12 }, checks: [{ verifier: "json" }] }],
  ],
  [
    "a sheet's numbers, dates and truth values as they are shown",
    makeWorkbook({
      One: [
        ["id", "task", "a", "b", "c"],
        [7, "{{a}} {{b}} {{c}}", 0.1 + 0.2, new Date("2026-03-04"), true],
      ],
    }),
    [{ id: "7", task: "0.3 2026-03-04 true" }],
  ],
  [
    "YAML numbers as they are written",
    "- id: 007\n  task: Is {{v}} out?\n  v: 1.10",
    [{ id: "007", task: "Is 1.10 out?" }],
  ],
  [
    "YAML anchors and merges",
    "- &base {task: A, system: S}\n- <<: *base\n  task: B",
    [
      { task: "A", system: "S" },
      { task: "B", system: "S" },
    ],
  ],
])("reads %s", async (_, content, expected) => {
  expect(await read(content)).toEqual(expected);
});

const text = (content) => `<is><t>${content}</t></is>`;
/** Row 2 is empty, 4 and 5 are left out, B1 has only a format, and row 7 starts in column Z. */
const addressedSheet = `
  <row r="1"><c r="A1" t="inlineStr">${text("a")}</c><c r="B1" s="0"/><c r="C1"><v>1</v></c></row><row r="2"/>
  <row r="3" spans="1:2"><c r="A3"><v>2</v></c><c r="B3" t="b"><v>1</v></c></row>
  <row r="6"><c r="A6"/><c r="B6"></c><c r="C6"><v>3</v></c></row>
  <row r="7"><c r="Z7"><v>4</v></c><c r="AA7"><v>5</v></c></row>`;

it.each([
  ["cells", / r="(?!Z7)[A-Z]+\d"/g, ""],
  ["rows", / r="[^6]"/g, ""],
  ["cells and rows", / r="(?!6|Z7)\w+"/g, ""],
  ["all but the first cell after a gap", / r="(?!A6|Z7)\w+"/g, ""],
  [
    "cells and rows that have a prefix",
    /(<\/?)(?=(?:c|row)\b)| r="(?!6|Z7)\w+"/g,
    (_, open) => (open ? `${open}x:` : ""),
  ],
])("reads a sheet alike without the addresses of %s", async (_, addresses, replacement) => {
  const rowsOf = async (xml) => (await readWorkbook(makeWorkbook({ One: xml }, ["A3:A6"]), "f"))[0].rows;
  const rows = await rowsOf(addressedSheet.replace(addresses, replacement));
  expect(rows).toEqual(await rowsOf(addressedSheet));
  expect([rows[0][2], rows[2][1], rows[5][0], rows[6][26]]).toEqual(["1", "true", "2", "5"]);
});

it("adds no address to literal text or a comment, and none beyond its room", () => {
  const sheet = (address) => `<!-- <row> --><row><c${address}>${text("<![CDATA[<c>]]>")}</c></row>`;
  expect([addressCells(sheet(""), 7), addressCells(sheet(""), 6)]).toEqual([sheet(' r="A1"'), null]);
});

const large = "line, one\n".repeat(30_000);

it("reads a cell of 300 KB, and names the row, the column and the limit where one is too long", async () => {
  expect(await read(`prompt,answer\nSum up,"${large}"\nNext,x`)).toEqual([
    { task: "Sum up", output: large },
    { task: "Next", output: "x" },
  ]);
  await expect(read(`prompt,answer\n"${large}",x\nNext,x`)).rejects.toThrow(
    'cases, row 2, column "prompt" is not valid. The task is longer than the limit of 100,000 characters.',
  );
});

const aliasBomb = Array.from(
  { length: 12 },
  (_, level) => `l${level}: &l${level} [${Array(9).fill(level ? `*l${level - 1}` : "x")}]`,
).join("\n");

/** A small workbook whose directory says that a part unpacks to 300 MB. */
function zipBomb() {
  const bytes = Buffer.from(zipSync({ "xl/workbook.xml": new Uint8Array(randomBytes(300_000)) }));
  bytes.writeUInt32LE(300_000_000, bytes.lastIndexOf("PK\x01\x02") + 24);
  return bytes;
}

it.each(
  [
    [" \n", /^cases is empty/],
    ["[]", /holds no cases/],
    [`// Exported\n${lines}`, /^cases is not valid JSON/],
    ["task,output\n", /holds no cases/],
    ["Here are five things", /give its task with --task/],
    ["topic,count\ntea,3", /no column for the task, only "topic", "count"/],
    [`${lines}\n{"task": `, /^cases, line 3 is not valid JSON/],
    [`{"task": \n${lines}`, /^cases, line 1 is not valid JSON/],
    [`${lines}\n{"output": "x"}`, /^cases, line 3: The task is missing\./],
    ['[{"task": " "}]', /case 1 is not a valid case\. The task is empty/],
    ["[5]", /case 1 is not a case/],
    [
      JSON.stringify({ task: "x", files: { "a.md": "", "./a.md": "" } }),
      /"a\.md" and "\.\/a\.md" are the same file/,
    ],
    [`${"[".repeat(5000)}${"]".repeat(5000)}`, /nested deeper than the limit of 100 levels/],
    ["Title\n\ntask,output\nA,a\n,b", /^cases, row 5, column "task": The task is missing/],
    ["task,output\nA,a\nList 3, briefly,b", /^cases, row 3, column C: "b" stands beyond the last column/],
    ['task,output\nA,a\nB,"b\nC,c', /^cases, row 3: A cell opens a quote that never closes/],
    ["prompt,question\nA,B", /^cases, row 2: The columns "prompt" and "question" both give the task/],
    ["task,Task\nA,B", /The columns "task" and "Task \(column B\)" both give the task/],
    ["task,input_tokens\nA,many", /^cases, row 2, column "input_tokens": "many" is no whole number/],
    ["task,checks\nA,[oops", /^cases, row 2, column "checks" is not valid JSON/],
    [`task${",x".repeat(1000)}`, /more than the limit of 1,000 columns/],
    [`task\n${"x\n".repeat(500_100)}`, /more than the limit of 500,000 cases/],
    [
      "name: x\ncases:\n  - task: A\n    chekcs: []",
      /case 1 is not a valid case\. Unrecognized key: "chekcs"/,
    ],
    ["name: x\ncases:\n  - task: A\n   id: b", /^cases, line 4 is not valid YAML/],
    ["- task:\u00A0A", /^cases, line 1 has a no-break space where YAML needs an ordinary one/],
    ["-\u00A0task: A", /^cases, line 1 has a no-break space/],
    ["- task: A\n  output:\u00A0B", /^cases, line 2 has a no-break space/],
    ["- task: A\n\u00A0\u00A0output: B", /^cases, line 2 has a no-break space/],
    ["name:\u00A0x\ncases:\n  - task: A", /^cases, line 1 has a no-break space/],
    ["- task: A\n  task: B", /^cases, line 2: The key "task" stands twice/],
    ["name: x\ntemplate: {{topic}}\ncases: []", /line 2: .*Put text that starts with \{\{ in quotes/],
    ["- ".repeat(200_000), /line 1: It is nested deeper than the limit of 100 levels/],
    [`a: ${"[".repeat(200_000)}`, /nested deeper than the limit/],
    ["sytem: S\ncases:\n  - task: A", /Unrecognized key: "sytem"/],
    ["check: []\ncases:\n  - task: A", /Unrecognized key: "check"/],
    ["cases:\n  - task: A\n    chekcs: []", /"chekcs" looks like a slip for "checks"/],
    ["task,ouput\nA,a", /"ouput" looks like a slip for "output"/],
    ["task,output\nList 2,1. Figs\n2. Pears", /^cases, row 3: "2\. Pears" has no delimiter/],
    [Buffer.from("task\nList 3 caf\xe9s", "latin1"), /^cases is not UTF-8 text \(line 2\)/],
    [
      "task,output,input_tokens\nA,a,x\n,b,1\nC,c,1,more\nD,d,1",
      /^cases, row 2, .*\ncases, row 3, .*\ncases, row 4, .*$/,
    ],
    ['{"task": "A"}\n{"task"\n{"task": "B"}\nx', /^cases, line 2 .*\ncases, line 4 .*$/],
    [`task,output\n${",a\n".repeat(30)}`, /row 21, .*\nMore rows are faulty than these 20\.$/],
    ["- &a [*a]", /\*a names no anchor/],
    [aliasBomb, /With its aliases written out the file is larger than the limit of 256 MB/],
    [zipBomb(), /unpacks to more than the limit of 256 MB/],
    [
      makeWorkbook({ One: '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>' }),
      /spans more than the limit/,
    ],
    [
      makeWorkbook({ One: `${"<row/>".repeat(2000)}<row>${"<c/>".repeat(16_000)}<c><v>1</v></c></row>` }),
      /spans more than the limit of 30,000,000 cells/,
    ],
    [makeWorkbook({ One: '<row r="1e12"></row>' }), /damaged workbook/],
    [makeWorkbook({ One: [["task"]] }).subarray(0, 200), /damaged workbook/],
    [
      makeWorkbook({ One: '<c r="A1"><v>1</v></c>' }),
      /damaged workbook \(an element or an address is missing/,
    ],
    [
      makeWorkbook({ May: [["task"], ["A"]], June: [["task"], ["B"]] }),
      /cases on several sheets: "May", "June"/,
    ],
    [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0), /old \.xls workbook/],
    ["%PDF-1.7", /is not text\./],
    ["task,output\nList 3 teas.\0,None", /is not text \(line 2 holds a NUL character\)/],
  ].map(([content, message]) => [String(message), content, message]),
)("refuses with %s", async (_, content, message) => {
  await expect(read(content)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});
