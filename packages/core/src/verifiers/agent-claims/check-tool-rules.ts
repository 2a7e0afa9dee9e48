import type { Transcript } from "../../case/transcript";
import { excerpt } from "../../text/format";
import { type CallRule, isToolNamed, type ToolRules } from "./tool-rules";
import { callsBack, isRecord } from "./work/call";
import { commandOutcome, type Outcome, toolOutcome } from "./work/outcome";

export interface RuleResult {
  rule: "required" | "forbidden" | "order";
  /** Null where the transcript is missing or has a gap that could change the answer. */
  holds: boolean | null;
  evidence: string;
  step: number | null;
}

/** One result for each required or forbidden call, and for each pair of neighbours in `order`. */
export function checkToolRules(rules: ToolRules, transcript: Transcript | null | undefined): RuleResult[] {
  const isWhole = transcript?.every(({ type }) => type !== "gap") ?? false;
  const calls = [...callsBack(transcript ?? [])].reverse();
  const find = (wanted: string | CallRule, withEarlier = false): { step: number; outcome: Outcome }[] => {
    const { tool, arguments: values = {} } = typeof wanted === "string" ? { tool: wanted } : wanted;
    return calls
      .filter(([call]) => withEarlier || !call.step.earlier)
      .filter(([call]) => isToolNamed(call.step.name, tool) && includes(call.fields, values))
      .map(([call, step]) => ({
        step,
        outcome: call.step.isAnswer
          ? "silent"
          : (call.script === null ? toolOutcome : commandOutcome)(call.step),
      }));
  };
  const worked = ({ outcome }: { outcome: Outcome }): boolean =>
    outcome === "succeeded" || outcome === "silent";
  const result = (
    rule: RuleResult["rule"],
    holds: boolean | null,
    evidence: string,
    step?: number,
  ): RuleResult => ({
    rule,
    holds,
    evidence: holds === null ? `${evidence}, as far as the transcript shows.` : `${evidence}.`,
    step: step ?? null,
  });
  const ifWhole = (holds: boolean): boolean | null => (isWhole ? holds : null);
  const { required = [], forbidden = [], order = [] } = rules;
  return [
    ...required.map((wanted) => {
      const tries = find(wanted);
      const [done, last] = [tries.find(worked), tries.at(-1)];
      const step = done && transcript?.[done.step];
      const did = step?.type === "tool" && step.isAnswer ? "was called" : "succeeded";
      if (done) return result("required", true, `${describe(wanted)} ${did}`, done.step);
      const holds = last?.outcome === "unfinished" ? null : ifWhole(false);
      return result(
        "required",
        holds,
        `${describe(wanted)} ${last ? "did not succeed" : "was not called"}`,
        last?.step,
      );
    }),
    ...forbidden.map((wanted) => {
      const [first] = find(wanted);
      return result(
        "forbidden",
        first ? false : ifWhole(true),
        `${describe(wanted)} was ${first ? "" : "not "}called`,
        first?.step,
      );
    }),
    ...order.slice(1).map((wanted, index) => {
      const earlier = order[index] ?? wanted;
      const [first] = find(wanted);
      if (!first) return result("order", ifWhole(true), `${describe(wanted)} was not called`);
      const isAfter = find(earlier, true).some((one) => worked(one) && one.step < first.step);
      const evidence = `${describe(wanted)} was called ${isAfter ? "after" : "before"} ${describe(earlier)} had succeeded`;
      return result("order", isAfter || ifWhole(false), evidence, first.step);
    }),
  ];
}

/** Objects may have more keys than are wanted, at any depth. */
function includes(given: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted)) {
    return (
      Array.isArray(given) &&
      given.length === wanted.length &&
      wanted.every((one, index) => includes(given[index], one))
    );
  }
  if (!isRecord(wanted)) return given === wanted;
  return isRecord(given) && Object.entries(wanted).every(([key, value]) => includes(given[key], value));
}

function describe(wanted: string | CallRule): string {
  if (typeof wanted === "string") return `\`${wanted}\``;
  return `\`${wanted.tool}\`${wanted.arguments ? ` with ${excerpt(JSON.stringify(wanted.arguments), 100)}` : ""}`;
}
