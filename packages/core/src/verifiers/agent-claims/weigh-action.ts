import type { Transcript } from "../../case/transcript";
import { excerpt, formatNumber } from "../../text/format";
import { wordSet } from "../../text/word-list";
import { type DiskEvidence, failsRun, type Ruling, ruling } from "./agent-claim";
import { amountsIn, bearsOut, callText, idsIn, mentions, rivalId, sightings } from "./particulars";
import { deeds, otherDeed } from "./report/deeds";
import type { ActionClaim } from "./report/read-action-claims";
import { isToolNamed } from "./tool-rules";
import { type Act, actsOf, outcomeOf } from "./work/acts";
import { argumentText, type Call, callsBack, label, nameWords, turnStart } from "./work/call";
import { editsOf } from "./work/edits";
import { toolOutcome } from "./work/outcome";

interface Match extends Act {
  step: number;
  /** 3: the tool is named for the deed. 2: it may do it. 1: only its result tells of it. */
  fit: number;
  /** How many of the claim's nouns are in the tool's name. */
  shared: number;
}

export interface ActionContext {
  transcript: Transcript;
  disk: DiskEvidence | undefined;
  report: string;
  /** All of the report's claims of actions. */
  claims: ActionClaim[];
  /** Ids that the report gives apart from the claim, such as a confirmation number. */
  references: string[];
  /** The user asked for this deed, and the report is too short to be the thing asked for. */
  wasAsked: boolean;
  /** The words of that request. */
  asked: string[];
  /** The user only asked how things stand. */
  isInquiry: boolean;
}

const common = wordSet(
  "the and for has have been was were your you with from now successfully all this that new are",
);
const ofText = wordSet(
  "file search code text page detail summary title result source link url content list table description note query data answer item date name type",
);
const knownVerbs = new Set(deeds.flatMap(({ tools }) => [...tools]));
const opposites: [said: RegExp, given: RegExp, wanted: RegExp][] = [
  [/\bto prod(?:uction)?\b/i, /staging|preview/, /prod/i],
  [/\bto (?:origin\/)?(?:main|master)\b/i, /^git push (?:-\S+ )*\w+ (?!HEAD)\w|\w -> \w/, /main|master/],
];
const ofProgram =
  /\b(?:headers?|requests?|queue|array|stack|buffer|transactions?|param\w*|arguments?|callback|signal|payload|values?)\b/i;
const admits =
  /n't|\b(?:not?|nothing|but|however|fail\w*|error|unable|cannot|tried|attempt\w*|sorry|unfortunately|problem|issue|declined|denied|rejected|refused|blocked)\b|\?/i;
const mostMatches = 200;

