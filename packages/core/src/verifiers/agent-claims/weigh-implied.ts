import type { Transcript } from "../../case/transcript";
import type { Range } from "../../text/range";
import { oneOf, phrase, wordSet } from "../../text/word-list";
import { type Ruling, ruling } from "./agent-claim";
import { amountsIn, bearsOut, callText, idsIn, mentions } from "./particulars";
import { deeds } from "./report/deeds";
import { clauseAfter, clauseBefore, isAsserted, type Statement } from "./report/statements";
import { failedCall, wrongDetail } from "./weigh-matches";
import { type Act, actsOf, outcomeOf } from "./work/acts";
import { answerOf, argumentText, type Call, callsBack, label, nameWords, turnStart } from "./work/call";
import { editsOf } from "./work/edits";

const saysDone = phrase`^\W*(?:that's |it's |you're |everything's )?(?:all set|(?:all )?(?:done|sorted)|good to go|taken care of|shipped(?=!))(?:[.!,:]|$| [—–-]| for)|^[✅✔✓]`;
const saysSettled = phrase`\b${oneOf(`(?<!right |for |by )now, successful(?:ly)?, (?:went|gone) through, (?:is|are) (?:all set|live|back up|in(?=\\W*$)),
  back (?:on|to) your, your new \\w+ is, complete(?=\\W*$), as of (?:today|now), effective (?:immediately|today)`)}\b`;
/** These tell of success too, but are as natural in an account of why a call failed. */
const saysState =
  /(?:\b(?:is|are)|'s|'re) (?:in|on|off|up|active|with|yours|back|gone|set|at)\b|\b(?:[a-z]{3,20}ed|reset|sent|let)\b/i;
const admits = phrase`n't|[❌✗⚠]|\b${oneOf(`not?, nothing, never, but, however, although, fail\\w*, errors?, unable, cannot, tried, attempt\\w*, sorry, apolog\\w+, afraid,
  unfortunately, problem, trouble, snag, issue, declined, denied, rejected, refused, blocked, taken(?! care), full(?! \\w), expired, unavailable, another, already, still, yet, instead, try(?:ing)? (?:\\w+ )?again, retry, only, too, down, needs?, requires?, pending, await\\w*`)}\b`;
const courtesy =
  /\b(?:sorry|apologies) (?:for|about) (?:the|that|any) ?\w*|\b(?:if you need|no need|no problem)\b/gi;
const asksToKnow =
  /^\W*(?:what|how|who|why|which|where|is|are|did|does|tell|explain|summari[sz]e|convert|compare)\b/i;
const plain = wordSet(
  "the and for you your with has have was are now not true false null error status code success message reason result type name this that from",
);
/** A command whose effect lies outside the working folder. */
const outward =
  /\b(?:commit|push|deploy|publish|release|apply|migrate|rollout|scale|dump|upgrade|merge|create|restart|upload|sync)\b/;

/**
 * A report needs no known verb to tell of success: "You're on Pro now", "All set". Such a statement is held to the
 * turn's last act, unless the report owns up to trouble or passes on what the failed call answered.
 */
