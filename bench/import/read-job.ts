import { readFileSync } from "node:fs";
import { readSuite } from "@crosscheck/core/input/read-suite";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { measure } from "./measure";

// A process of its own for each file, since peak memory never falls.
const [file = "", count = "", sample = ""] = process.argv.slice(2);
// Loading the format's library is no cost of the rows.
await readSuite(readFileSync(sample), sample, builtInVerifiers);
const read = await measure(async () => {
  const { cases } = await readSuite(readFileSync(file), file, builtInVerifiers);
  if (cases.length !== Number(count)) throw new Error(`${file} gave ${cases.length} cases.`);
});
console.log(JSON.stringify({ read }));