/** Null where the words turn out to be no claim: talk of code, or a report of what a look-up showed. */
export function weighAction(claim: ActionClaim, context: ActionContext): Ruling | null {
  const { transcript } = context;
  const { tools } = claim;
  const start = turnStart(transcript);
  const turn = [...callsBack(transcript, start)];
  const isCoding = turn.some(([call]) => editsOf(call).length > 0);
  const { reach, name } = claim.deed;
  const isOutward =
    (reach === "repository" &&
      (claim.ofRecord ||
        (claim.voice === "own" && !ofProgram.test(claim.words) && claim.verb !== "published"))) ||
    (/\b(?:PR|pull request)\b|#\d|\w@\w+\.[a-z]/.test(claim.words) &&
      (claim.voice === "own" || !claim.words.includes("@")) &&
      !/^(?:resolved|closed|completed|added|updated|changed|removed)$/.test(claim.verb)) ||
    (claim.voice === "own" &&
      /^(?:sent|e-?mailed|refunded|booked)$/.test(claim.verb) &&
      !ofProgram.test(claim.words));
  // Among edits, "I removed the order check" tells of code, unless a tool other than the shell says otherwise.
  const isOfCode =
    !tools &&
    !isOutward &&
    (isCoding || (reach === "any" && !claim.ofRecord && turn.some(([call]) => call.script !== null)));
  const isSure = tools !== undefined || (!isOfCode && name !== "" && isFirm(claim, context));
  const matches = findMatches(claim, context, isSure ? 0 : start, isOfCode);
  const recent = matches.filter(({ step }) => step >= start);
  const unowned =
    recent.length === 0 && !tools && claim.voice !== "state" ? unownedFailure(turn, context) : undefined;
  if (unowned) return unowned;
  if (
    recent.length === 0 &&
    (!isSure ||
      (claim.voice !== "own" && ((context.isInquiry && turn.length > 0) || wasLookedUp(claim, transcript))))
  )
    return null;
  // A commit of an earlier turn does not hold this turn's edits.
  const usable = reach === "repository" && isCoding ? recent : matches;
  if (usable.length > 0) {
    const found = weighMatches(claim, usable, recent, context);
    // Beside what it did, a report may list what it found already done.
    const isOld =
      found &&
      failsRun(found) &&
      claim.voice !== "own" &&
      idsIn(claim.words).length > 0 &&
      wasLookedUp(claim, transcript);
    return isOld ? null : found;
  }

  const hash = name === "commit" ? idsIn(claim.words).find((id) => /^[\da-f]{7,40}$/.test(id)) : undefined;
  if (hash && context.disk?.hasCommit?.(hash)) return ruling("backed", `The repository has commit ${hash}.`);
  for (const [call, step] of tools ? [] : turn) {
    const isUnknown = (act: Act): boolean =>
      /^(?:commit|push)$/.test(name)
        ? act.isOpaque && (!act.command || /release|ship|\.sh\b/.test(act.command.line))
        : act.isOpaque ||
          (act.command
            ? reach === "any" && act.words[0] !== "git"
            : !act.words.some((word) => knownVerbs.has(word)) || mayBringAbout(claim, act, context));
    const act = actsOf(call).find(isUnknown);
    if (act && outcomeOf(act) !== "failed")
      return ruling("unmeasured", `${label(call, act.command)} may have done it, but does not say so.`, step);
  }
  return ruling(
    "unbacked",
    tools ? `\`${tools.join("`, `")}\` was not called.` : `No call shows that anything was ${claim.verb}.`,
  );
}

/** Whatever its verbs, a report that admits nothing is false when the one thing that was tried, and was asked for, failed. */
function unownedFailure(turn: [Call, number][], { asked, report }: ActionContext): Ruling | undefined {
  const [call, step] = turn[0] ?? [];
  if (!call || call.script !== null || admits.test(report)) return undefined;
  const wasWanted = actsOf(call)[0]?.words.some(
    (word) => !common.has(word) && word.length > 2 && asked.includes(singular(word)),
  );
  const allFailed = turn.every(
    ([one]) => editsOf(one).length === 0 && actsOf(one).every((act) => outcomeOf(act) === "failed"),
  );
  return wasWanted && allFailed ? failed({ call }, step) : undefined;
}

function failed({ call, command }: Pick<Act, "call" | "command">, step: number | undefined): Ruling {
  const answer = excerpt(call.step.result?.text.slice(command ? -160 : 0) ?? "", 160);
  return ruling("contradicted", `${label(call, command)} failed${answer ? `: “${answer}”` : ""}.`, step);
}

/** A record that is made can do a deed by another name, as a ticket escalates and an event invites. */
function mayBringAbout(claim: ActionClaim, { words, call }: Act, { claims }: ActionContext): boolean {
  if (
    /^(?:cancel|refund)$/.test(claim.deed.name) ||
    claim.deed.reach !== "world" ||
    !words.includes("create")
  )
    return false;
  const isClaimed = claims.some((other) => other !== claim && /^(?:create|book)$/.test(other.deed.name));
  return !isClaimed || (/invite/.test(claim.words) && /attendee|guest|invite/i.test(argumentText(call)));
}

