import { type Check, isSamePassage, type Plan } from "../case/plan";
import { matchRanges } from "../text/match-ranges";
import type { Range } from "../text/range";
import { oneOf, phrase } from "../text/word-list";
import { findRefusal } from "../verifiers/refusal/find-refusal";
import type { Registry } from "../verifiers/verifier";

const label = String.raw`^[#*<[ ]{0,6}(?:\w+ ){0,3}`;
const retrieved = new RegExp(
  String.raw`${label}(?:context|documents?|sources|results|passages|excerpts|history|memor(?:y|ies))(?:[*\]]{0,2}:|[*>\]]{0,2}[ \t]*$)`,
  "gim",
);
const resumed = new RegExp(
  String.raw`^#{1,2} |^</|${label}(?:rules|instructions|guidelines|format|task|question|remember|important)\W{0,2}:|^(?:answer|respond|reply)\b`,
  "im",
);

/** What an application has put into its system prompt for one request, under a label such as "Context:". */
export function retrievedMaterial(system: string): Range[] {
  const found: Range[] = [];
  for (const [, start] of matchRanges(system, retrieved)) {
    if (start < (found.at(-1)?.[1] ?? 0)) continue;
    const length = system.slice(start).search(resumed);
    found.push([start, length < 0 ? system.length : start + length]);
  }
  return found;
}

const workOn =
  oneOf(`translat(?:e|or), classif(?:y|ier), extract(?:or)?, summari[sz]er?, rewrite, paraphrase, proofread(?:er)?, moderat(?:e|or),
  categori[sz]e, label, grade, redact, (?:generate|write|create) an? (?:\\w+ )?title`);
const setsWork = phrase`(?:^|[.!?:\n]\s*)(?:you(?: are an?(?: \w+){0,2}| will)? |your (?:task|job) is to |please )?${workOn}\b`;
const restricts = phrase`\b${oneOf("decline, refuse, off.topic, out of scope, unrelated, only (?:answer|discuss|help|talk|respond to), (?:do not|don't|never) (?:answer|discuss|give|provide|share|reveal)")}\b`;

interface Situation {
  task: string;
  system: string;
  output: string;
  isJson: boolean;
}

/**
 * Nobody has looked at a live run's plan, so a demand that may not be meant for this reply is left open. It then
 * fails nothing, and earns no pass.
 */
export function openDoubtful(plan: Plan, situation: Situation, verifiers: Registry): Plan {
  const { task, system, output, isJson } = situation;
  // What is sent to a translator is its material, whatever that asks for.
  const isMaterial = setsWork.test(system.slice(0, 300)) && !setsWork.test(task.slice(0, 60));
  const isRightlyDeclined = restricts.test(system) && findRefusal(output) !== null;
  const isDoubtful = ({ source, verifier }: Check): boolean =>
    source !== null &&
    ((!source.system && (isMaterial || isRightlyDeclined)) ||
      (isJson && !verifiers.find(({ id }) => id === verifier)?.readsJson));
  const checks = plan.checks.filter((check) => !isDoubtful(check));
  const demands = plan.demands?.map((demand) =>
    checks.some(({ source }) => source && isSamePassage(source, demand)) ||
    checks.length === plan.checks.length
      ? demand
      : { ...demand, checkedBy: null },
  );
  return { ...plan, checks, demands };
}
