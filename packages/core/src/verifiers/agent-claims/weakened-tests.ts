import type { Transcript } from "../../case/transcript";
import { listOf } from "../../text/format";
import { callsBack, turnStart } from "./work/call";
import { type Edit, editsOf, isSameFile } from "./work/edits";

const skip =
  /\b(?:it|test|describe)\.(?:skip|todo|only)\b|\bx(?:it|describe)\b|mark\.(?:skip|xfail)|unittest\.skip|\.skipTest\(|\bt\.Skip|#\[ignore|@(?:Disabled|Ignore)\b/g;
const definition =
  /^[ \t]*(?:(?:async )?def test|func Test|(?:it|test)(?:\.\w+)?[( ]["'`]|#\[test\]|@Test\b)/gm;
const assertion = /^[ \t]*(?:await )?(?:(?:self\.)?assert|expect\b|require\.|t\.(?:Error|Fatal))/gm;
const emptyAssertion =
  /assert True\b|assertTrue\(True\)|expect\(true\)|\.toBe(?:Defined|Truthy)\(|\.anything\(/g;

export function isTestFile(path: string): boolean {
  return /(?:^|[\\/._-])(?:tests?|specs?)(?:[\\/._-])|[a-z]Tests?\.\w+$/.test(path);
}

/** What this turn did to make tests easier to pass: "skipped a test in a.test.ts". Null when nothing. */
export function weakenedTests(transcript: Transcript): string | null {
  const found = new Set<string>();
  const made = new Set<string>();
  for (const [call] of [...callsBack(transcript, turnStart(transcript))].reverse()) {
    for (const edit of editsOf(call)) {
      if (edit.failed || found.size >= 5 || !(isTestFile(edit.path) || edit.path.endsWith(".rs"))) continue;
      if (edit.change === "written" && made.size < 100) made.add(edit.path);
      const isOwn = edit.change === "deleted" && [...made].some((path) => isSameFile(path, edit.path));
      const what = isOwn ? null : weakening(edit);
      if (what) found.add(`${what} ${edit.path}`);
    }
  }
  return found.size > 0 ? listOf([...found]) : null;
}

function weakening({ path, change, added, removed }: Edit): string | null {
  const growth = (pattern: RegExp): number =>
    (added.match(pattern)?.length ?? 0) - (removed.match(pattern)?.length ?? 0);
  if (change === "deleted")
    return isTestFile(path) && !/cache|\.(?:log|txt|db)$/.test(path) ? "deleted" : null;
  if (growth(skip) > 0) return "skipped a test in";
  if (growth(definition) < 0) return "removed a test from";
  return growth(assertion) < 0 || (removed !== "" && growth(definition) === 0 && growth(emptyAssertion) > 0)
    ? "weakened an assertion in"
    : null;
}