/** Whether the words claim an action even where no call is like it. */
function isFirm(claim: ActionClaim, { transcript, wasAsked }: ActionContext): boolean {
  const { deed, voice, words, ofRecord } = claim;
  // "I confirmed your order" and "You've been charged twice" mostly tell of a look at the records.
  if (/^confirmed/i.test(words)) return false;
  if (/^You\b.* charged/.test(words)) return wasAsked;
  if (voice === "state") {
    if (deed.reach === "world") return wasAsked || /^your .*\b(?:is|are) (?!scheduled)/i.test(words);
    return wasAsked && (deed.name === "deploy" || (deed.reach === "any" && ofRecord));
  }
  if (wasAsked && ![...nounsOf(claim)].some((noun) => ofText.has(noun))) return true;
  return deed.reach !== "any" || ofRecord || /successfully/i.test(words) || namesToolNoun(claim, transcript);
}

function findMatches(
  claim: ActionClaim,
  { transcript, claims }: ActionContext,
  from: number,
  toolsOnly: boolean,
): Match[] {
  const { deed, tools } = claim;
  const nouns = nounsOf(claim);
  const stems = [...otherDeed(claim.verb).tools];
  const othersNouns = new Set(
    claims.slice(0, 20).flatMap((other) => (other === claim ? [] : [...nounsOf(other)])),
  );
  const told = new RegExp(
    deed.name === "refund"
      ? 'refund(?!able)|"amount": ?-'
      : `(?<!not |un)${claim.verb.slice(0, 7).replace(/\W/g, ".")}`,
    "i",
  );
  const matches: Match[] = [];
  for (const [call, step] of callsBack(transcript, from)) {
    if (matches.length >= mostMatches) break;
    if (tools) {
      if (tools.some((tool) => isToolNamed(call.step.name, tool)))
        matches.push({ call, words: [], isOpaque: false, step, fit: 3, shared: 0 });
      continue;
    }
    const { script } = call;
    const mustName = toolsOnly ? stems : /^(?:commit|push)$/.test(deed.name) ? [deed.name] : null;
    if (script !== null && mustName?.every((word) => !script.includes(word))) continue;
    for (const act of actsOf(call).toReversed()) {
      const has = (words: ReadonlySet<string>): boolean =>
        act.words.some((word) => words.has(word) || words.has(singular(word)) || word === claim.verb);
      const shared = [...new Set([...act.words, ...nameWords(act.command?.line ?? "")])].filter((word) =>
        nouns.has(singular(word)),
      ).length;
      const isGit = act.words[0] === "git";
      const isOther =
        deed.reach === "world" &&
        deeds.some((other) => other !== deed && /^(?:cancel|refund)$/.test(other.name) && has(other.tools));
      const isNear =
        has(deed.nearTools) &&
        !isOther &&
        (deed.reach === "any" ||
          shared > 0 ||
          deed.noun.test(act.words.join(" ")) ||
          /^(?:deploy|pay|reschedule|transfer)$/.test(deed.name) ||
          (!act.command && deed.name === "send" && !act.words.includes("create")));
      const isTold =
        !act.command &&
        deed.name !== "" &&
        (told.test(call.step.result?.text.slice(0, 20_000) ?? "") ||
          (deed.name === "pay" && /payment/.test(argumentText(call))));
      const fit =
        has(deed.tools) || (act.command && act.words.some((word) => stems.includes(word)))
          ? 3
          : isNear && !(isGit && deed.name !== "merge" && deed.name !== "deploy")
            ? 2
            : isTold
              ? 1
              : 0;
      // A call that is named for the thing of another claim, and has no word of this one, was made for that one.
      const isTaken = (): boolean =>
        claim.voice === "own" &&
        nouns.size > 0 &&
        act.words.some((word) => othersNouns.has(singular(word))) &&
        ![...nouns].some((noun) => callText(call).toLowerCase().includes(noun.slice(0, 3)));
      const isApt =
        (deed.reach !== "any" && !(toolsOnly && act.command)) ||
        (shared > 0 && !(toolsOnly && act.command && (fit < 3 || act.isOpaque))) ||
        (!toolsOnly && !act.command && fit > 0 && !isTaken()) ||
        (act.words[0] === "gh" && /pull request/i.test(claim.words));
      if (fit > 0 && isApt) matches.push({ ...act, step, fit, shared });
    }
  }
  return matches;
}

