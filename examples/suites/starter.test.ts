import { readFileSync } from "node:fs";
import { readSuite } from "@crosscheck/core/input/read-suite";
import { makePlan } from "@crosscheck/core/planner/make-plan";
import { expandSuite } from "@crosscheck/core/suites/expand-suite";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { expect, it } from "vitest";

const demands = {
  "onboarding-steps": ["5 items"],
  "launch-risks": ["3 items"],
  "subject-lines": ["7 items"],
  "review-practices": ["4 items"],
  "interview-questions": ["6 items"],
  "product-names": ["10 items"],
  "password-steps": ["3 to 5 items"],
  "standup-file": ["a file at notes/standup.md of at least 100 bytes"],
  "checklist-file": ["a file at docs/release-checklist.md", "5 items"],
  "config-file": ["a file at config/server.json"],
  "contacts-file": ["a file at data/customers.csv"],
  "readme-file": ["a file at README.md of at least 40 bytes", "at most 79 words"],
  "product-blurb": ["at most 39 words"],
  "explain-cache": ["exactly 2 sentences"],
  "outage-text": ["at most 160 characters"],
  "team-bio": ["40 to 80 words"],
  "decline-meeting": ["exactly 2 paragraphs"],
  "extract-contact": ["valid JSON and nothing else"],
  "classify-ticket": ["JSON that follows the schema and nothing else"],
  "error-body": ["valid JSON and nothing else"],
  "weekdays-json": ["a JSON array of strings and nothing else"],
  "python-slug": ["Python that parses"],
  "javascript-total": ["JavaScript that parses"],
  "typescript-user": ["TypeScript that parses"],
  "python-file": ["a file at scripts/count_lines.py", "Python that parses"],
  "refund-reply": ['at least 1 use of "refund" and of "sorry"'],
  "plain-pitch": ['no uses of "easy" or "simple"'],
  "delay-update": ["at most 59 words", 'no uses of "unfortunately"'],
  "support-sign-off": ['a text that ends with "Is there anything else I can help with?"'],
  "incident-sections": ['the headings "Summary", "Cause", "Next steps"'],
  "plans-table": ["at least 1 table"],
  "commit-lowercase": ["1 line", "lower case only"],
  "greeting-german": ["at most 2 sentences", "a text in German"],
  "meeting-actions": ["3 items"],
  "policy-summary": ["at most 30 words"],
  "handbook-quote": ["at least 1 quotation from the sources"],
  "note-dark-mode": ["at most 30 words", 'at least 1 use of "Ledger"'],
  "note-csv-export": ["at most 25 words", 'at least 1 use of "Atlas"'],
  "note-faster-search": ["at most 40 words", 'at least 1 use of "Beacon"'],
  "note-sign-in": ["at most 20 words", 'at least 1 use of "Harbour"'],
};

it("reads from each starter task what it demands, and nothing else", async () => {
  const suite = await readSuite(
    readFileSync(new URL("starter.yaml", import.meta.url)),
    "starter.yaml",
    builtInVerifiers,
  );
  const read = expandSuite(suite, builtInVerifiers).map((entry) => [
    entry.id,
    makePlan(entry, builtInVerifiers).checks.flatMap(({ origin, asked }) =>
      origin === "standing" ? [] : asked,
    ),
  ]);
  expect(Object.fromEntries(read)).toEqual(demands);
});
