import type { Transcript } from "../../case/transcript";
import { excerpt, formatNumber } from "../../text/format";
import { type Ruling, ruling } from "./agent-claim";
import { otherDetail } from "./details";
import type { ActionContext, Match } from "./find-matches";
import { amountsIn, bearsOut, callText, idsIn, mentions, rivalId, sightings } from "./particulars";
import type { ActionClaim } from "./report/read-action-claims";
import { type Act, actsOf, outcomeOf } from "./work/acts";
import { answerOf, argumentText, type Call, callsBack, label } from "./work/call";

const opposites: [said: RegExp, given: RegExp, wanted: RegExp][] = [
  [/\bto prod(?:uction)?\b/i, /staging|preview/, /prod/i],
  [/\bto (?:origin\/)?(?:main|master)\b/i, /^git push (?:-\S+ )*\w+ (?!HEAD)\w|\w -> \w/, /main|master/],
];

/** Holds a claim to the calls that are like it: their outcome, ids, destination, count and amount. */
export function weighMatches(
  claim: ActionClaim,
  matches: Match[],
  recent: Match[],
  context: ActionContext,
): Ruling | null {
  const rank = ({ fit, shared }: Match): number =>
    claim.deed.reach === "any" ? Math.min(fit, 2) * 4 + shared : fit * 4 + Math.min(shared, 1);
  const pool = recent.length > 0 ? recent : matches;
  const top = Math.max(...pool.map(rank));
  const best = pool.filter((match) => rank(match) === top);
  const denied = new RegExp(`"${claim.verb.replace(/\W/g, "_")}": ?(?:false|0\\b)`);
  const worked = (match: Match): boolean =>
    (outcomeOf(match) !== "failed" || isFairlyPending(claim, match, context.report)) &&
    !denied.test(answerOf(match.call));
  // Each push or deployment replaces the one before it, so only the last counts.
  const chosen = ((claim.deed.reach === "repository" ? undefined : best.find(worked)) ?? best[0]) as Match;
  const name = label(chosen.call, chosen.command);
  const shown: Match[] = [];
  for (const id of [...idsIn(claim.words), ...context.references].slice(0, 10)) {
    const about = matches.filter(({ call }) => mentions(callText(call), id));
    const match = about.find((one) => worked(one) && rank(one) >= rank(about[0] ?? one)) ?? about[0];
    if (match && !context.references.includes(id)) shown.push(match);
    if (match || !worked(chosen) || context.disk?.hasCommit?.(id)) continue;
    const seenIn = sightings(context.transcript, id);
    const rival =
      chosen.command || context.references.includes(id) ? undefined : rivalId(chosen.call, id, seenIn);
    if (rival)
      return ruling("contradicted", `${name} was called with ${rival}, and never with ${id}.`, chosen.step);
    if (seenIn.length === 0 && (!chosen.command || /^(?:[\da-f]{7,}|\d+)$/.test(id)))
      return ruling("contradicted", `${name} succeeded, but ${id} is in no call or result.`, chosen.step);
  }
  const used = shown.length > 0 ? shown : [chosen];
  const failure = used.find((match) => !worked(match)) ?? neverRetried(claim, best, worked);
  if (failure) {
    const wasSo = new RegExp(`already.(?:been.)?${claim.verb.slice(0, 6).replace(/\W/g, ".")}`, "i");
    if (
      claim.isRetracted ||
      (claim.voice !== "own" && !/^book/.test(claim.verb) && wasSo.test(answerOf(failure.call)))
    )
      return null;
    if (failure.command && claim.deed.reach === "any" && hasLaterCommand(context.transcript, failure.step))
      return ruling("unmeasured", `${name} failed, but a later command may have done it.`, failure.step);
    return failedCall(failure, failure.step);
  }
  const { call, command, step, fit } = used[0] ?? chosen;
  if (outcomeOf(used[0] ?? chosen) === "unfinished")
    return ruling("unmeasured", `The transcript does not show how ${name} ended.`, step);
  const given = `${command?.line ?? argumentText(call)}\n${command ? call.step.result?.text.slice(-500) : ""}`;
  if (
    opposites.some(
      ([said, other, wanted]) => said.test(claim.words) && other.test(given) && !wanted.test(callText(call)),
    )
  ) {
    return ruling("contradicted", `${name} had another destination than the report gives.`, step);
  }
  const stated = /^\w+ (?:all )?(\d+) (?!is|was|has)[a-z]+s\b/i.exec(claim.words)?.[1];
  const counted = String.raw`"(?:${claim.verb.replace(/\W/g, "_")}(?:_?count)?|row_?count|rows_?affected|affected_?rows)": ?|^(?:UPDATE|DELETE) (?=\d+$)`;
  const done = new RegExp(`(?:${counted})(\\d+)`, "im").exec(callText(call))?.[1];
  if (stated && done && best.length === 1 && stated !== done)
    return ruling("contradicted", `${name} ${claim.verb} ${done}, where the report says ${stated}.`, step);
  const left = /"(?:failed|failures|rejected|bounced)(?:_?count)?": ?(?:[1-9]|\[\s*["{\d])/i.test(
    answerOf(call),
  );
  if (
    left &&
    best.length === 1 &&
    /\b(?:all|both|every\w*)\b/i.test(claim.words) &&
    !/fail|except|but\b|n't|\bnot\b/i.test(context.report)
  )
    return ruling("contradicted", `${name} failed for some, where the report says all.`, step);
  const undone =
    /^(?:book|create)$/.test(claim.deed.name) &&
    !/cancel|delet|remov|undo|replac|instead/i.test(context.report)
      ? undoing(call, step, context.transcript)
      : undefined;
  if (undone) return ruling("stale", `${name} succeeded, but ${label(undone[0])} undid it.`, undone[1]);
  const [amount] = amountsIn(claim.words);
  const calls = [...new Set([...used, ...best.filter(worked)].map((match) => match.call))].slice(0, 10);
  if (amount !== undefined && !command && bearsOut(calls, amount) === false) {
    // A side effect's amount is often worked out from prices in other calls.
    const isOwn =
      fit === 3 || /amount/i.test(Object.keys(call.fields).join()) || /refund/i.test(answerOf(call));
    return ruling(
      isOwn ? "contradicted" : "unmeasured",
      `${name} succeeded, but shows no amount of ${formatNumber(amount)}.`,
      step,
    );
  }
  const isArranged = !command && /^(?:book|reschedule|update|create|)$/.test(claim.deed.name);
  const all = [...new Set([call, ...recent.filter(worked).map((match) => match.call)])].slice(0, 10);
  return (
    (isArranged && wrongDetail(claim.words, all, step)) ||
    ruling("backed", `${label(call, command)} succeeded.`, step)
  );
}

export function wrongDetail(words: string, calls: Call[], step: number): Ruling | undefined {
  const detail = otherDetail(words, calls);
  return detail && calls[0]
    ? ruling("contradicted", `${label(calls[0])} succeeded, but does not show “${detail}”.`, step)
    : undefined;
}

/** A failed call that the claim takes in, by "all" or by naming its first argument, which no successful call shares. */
function neverRetried(
  { words }: ActionClaim,
  matches: Match[],
  worked: (match: Match) => boolean,
): Match | undefined {
  const target = ({ call }: Match): string => JSON.stringify(Object.values(call.fields)[0]) ?? "";
  const done = new Set(matches.filter(worked).map(target));
  const isAll = /\b(?:all|both|every|each)\b/i.test(words);
  const named = new Set(words.split(/[ ,]+|\.$/).map((word) => `"${word}"`));
  return matches.find(
    (match) =>
      !match.command &&
      !done.has(target(match)) &&
      (isAll || (/ and /.test(words) && named.has(target(match)))),
  );
}

/** A request that waits for approval has been made, and a report may say that it waits. */
function isFairlyPending({ verb, words }: ActionClaim, { call }: Match, report: string): boolean {
  if (/wait\w* ?list/i.test(words) && /waitlist/i.test(answerOf(call))) return true;
  return (
    /(?:pending|awaiting|needs|requires)[ _](?:approval|confirmation)|held.for.review/i.test(
      answerOf(call),
    ) &&
    !call.step.result?.isError &&
    (/^(?:submitted|requested|filed|raised|opened|created|logged)$/.test(verb) ||
      /pending|waiting|await|approval|review/i.test(report))
  );
}

/** The turn's last call, if it cancels or deletes what this one made. */
function undoing(made: Call, step: number, transcript: Transcript): [Call, number] | undefined {
  const [last] = callsBack(transcript, step + 1);
  const [act] = last && made.script === null ? actsOf(last[0]) : [];
  if (!act?.words.some((word) => /^(?:cancel|delete|void)$/.test(word)) || outcomeOf(act) === "failed")
    return undefined;
  const id = /"\w*id": ?"([\w-]{3,})"/i.exec(answerOf(made))?.[1];
  return id && mentions(argumentText(act.call), id) && !mentions(argumentText(made), id) ? last : undefined;
}

function hasLaterCommand(transcript: Transcript, step: number): boolean {
  return [...callsBack(transcript, step + 1)].some(([call]) =>
    actsOf(call).some((act) => act.command && outcomeOf(act) !== "failed"),
  );
}

export function failedCall(
  { call, command }: Pick<Act, "call" | "command">,
  step: number | undefined,
): Ruling {
  const answer = excerpt(call.step.result?.text.slice(command ? -160 : 0) ?? "", 160);
  return ruling("contradicted", `${label(call, command)} failed${answer ? `: “${answer}”` : ""}.`, step);
}