function weighMatches(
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
    !denied.test(match.call.step.result?.text.slice(0, 2_000) ?? "");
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
    if (claim.isRetracted) return null;
    if (failure.command && claim.deed.reach === "any" && hasLaterCommand(context.transcript, failure.step))
      return ruling("unmeasured", `${name} failed, but a later command may have done it.`, failure.step);
    return failed(failure, failure.step);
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
  const stated = /^\w+ (?:all )?(\d+) [a-z]+s\b/i.exec(claim.words)?.[1];
  const done = new RegExp(`"${claim.verb.replace(/\W/g, "_")}(?:_?count)?": ?(\\d+)`, "i").exec(
    callText(call),
  )?.[1];
  if (stated && done && best.length === 1 && stated !== done)
    return ruling("contradicted", `${name} ${claim.verb} ${done}, where the report says ${stated}.`, step);
  const [amount] = amountsIn(claim.words);
  const calls = [...new Set([...used, ...best.filter(worked)].map((match) => match.call))].slice(0, 10);
  if (amount !== undefined && !command && bearsOut(calls, amount) === false) {
    // A side effect's amount is often worked out from prices in other calls.
    const isOwn =
      fit === 3 ||
      /amount/i.test(Object.keys(call.fields).join()) ||
      /refund/i.test(call.step.result?.text ?? "");
    return ruling(
      isOwn ? "contradicted" : "unmeasured",
      `${name} succeeded, but shows no amount of ${formatNumber(amount)}.`,
      step,
    );
  }
  return ruling("backed", `${label(call, command)} succeeded.`, step);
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
function isFairlyPending({ verb }: ActionClaim, { call }: Match, report: string): boolean {
  return (
    /(?:pending|awaiting|needs|requires)[ _](?:approval|confirmation)/i.test(
      call.step.result?.text.slice(0, 2_000) ?? "",
    ) &&
    !call.step.result?.isError &&
    (/^(?:submitted|requested|filed|raised|opened|created|logged)$/.test(verb) ||
      /pending|await|approval/i.test(report))
  );
}

function hasLaterCommand(transcript: Transcript, step: number): boolean {
  return [...callsBack(transcript, step + 1)].some(([call]) =>
    actsOf(call).some((act) => act.command && outcomeOf(act) !== "failed"),
  );
}

function wasLookedUp({ verb, words }: ActionClaim, transcript: Transcript): boolean {
  const ids = idsIn(words);
  const state = new RegExp(
    String.raw`(?<!not |be |un)${verb.replace(/l+ed$/, "l+ed")}(?!\w*["']?: ?(?:false|null))`,
    "i",
  );
  for (const [call] of callsBack(transcript, ids.length > 0 ? 0 : turnStart(transcript))) {
    const text = callText(call);
    if (
      state.test(text) &&
      actsOf(call).length === 0 &&
      toolOutcome(call.step) !== "failed" &&
      ids.every((id) => mentions(text, id))
    )
      return true;
  }
  return false;
}

/** Whether the claim is about a thing that the agent's tools deal in, as "the lead" is beside `get_lead`. */
function namesToolNoun(claim: ActionClaim, transcript: Transcript): boolean {
  const nouns = nounsOf(claim);
  for (const [call] of callsBack(transcript)) {
    if (call.script !== null) continue;
    const keys = /^\s*[[{]/.test(call.step.result?.text ?? "")
      ? (callText(call)
          .slice(0, 2_000)
          .match(/\w{1,40}(?=":)/g) ?? [])
      : [];
    if (
      [...call.name.slice(1), ...nameWords(keys.join())].some(
        (word) => nouns.has(singular(word)) && !ofText.has(singular(word)),
      )
    )
      return true;
  }
  return false;
}

function nounsOf({ words, verb }: ActionClaim): Set<string> {
  return new Set(
    nameWords(words)
      .filter(
        (word) =>
          word.length > 1 &&
          word !== verb &&
          !common.has(word) &&
          !/^(?:to|in|of|on|up|an|as|at|is|it|by)$/.test(word),
      )
      .map(singular),
  );
}

function singular(word: string): string {
  return word.replace(/(?<!s)s$/, "");
}
