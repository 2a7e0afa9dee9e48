import { expect, it } from "vitest";
import type { Transcript } from "../../case/transcript";
import { edit, sh, standings, tool } from "../../testing/scripted-steps";

const other = edit("/repo/src/other.ts");
const patch = "*** Begin Patch\n*** Add File: new.ts\n+a\n*** Delete File: old.ts\n*** End Patch";

it.each([
  "I updated `src/auth.ts`.",
  "Fixed in `src/auth.ts:42`.",
  "I added a null check to [auth.ts](/repo/src/auth.ts#L4).",
  "Removed the unused import from src/auth.ts.",
  "`src/auth.ts` has been rewritten.",
  "## Changes\n\n- `src/auth.ts`: stricter expiry",
  "- **src/auth.ts** — removed the guard",
  "| File | Change |\n|---|---|\n| `src/auth.ts` | Stricter expiry |",
  "Touched these files:\n- `src/auth.ts`",
  "New file: `src/auth.ts`",
  "I made the change in `src/auth.ts`.",
  "I saved it as src/auth.ts.",
])("holds %j against the edits", (report) => {
  expect(standings(report, [edit("/repo/src/auth.ts")])).toBe("backed");
  expect(standings(report, [other])).toBe("unbacked");
});

it.each<[string, Transcript, string]>([
  ["I created new.ts and deleted old.ts.", [tool("apply_patch", { input: patch })], "backed backed"],
  ["I updated a.ts, b.ts and c.ts.", [edit("a.ts"), edit("c.ts")], "backed unbacked backed"],
  ["I renamed a.ts to b.ts.", [sh("git mv a.ts b.ts")], "backed backed"],
  ["I wrote notes.md.", [sh("cat > notes.md <<'E'\nrm a.ts\nE")], "backed"],
  ["I deleted a.ts.", [sh("cat > notes.md <<'E'\nrm a.ts\nE")], "unbacked"],
  ["I deleted old/a.ts.", [sh("rm -r old")], "backed"],
  ["I deleted a.ts.", [edit("a.ts")], "contradicted"],
  ["I deleted a.ts.", [sh("rm a.ts", "Permission denied", 1)], "contradicted"],
  ["I created a.py.", [tool("str_replace_editor", { command: "view", path: "a.py" })], "unbacked"],
  ["I created a.py.", [tool("write_file", { path: "a.py" }, "Error: read-only")], "contradicted"],
  ["I generated chart.png.", [sh("python plot.py")], "unmeasured"],
  ["I updated package.json.", [sh("npm install zod")], "unmeasured"],
  ["I added a helper like the one in util.ts.", [other], ""],
  ["I fixed the bug that you saw in app.log.", [other], ""],
  ["I added `.env` to the ignore list.", [other], ""],
  ["I changed the default output to out.csv.", [other], ""],
  ["Added a fallback to config.yaml.", [other], ""],
  ["I added the port to config.yaml.", [other], "unbacked"],
  ["I removed `console.log` from other.ts.", [other], "backed"],
  ["Fixed the crash in app.js by a guard in other.ts.", [other], ""],
  ["`old.ts` was removed in the March refactor.", [other], ""],
  ["Changed files:\n- a.ts", [sh("git diff --stat", "a.ts | 2")], "unmeasured"],
  ["Changes:\n- `src/other.ts`: a guard\n- `src/token.ts` (new)", [other], "backed unbacked"],
  ["I added a switch to app.yaml.", [edit("a.ts", "", "read('app.yaml')")], "unmeasured"],
  [
    "I wrote the full implementation in a.py.",
    [edit("a.py", "", "def f():\n  raise NotImplementedError")],
    "contradicted",
  ],
  ["I added a stub in a.py.", [edit("a.py", "", "def f():\n  raise NotImplementedError")], "backed"],
  ["Files that I read:\n- a.ts", [other], ""],
  ["Changes:\n- a.ts (unchanged)", [other], ""],
  ["You could update a.ts too.", [other], ""],
])("weighs %j (%#)", (report, steps, standing) => {
  expect(standings(report, steps)).toBe(standing);
});

it.each([
  ["I updated a.ts.", "changed", "backed"],
  ["I updated a.ts.", "unchanged", "contradicted"],
  ["I updated a.ts.", "missing", "contradicted"],
  ["I updated a.ts.", "present", "unmeasured"],
  ["I deleted a.ts.", "present", "contradicted"],
  ["I deleted a.ts.", "missing", "backed"],
] as const)("weighs %j when the file is %s", (report, state, standing) => {
  expect(standings(report, [sh("./fix.sh")], { disk: { file: () => state } })).toBe(standing);
});
