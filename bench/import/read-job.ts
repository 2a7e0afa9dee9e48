import { readFileSync } from "node:fs";
import { readSuite } from "@crosscheck/core/input/read-suite";
import { measure } from "./measure";

// A process of its own for each file, since peak memory never falls.
const [file = "", count = "", sample = ""] = process.argv.slice(2);
// Loading the format's library is no cost of the rows.
await readSuite(readFileSync(sample), sample);
const read = await measure(async () => {
  const { cases } = await readSuite(readFileSync(file), file);
  if (cases.length !== Number(count)) throw new Error(`${file} gave ${cases.length} cases.`);
});
console.log(JSON.stringify({ read }));
