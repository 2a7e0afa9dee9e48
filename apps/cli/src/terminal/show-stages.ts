import { ownChecks, type Plan } from "@crosscheck/core/case/plan";
import { demandsOf } from "@crosscheck/core/judge/coverage";
import { describeStage } from "@crosscheck/core/run/describe-stage";
import type { PipelineEvent } from "@crosscheck/core/run/run-event";
import type { RunSpec } from "@crosscheck/core/run/run-spec";
import { weighedStanding } from "@crosscheck/core/run/weigh-tests";
import { colours, statusLabel } from "./colours";
import { liveArea } from "./live-area";
import { printable } from "./printable";
import { reportDemands } from "./report-demands";

const spinner = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const tailLines = 4;

/** Reports a run's stages on standard error. A terminal also shows the end of the reply as it is written. */
export async function showStages(spec: RunSpec): Promise<{ show(event: PipelineEvent): void; stop(): void }> {
  const live = await liveArea(process.stderr);
  const say = (line: string): void => {
    live?.clear();
    console.error(line);
  };
  const sayPlan = (plan: Plan): void => {
    const checks = ownChecks(plan).map(({ asked, planner }) =>
      planner ? `${asked} (by ${planner})` : asked,
    );
    say(`Plan: ${printable(checks.join("; ")) || "no check of its own"}`);
    for (const line of reportDemands(demandsOf(plan, spec.judge !== null))) say(line);
  };
  let { plan } = spec;
  sayPlan(plan);

  let call: { label: string; began: number; text: string } | null = null;
  let frame = 0;
  const draw = (): void => {
    if (!call) return;
    const width = (process.stderr.columns || 80) - 6;
    const tail = printable(call.text)
      .split("\n")
      .filter((line) => line.trim())
      .slice(-tailLines);
    const seconds = Math.floor((Date.now() - call.began) / 1000);
    const head = `${colours.cyan(spinner.charAt(frame++ % spinner.length))} ${call.label} ${colours.dim(`${seconds} s`)}`;
    live?.draw([head, ...tail.map((line) => colours.dim(`  │ ${line.slice(-width)}`))].join("\n"));
  };
  const timer = live ? setInterval(draw, 100) : undefined;

  return {
    stop() {
      clearInterval(timer);
      say("");
    },
    show(event) {
      if (event.type === "text" && call) call.text = (call.text + event.text).slice(-2000);
      if (event.type === "call-started") {
        call = { label: describeStage(event.call), began: Date.now(), text: "" };
        if (!live) say(call.label);
      }
      if (event.type === "call-ended") {
        const { usage, durationMs, error, status } = event.call;
        const counts = `${usage.inputTokens ?? "?"} in, ${usage.outputTokens ?? "?"} out, ${((durationMs ?? 0) / 1000).toFixed(1)} s`;
        const result =
          status === "completed" ? colours.dim(counts) : colours.yellow(printable(error ?? status));
        say(`${live ? call?.label : ""}  ${result}`);
        call = null;
      }
      if (event.type === "planned") {
        plan = event.plan;
        for (const { proposed, why } of event.refused) say(printable(`  refused ${proposed}: ${why}`));
        if (event.problem) say(`  the planner's reply could not be used: ${event.problem}`);
        if (event.plan.checks.length > spec.plan.checks.length) sayPlan(event.plan);
      }
      if (event.type === "verified") {
        const findings = event.findings.filter(({ ask }) => !ask);
        const status = weighedStanding(plan, event.findings, ({ ask }) => !ask);
        const cause = status !== "passed" && findings.find((finding) => finding.status === status);
        const why = cause ? `: ${cause.message}` : "";
        say(`  checks ${statusLabel(status)}${printable(why)}`);
      }
      if (event.type === "answered")
        for (const { finding } of event.findings)
          if (finding.status !== "inconclusive")
            say(`  ${statusLabel(finding.status)} ${printable(finding.message)}`);
      if (event.type === "scored") say(`  scored ${event.score.composite} of 10`);
      if (event.type === "judge-unreadable")
        say(`  the judge's reply could not be read: ${printable(event.problem)}`);
      if (event.type === "judge-requoted") say(`  the judge is asked again: ${printable(event.problem)}`);
      if (event.type === "abstained") say(`  no vote: ${printable(event.fault.message)}`);
    },
  };
}
