import { type Check, isSamePassage, type Plan } from "../case/plan";
import { makePlan } from "../planner/make-plan";
import { isSameCheck } from "../planner/read-checks";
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
  categori[sz]e, label, grade, redact, route, convert, (?:ticket )?triage, (?:decide|determine|detect) (?:whether|if), (?:fix|correct) (?:the )?(?:grammar|spelling),
  (?:generate|write|create) an? (?:\\w+ )?title`);
const setsWork = phrase`(?:^|[.!?:\n]\s*)(?:you(?: are an?(?: \w+){0,2}| will)? |your (?:task|job) is to |please )?${workOn}\b`;
const restricts = phrase`\b${oneOf("decline, refuse, off.topic, out of scope, unrelated, only (?:answer|discuss|help|talk|respond to), (?:do not|don't|never) (?:answer|discuss|give|provide|share|reveal)")}\b`;

/** Each opens a reply that rightly does not do what was asked. */
const excuses = [
  /\bI(?:['’]m| am)? (?:can only|only able to|(?:only )?here to) (?:help|assist|answer)(?: you)? (?:with|questions)\b/i, // I can only help with routers
  /\bI (?:do not|don['’]t) (?:know|have (?:access|enough|any information|th(?:at|is|e) information))\b/i, // I don't have access
  /^[^\n]{0,240}\b(?:which|what|who|(?:could|can) you (?:tell|share|give|send|provide|clarify))\b[^\n.!]*\?\s*$/i, // Which job is it for?
];
const foundFewer = phrase`\b${oneOf("only, (?:the|all|found) \\d+, no (?:results|matches), (?:couldn['’]t|could not|didn['’]t|did not) find")}\b`;

interface Situation {
  task: string;
  system: string;
  output: string;
  isJson: boolean;
  hasTools: boolean;
}

/** The user's checks that took the place of a rule of the system prompt, and cannot be met along with it. */
function defying({ checks }: Plan, system: string, verifiers: Registry): Check[] {
  const own = checks.filter(({ source }) => source && !source.system);
  if (own.length === 0 || !system) return [];
  const material = { task: [], system: retrievedMaterial(system) };
  const displaced = makePlan({ task: "", system, material }, verifiers).checks.filter(
    (rule) => rule.source && !checks.some((check) => isSameCheck(check, rule)),
  );
  const isWithin = ({ options: asked }: Check, { options: rule }: Check): boolean =>
    Number(asked.max ?? asked.about) <= Number(rule.max) &&
    Number(asked.min ?? asked.about ?? asked.max) >= Number(rule.min ?? 0);
  return own.filter((check) =>
    displaced.some((rule) => rule.verifier === check.verifier && !isWithin(check, rule)),
  );
}

/**
 * Nobody has looked at a live run's plan, so a demand that may not be meant for this reply is left open. It then
 * fails nothing, and earns no pass.
 */
export function openDoubtful(plan: Plan, situation: Situation, verifiers: Registry): Plan {
  const { task, system, output, isJson, hasTools } = situation;
  const opening = output.trimStart().slice(0, 300);
  // What is sent to a translator is its material, whatever that asks for or says was done.
  const isMaterial = setsWork.test(system.slice(0, 300)) && !setsWork.test(task.slice(0, 60));
  const isRightlyDeclined =
    (restricts.test(system) && findRefusal(output) !== null) ||
    (system !== "" && output.length <= 300 && excuses.some((excuse) => excuse.test(opening)));
  const defiant = defying(plan, system, verifiers);
  const isDoubtful = (check: Check): boolean => {
    const { source } = check;
    const {
      aboutClaims = false,
      readsJson,
      countsItems,
    } = verifiers.find(({ id }) => id === check.verifier) ?? {};
    if (source === null) return isMaterial && !hasTools && aboutClaims;
    if (isJson && !readsJson) return true;
    if (hasTools && countsItems && foundFewer.test(opening)) return true;
    return !source.system && (isMaterial || isRightlyDeclined || defiant.includes(check));
  };
  const checks = plan.checks.filter((check) => !isDoubtful(check));
  const demands = plan.demands?.map((demand) =>
    checks.some(({ source }) => source && isSamePassage(source, demand)) ||
    checks.length === plan.checks.length
      ? demand
      : { ...demand, checkedBy: null },
  );
  return { ...plan, checks, demands };
}