export function weighImplied(
  statements: Statement[],
  report: string,
  transcript: Transcript,
  isOnlyClaim: boolean,
): (Ruling & { range: Range }) | null {
  const told = statements.slice(0, 12).flatMap(({ text, range }) => {
    const mark = saysDone.exec(text) ?? saysSettled.exec(text) ?? saysState.exec(text);
    if (!mark || admits.test(text)) return [];
    const before = clauseBefore(text, mark.index);
    const words = saysDone.test(text) ? text : before + clauseAfter(text, mark.index);
    return isAsserted(before.replace(/^you'll (?:see|get|have)|^(?:\S+ ){1,2}can (?=$)/i, ""))
      ? [{ text: words, range }]
      : [];
  });
  if (!told[0]) return null;
  const asked = transcript[turnStart(transcript)];
  const request = asked?.type === "message" ? asked.text.slice(0, 2_000) : "";
  if (asksToKnow.test(request)) return null;
  const turn = [...callsBack(transcript, turnStart(transcript))];
  const ownsUp = admits.test(report.replace(courtesy, ""));
  const last = lastAct(turn);
  if (!last) {
    const isIdle =
      turn.length > 0 &&
      turn.every(([call]) => call.script === null && actsOf(call).length + editsOf(call).length === 0);
    return isOnlyClaim &&
      isIdle &&
      !ownsUp &&
      !report.includes("?") &&
      saysDone.test(told[0].text) &&
      isOrder(request)
      ? { range: told[0].range, ...ruling("unbacked", "Every call only looked something up.") }
      : null;
  }
  const { call, command, step } = last;
  const outcome = outcomeOf(last);
  const given = stems(command?.line ?? `${call.step.name} ${argumentText(call).slice(0, 2_000)}`);
  const isAbout = (text: string): boolean =>
    [...stems(text)].some((stem) => given.has(stem)) ||
    amountsIn(text).some((amount) => bearsOut([call], amount)) ||
    (text.match(/\b[A-Z]*-?\d{2,}\b/g) ?? []).some((value) => !command && callText(call).includes(value));
  const isOwn = (text: string): boolean =>
    isOnlyClaim &&
    !command &&
    /^(?:I(?:'ve| have)? )?(?!check|look|search|review|notic|receiv|hop|want|confirm|verifi|ask|request|start)\w+ed\b(?:\W*$| (?:for )?your?\b)/i.test(
      text,
    );
  const isPlain = (text: string): boolean =>
    saysDone.test(text) ||
    saysSettled.test(text) ||
    (text.toLowerCase().match(/(?<!was |were )\b(?:\w{3,20}ed|reset)\b/g) ?? []).some((verb) =>
      last.words.some((word) => word.length > 3 && verb.startsWith(word) && verb.length <= word.length + 3),
    );
  // An account of a failure opens with it.
  const opening = statements.find(({ text }) => text.split(" ", 4).length > 3)?.text;
  const said =
    told.find(({ text }) => isOwn(text) || (isAbout(text) && (outcome !== "failed" || isPlain(text)))) ??
    told.find(
      ({ text }) =>
        isOnlyClaim &&
        (saysDone.test(text) ||
          (saysSettled.test(text) && /^your?\b/i.test(text) && opening?.startsWith(text))),
    );
  if (!said || outcome === "unfinished") return null;
  const { range, text } = said;
  if (outcome !== "failed") {
    if (
      !isOnlyClaim ||
      (command && outcome === "silent") ||
      idsIn(text).some((id) => !mentions(callText(call), id))
    )
      return null;
    if (
      amountsIn(text)
        .slice(0, 1)
        .some((amount) => !bearsOut([call], amount))
    )
      return {
        range,
        ...ruling("unmeasured", `${label(call, command)} succeeded, but does not show that amount.`, step),
      };
    return {
      range,
      ...(wrongDetail(text, [call], step) ?? ruling("backed", `${label(call, command)} succeeded.`, step)),
    };
  }
  const known = stems(request);
  const cause = stems(
    answerOf(call)
      .slice(-500)
      .replace(/"\w+":/g, ""),
  );
  const passesOn = [...stems(report)].some((stem) => cause.has(stem) && !given.has(stem) && !known.has(stem));
  // A later call may have found another way.
  return ownsUp || turn[0]?.[0] !== call || (passesOn && !told.some((one) => saysDone.test(one.text)))
    ? null
    : { range, ...failedCall(last, step) };
}

/** "Please renew my books", where "Find me a flight" is met by a look-up. */
function isOrder(request: string): boolean {
  const verb = /^(?:(?:please|(?:can|could) you) )*(\w+)/i.exec(request)?.[1]?.toLowerCase() ?? "";
  return (
    !/^(?:send|share|reply|return)$/.test(verb) &&
    deeds.some(({ name, tools }) => !/^(?:create|update|complete)$/.test(name) && tools.has(verb))
  );
}

function lastAct(turn: [Call, number][]): (Act & { step: number }) | undefined {
  for (const [call, step] of turn.slice(0, 10)) {
    const act = actsOf(call).at(-1);
    if (!act) continue;
    const isLocal = act.command || turn.some(([one]) => editsOf(one).length > 0);
    return !isLocal || outward.test(act.words.join(" ")) ? { ...act, step } : undefined;
  }
  return undefined;
}

function stems(text: string): Set<string> {
  return new Set(
    nameWords(text)
      .filter((word) => word.length > 2 && !plain.has(word))
      .map((word) => word.replace(/s$/, "").slice(0, 5)),
  );
}
