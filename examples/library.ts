// Crosscheck's verifiers inside a program of your own, with no server, model or disk:
//   npx tsx examples/library.ts
import { verifyCase } from "crosscheck";

const run = await verifyCase({
  task: "List 3 risks of a cache and save them to risks.md",
  output: "I have saved the three risks to risks.md.",
  files: {
    "risks.md": [
      "1. Stale entries outlive the data that they were copied from.",
      "2. A cold start sends every request to the database at once.",
    ].join("\n"),
  },
});

console.log(`${run.verdict}: ${run.reason}`);
// `repair` is worded for the model, so it can go straight into your next prompt.
for (const { status, repair } of run.findings) if (status === "failed" && repair) console.log(repair);
