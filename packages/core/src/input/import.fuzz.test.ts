import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { fillTemplate, variablesIn } from "../case/template";
import { suiteYaml } from "../suites/suite-yaml";
import { fuzzSettings, jumbleOf, mutationOf, unlessRefused } from "../testing/fuzz";
import { answerPieces, soundFiles } from "../testing/fuzz-grammar";
import { makeWorkbook } from "../testing/make-workbook";
import { builtInVerifiers } from "../verifiers/built-in-verifiers";
import { readCases } from "./read-cases";
import { readPriceFile } from "./read-price-file";
import { readSuite } from "./read-suite";

const workbook = makeWorkbook(
  {
    Cases: [
      ["ID", "Task", "Output"],
      [1, "List 2.", true],
      [new Date(0), null, "b"],
    ],
    Notes: [["a"]],
  },
  ["B2:B3"],
);

async function readBothWays(bytes: Uint8Array) {
  for (const { case: read } of (await unlessRefused(() => readCases(bytes, "f", builtInVerifiers))) ?? [])
    expect(read.task.trim()).not.toBe("");
  const suite = await unlessRefused(() => readSuite(bytes, "f", builtInVerifiers));
  if (suite)
    expect(await readSuite(strToU8([...suiteYaml(suite)].join("")), "f", builtInVerifiers)).toEqual(suite);
}

test("a damaged file of cases is refused, or is read as a suite that can be written and read again", async () => {
  const encoding = fc.constantFrom("utf8", "utf8", "utf16le", "latin1");
  await fc.assert(
    fc.asyncProperty(mutationOf(soundFiles), encoding, (text, as) => readBothWays(Buffer.from(text, as))),
    fuzzSettings(300),
  );
});

test("so is a workbook with damage to one of its parts, or to the archive", async () => {
  const parts = unzipSync(workbook);
  const inPart = Object.entries(parts).map(([path, bytes]) => {
    const xml = strFromU8(bytes);
    const forms = [xml, xml.replace(/ r="\w+"/g, "")];
    return mutationOf(forms).map((text) => zipSync({ ...parts, [path]: strToU8(text) }));
  });
  const inArchive = fc
    .tuple(fc.noBias(fc.nat(workbook.length - 1)), fc.nat(255))
    .map(([at, byte]) => workbook.map((old, index) => (index === at ? byte : old)));
  await fc.assert(
    fc.asyncProperty(fc.oneof(...inPart, inArchive, inArchive), readBothWays),
    fuzzSettings(80),
  );
});

test("any text comes back from a suite's YAML as it went in", async () => {
  await fc.assert(
    fc.asyncProperty(
      jumbleOf(answerPieces, "\n", 5),
      jumbleOf(["a", "true", "0x1", "- "], "", 4),
      async (output, short) => {
        const cases = [
          { id: "a", task: "Do it.", output: `a${output}`, files: { "a.md": short, "b.md": output } },
        ];
        const read = await readSuite(
          strToU8([...suiteYaml({ name: "s", cases })].join("")),
          "f",
          builtInVerifiers,
        );
        expect(read.cases).toEqual(cases);
      },
    ),
    fuzzSettings(150),
  );
});

test("a template has a value put in for each variable that it names, and only once", () => {
  fc.assert(
    fc.property(jumbleOf(["{{", "}}", "{{a}}", "\\{{b}}", "{{ First Name }}", "a"]), (text) => {
      const names = variablesIn(text);
      const values = new Map(names.map((name) => [name, "{{§}}$&"]));
      const filled = fillTemplate(text, { values, subject: "template", limit: 10_000, shared: true });
      expect(filled.includes("{{§}}$&")).toBe(names.length > 0);
    }),
    fuzzSettings(300),
  );
});

test("a damaged price file is refused, or gives plain decimals and real dates", async () => {
  const prices = mutationOf([
    "a/b: free\nc/d:\n  - {inputPerMillion: 0.15, outputPerMillion: '2'}\n  - from: 2026-03-01\n    perHour: 1.5\n",
    '{"a/b": {"inputPerMillion": 1, "outputPerMillion": 2, "tiers": [{"above": 9, "inputPerMillion": 3, "outputPerMillion": 4}]}}',
  ]);
  await fc.assert(
    fc.asyncProperty(prices, async (text) => {
      for (const { price, from } of (await unlessRefused(() => readPriceFile(text, "prices"))) ?? []) {
        expect(from).not.toBeNaN();
        for (const rate of Object.values(price))
          if (!Array.isArray(rate)) expect(rate).toMatch(/^\d+(?:\.\d+)?$/);
      }
    }),
    fuzzSettings(200),
  );
});
