import type { Transcript } from "../../../case/transcript";
import { excerpt, plural } from "../../../text/format";
import { withoutTerminalCodes } from "../../../text/terminal-codes";
import { argumentText, type Call, callsBack, label, standsAlone } from "./call";
import { commandOutcome, exitCodeOf, runningId, tellsOfFailure } from "./outcome";
import type { Check, Run } from "./runs";
import { readTestSummary, type TestSummary } from "./test-summary";

export interface RunResult {
  /** `empty`: it shows nothing, by its own doing. `unknown`: the transcript does not tell. */
  state: "passed" | "failed" | "empty" | "unknown";
  /** A sentence without its full stop. */
  says: string;
  output: string;
  summary: TestSummary | null;
}

const compilerError =
  /^.{0,200}(?:\berror(?: (?:TS|CS)\d+|\[\w+\])?: |\.go:\d+:\d+: ).*|^Found [1-9]\d* errors?.*/m;
const errorLines: Record<Exclude<Check, "tests">, RegExp[]> = {
  types: [compilerError, /^[1-9]\d* errors?, \d+ warning.*/m], // tsc, mypy, Pyright
  build: [
    compilerError,
    /^.{0,20}(?:build fail|failed to (?:compile|build|solve)|error during build|compiled with \d+ error|npm (?:ERR!|error)|ELIFECYCLE|\*\*\* .*Error).*/im,
  ],
  lint: [
    /^.{0,4}\d+ problems? \([1-9].*|^Found [1-9]\d* errors?(?!.* 0 remaining).*|^.{0,40}[1-9]\d* offenses? detected/m, // ESLint, Ruff, Biome, RuboCop
    /^\S{1,200}:\d+:\d+: (?:[A-Z]+\d+|.*\(\w+\)$).*|^ *\d+:\d+ +error .*|^(?:\S{1,200}:\d+: )?error(?:\[\w+\])?: .*/m, // Flake8, golangci-lint, Clippy
  ],
};
const printedStatus = /^(?:[\w ]{0,20}(?:exit|rc|status|code)\w*\W{1,3})?(\d{1,3})\s*(?:<\/output>)?\s*$/i;
const hopeful = /\b(?:ok|pass(?:ed|es)?|success\w*)\b|[✓✔]|truncated|elided/i;

/** How a run ended, by its exit code and by what it printed. */
export function resultOf(run: Run, call: Call, index: number, transcript: Transcript): RunResult {
  const parts = [call, ...followUps(call, index, transcript)];
  const last = (parts.at(-1) ?? call).step;
  const output = ownOutput(call, parts.map(({ step }) => step.result?.text ?? "").join("\n"));
  const summary = run.check === "tests" ? readTestSummary(output) : null;
  const result = (state: RunResult["state"], says: string): RunResult => ({
    state,
    says: `${label(call, run.command)} ${says}`,
    output,
    summary,
  });
  const printed =
    /\$\?|PIPESTATUS/.test(call.script ?? "") &&
    (run.command?.hiddenBy !== "a pipe" || /PIPESTATUS/.test(call.script ?? ""))
      ? output
          .trimEnd()
          .split("\n")
          .slice(-2)
          .map((line) => printedStatus.exec(line)?.[1])
          .find(Boolean)
      : undefined;
  const hiddenBy = printed ? null : run.command?.hiddenBy;
  const outcome = printed ? (printed === "0" ? "succeeded" : "failed") : commandOutcome(last);
  const exitedWell = outcome === "succeeded" && !hiddenBy;
  const error =
    run.check === "tests"
      ? summary?.failure
      : errorLines[run.check].map((line) => line.exec(output)?.[0]).find(Boolean);

  if (summary?.failed) return result("failed", `reported ${plural(summary.failed, "failure")}`);
  if (summary?.ranNone && !error)
    return result("empty", summary.skipped ? "skipped every test" : "ran no tests");
  // Passing tests may log errors, and one script's output may hold another check's.
  const isOwnError = summary
    ? !(summary.found && /^(?:ERROR:|Traceback|\w+Error)/.test(error ?? "")) &&
      (!exitedWell || /FAIL/.test(error ?? ""))
    : !exitedWell;
  if (error && isOwnError) return result("failed", `printed “${excerpt(error, 100)}”`);
  if (outcome === "failed" && (printed || standsAlone(call, run.command))) {
    const code = printed ?? exitCodeOf(last);
    return result("failed", code ? `exited with code ${code}` : "failed");
  }
  if (call.script === null && tellsOfFailure(output))
    return result("failed", `answered “${excerpt(output, 100)}”`);
  if (summary?.found)
    return result("passed", summary.passed ? `passed ${plural(summary.passed, "test")}` : "passed");
  if (exitedWell) return result("passed", "succeeded");
  if (outcome === "unfinished") return result("unknown", "has no result in the transcript");
  if (outcome === "failed") return result("unknown", "is part of a script that failed");
  const isDiscarded = run.command?.writes.length;
  if (!summary && !isDiscarded) return result("passed", "printed no error");
  if (
    !hiddenBy ||
    hopeful.test(output) ||
    /\bgrep\b|&& echo/.test(call.script ?? "") ||
    run.command?.writes.some((path) => path !== "/dev/null")
  ) {
    return result("unknown", "shows neither an exit code nor a summary");
  }
  return result("empty", `printed no summary, and ${hiddenBy} hid its exit code`);
}

/** The later calls that fetch the output of a command left running. */
function followUps(call: Call, index: number, transcript: Transcript): Call[] {
  const id = runningId(call.step);
  if (!id) return [];
  const names = new RegExp(String.raw`\b${id}\b`);
  return [...callsBack(transcript, index + 1)]
    .flatMap(([later]) => (names.test(argumentText(later).slice(0, 300)) ? [later] : []))
    .reverse();
}

/** The start and end of the output, without what the script itself echoed. */
function ownOutput(call: Call, text: string): string {
  const ends = text.length > 60_000 ? `${text.slice(0, 20_000)}\n${text.slice(-40_000)}` : text;
  let output = withoutTerminalCodes(
    call.script !== null && ends.startsWith('{"')
      ? ends.replace(/\\[nr]|": ?"|"(?=[,}])/g, "\n").replaceAll("\\t", "\t")
      : ends,
  );
  for (const { words } of call.commands.slice(0, 50)) {
    const echoed = /^(?:echo|printf)$/.test(words[0] ?? "")
      ? words
          .slice(1)
          .filter((word) => !/^-\w$/.test(word))
          .join(" ")
      : "";
    for (const line of echoed.split(/\\n|\n/, 20)) if (line.length > 1) output = output.replace(line, "");
  }
  return output;
}
