import { execSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../testing/scratch-folder";
import { diskEvidence as withinLimit } from "./disk-evidence";

const diskEvidence = (folders, since) => withinLimit(folders, since, 60_000);

test("finds a file from the project, from where the agent went, or by its name", async () => {
  const project = await scratchFolder();
  const here = join(project, "docs");
  mkdirSync(here);
  for (const path of ["sum.js", "docs/note.md"]) writeFileSync(join(project, path), "");
  expect(diskEvidence([project], 0).file("note.md")).toBeUndefined();
  execSync("git init -q", { cwd: project });
  const paths = ["sum.js", "docs/note.md", "note.md", "gone.js"];
  expect(paths.map(diskEvidence([project, here], 0).file)).toEqual([
    "changed",
    "changed",
    "changed",
    "missing",
  ]);
  expect(diskEvidence([project], Date.now() + 60_000).file("note.md")).toBe("unchanged");
  expect(diskEvidence([project], null).file("note.md")).toBe("present");
  expect(diskEvidence([project], null).hasCommit?.("abc1234")).toBe(false);
});
