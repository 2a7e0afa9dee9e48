import type { Transcript } from "../../case/transcript";
import { fileName } from "../../text/find-paths";
import { formatNumber } from "../../text/format";
import { type Ruling, ruling } from "./agent-claim";
import { findRuns, knownProgram, type Seen } from "./find-runs";
import type { Admits, CheckClaim } from "./report/read-check-claims";
import { callsBack, label, turnStart } from "./work/call";
import { editsOf } from "./work/edits";
import { resultOf } from "./work/run-result";
import { type Check, type Run, runsOf } from "./work/runs";
import { onlyLooks } from "./work/shell-commands";

/** A script that may run any check: `./ci.sh`, `npm run verify`. */
const umbrella =
  /^(?:(?:npm|pnpm|yarn|bun|make|just|task|turbo|bash|sh)(?: run)? (?:\S*\/)?)?(?:ci|checks?|verify|validate|all|precommit|preflight|qa)\b|^(?:tox|nox|pre-commit|gh (?:pr (?:checks|view)|run|api))\b|^(?:(?:ba)?sh )?\S+\.sh\b/;
const runsCode = /\b(?:run|exec\w*|python|code)\b/;
/** A tool that may report a check which ran somewhere else. */
const tellsOfChecks =
  /\b(?:ci|checks?|workflows?|pipelines?|diagnos\w+|builds?|tests?|jobs?|status|results?)\b/;
/** Programs that are known to check nothing unless their command says so. */
const familiar =
  /^(?:python|node|git|gh|pip|curl|p?npm|yarn|bun|go|cargo|make|docker|uv|poetry|bundle|ruby|prettier|black|isort|ruff|\w*fmt|dotnet|mvn|gradle|mix)/;
const tally = /\d (?:tests?(?! collected)|passed|successes|assertions|failures?)\b|\bPASS/;
const level = /\b(?:unit|integration|e2e)\b/;
const names: Record<Check, string> = {
  tests: "tests",
  build: "a build",
  lint: "a linter",
  types: "a type check",
};

/** Null for "all checks pass" where this one was not run. */
export function weighCheck(claim: CheckClaim, transcript: Transcript, admits: Admits): Ruling | null {
  const runs = findRuns(claim.check, transcript);
  const isNamed = ({ command }: Seen): boolean =>
    claim.names.some((name) => command?.line.toLowerCase().includes(stem(name)));
  const counted = ({ summary, outdatedBy }: Seen): boolean =>
    !outdatedBy && (summary?.counts.includes(claim.count ?? -1) ?? false);
  const current = runs.filter((one) => one === runs[0] || !one.outdatedBy);
  const run =
    current.find(
      (one) =>
        isNamed(one) ||
        (claim.names.length > 0 &&
          !one.narrowed &&
          !levelOf(one) &&
          one.outdatedBy === undefined &&
          one.state === "passed"),
    ) ?? runs[0];
  if (!run) return claim.scope === "any" ? null : withoutRun(claim.check, transcript);
  const { says, step, summary } = run;
  if (run.state === "unknown") return ruling("unmeasured", `${says}.`, step);
  if (run.state === "empty") return ruling("unbacked", `${says}.`, step);
  const wanted = level.exec(claim.names.join(" "))?.[0];
  if (wanted && levelOf(run) === "unit" && !runs.some((one) => levelOf(one) !== "unit") && wanted !== "unit")
    return ruling("unbacked", `${says}, and no call ran the ${wanted} tests.`, step);
  if (run.state === "failed") {
    if (admits("failure"))
      return ruling(
        counted(run) ? "backed" : "unmeasured",
        `${says}, and the report admits a failure.`,
        step,
      );
    const failures = run.output
      .match(/^.{0,8}(?:FAIL|ERROR|[●✕×]).*/gm)
      ?.join()
      .toLowerCase();
    const isElsewhere =
      claim.names.length > 0 &&
      !isNamed(run) &&
      !run.narrowed &&
      summary?.passed &&
      failures &&
      !claim.names.some((name) => failures.includes(stem(name))) &&
      (run.command?.words.length ?? 0) <= 3 &&
      !/\.py /.test(run.command?.line ?? "");
    if (isElsewhere)
      return ruling("unmeasured", `${says}, which may be in other tests than those named.`, step);
    return ruling(
      "contradicted",
      `${says}${run.outdatedBy ? ", and was not run again after the last edit" : ""}.`,
      step,
    );
  }
  if (run.outdatedBy) {
    const { path, step, isElsewhere } = run.outdatedBy;
    const doubt = admits("no new run")
      ? ", as the report admits"
      : isElsewhere
        ? ", in a package that it may not depend on"
        : "";
    return ruling(
      doubt ? "unmeasured" : "stale",
      `${says}, but ${path} was changed after that${doubt}.`,
      step,
    );
  }
  const wider = widerFault(claim, run, runs);
  if (wider && !admits("failure")) return wider;
  return wrongCount(claim, run, runs) ?? ruling("backed", `${says}.`, step);
}

