// npm run bench:promptfoo -- PROMPTFOO [NAME...]
// Runs the configurations with both tools, compares verdicts and requests, and records promptfoo's.
// promptfoo calls home, so run this where there is no network but loopback. Build Crosscheck first.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import {
  configurations,
  intended,
  type Observed,
  observeCrosscheck,
  observePromptfoo,
  recordedFile,
} from "./observe";

const [program, ...wanted] = process.argv.slice(2);
if (!program) throw new Error("Give the path of the promptfoo command.");

const recorded: Record<string, Observed> = existsSync(recordedFile)
  ? JSON.parse(readFileSync(recordedFile, "utf8"))
  : {};
const names = configurations.filter(
  (own) => wanted.length === 0 || wanted.some((part) => own.includes(part)),
);
for (const [index, { printed, ...ours }] of (await observeCrosscheck(names)).entries()) {
  const name = `${names[index]}`;
  const theirs = await observePromptfoo(program, name);
  recorded[name] = theirs;
  writeFileSync(recordedFile, `${JSON.stringify(recorded, null, 2)}\n`);
  const agrees = isDeepStrictEqual(ours, intended(name, theirs));
  console.log(
    `${agrees ? "same     " : "DIFFERENT"} ${name}: ${theirs.verdicts} and ${ours.verdicts}, ${theirs.requests.length} requests`,
  );
  if (agrees) continue;
  process.exitCode = 1;
  for (const request of theirs.requests)
    if (!ours.requests.includes(request)) console.log(`  only promptfoo:  ${request}`);
  for (const request of ours.requests)
    if (!theirs.requests.includes(request)) console.log(`  only Crosscheck: ${request}`);
  if (ours.exitCode > 1) console.log(printed.slice(-800));
}