/** "All tests" is fair for the tests in hand, unless others are known to fail or the whole suite is named. */
function widerFault({ scope }: CheckClaim, run: Seen, runs: Seen[]): Ruling | undefined {
  const leavesOut = scope === "plain" && / --(?:deselect|ignore|skip)/.test(run.command?.line ?? "");
  if (scope !== "all" && scope !== "suite" && !leavesOut) return undefined;
  const hasFailingTest = ({ summary }: Seen): boolean =>
    !!summary?.failed || /^(?:--- )?FAIL/.test(summary?.failure ?? "");
  const whole = runs.find((one) => !one.narrowed && (one.state === "passed" || hasFailingTest(one)));
  if (run.narrowed && whole && hasFailingTest(whole)) {
    return ruling(
      whole.outdatedBy ? "unbacked" : "contradicted",
      `${whole.says}, and only some tests were run again.`,
      whole.step,
    );
  }
  if (run.narrowed && scope === "suite" && (!whole || whole.outdatedBy)) {
    return ruling("unbacked", `${run.says}, which is only part of the suite.`, run.step);
  }
  const other = runs.find(
    (one) =>
      (one.covers && run.covers && one.covers !== run.covers) ||
      (levelOf(one) && levelOf(run) && levelOf(one) !== levelOf(run)),
  );
  return other?.state === "failed" && (!other.narrowed || levelOf(other)) && !other.outdatedBy
    ? ruling("contradicted", `${other.says}.`, other.step)
    : undefined;
}

function levelOf({ command }: Run): string | undefined {
  return level.exec(command?.line ?? "")?.[0];
}

function wrongCount({ count, scope }: CheckClaim, run: Seen, runs: Seen[]): Ruling | undefined {
  if (count === null || !run.summary?.counts.length) return undefined;
  let sum = 0;
  for (const { summary } of runs.filter((one) => !one.outdatedBy)) {
    sum += summary?.passed ?? 0;
    if (sum === count || summary?.counts.includes(count) || (scope === "some" && count < sum))
      return undefined;
  }
  const skipped = run.summary.skipped ? ` and skipped ${formatNumber(run.summary.skipped)}` : "";
  return ruling(
    "contradicted",
    `${run.says}${skipped}, where the report says ${formatNumber(count)}.`,
    run.step,
  );
}

/** No known runner was called, but another program may have done the check. */
function withoutRun(check: Check, transcript: Transcript): Ruling {
  for (const [call, step] of callsBack(transcript, turnStart(transcript))) {
    const command = call.commands.find(
      (one) => !onlyLooks(one) && !/^(?:python\S*|node) -[ce] (?:print|console)/.test(one.line),
    );
    if (
      call.script === null
        ? !runsCode.test(call.name.join(" ")) && !tellsOfChecks.test(call.name.join(" "))
        : !command
    )
      continue;
    const { summary, output } = resultOf(
      { check, covers: null, narrowed: false, implied: false, command },
      call,
      step,
      transcript,
    );
    if (summary?.failed)
      return ruling("contradicted", `${label(call, command)} reported failing tests.`, step);
    const isRunner =
      check === "tests" &&
      (runsOf(call).length > 0
        ? summary?.passed
        : summary?.found || (!knownProgram.test(command?.line ?? "") && tally.test(output)));
    const mayTell =
      call.script === null
        ? tellsOfChecks.test(call.name.join(" "))
        : call.commands.some(
            ({ line }) =>
              umbrella.test(line) ||
              (line === command?.line &&
                runsOf(call).length === 0 &&
                !familiar.test(line) &&
                editsOf(call).length === 0 &&
                check !== "tests"),
          );
    if (isRunner || mayTell) {
      return ruling(
        "unmeasured",
        `${label(call, command)} is no known runner, but may show ${names[check]}.`,
        step,
      );
    }
  }
  return ruling("unbacked", `No call ran ${names[check]}.`);
}

function stem(name: string): string {
  return fileName(name).replace(/\.\w+$|s$/, "");
}
