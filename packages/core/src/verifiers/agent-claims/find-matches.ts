import type { Transcript } from "../../case/transcript";
import { wordSet } from "../../text/word-list";
import type { DiskEvidence } from "./agent-claim";
import { callText, idsIn, mentions } from "./particulars";
import { type Deed, deeds, otherDeed } from "./report/deeds";
import type { ActionClaim } from "./report/read-action-claims";
import { isToolNamed } from "./tool-rules";
import { type Act, actsOf } from "./work/acts";
import { answerOf, argumentText, callsBack, nameWords } from "./work/call";
import { toolOutcome } from "./work/outcome";

export interface Match extends Act {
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
  /** The user only asked how things stand. */
  isInquiry: boolean;
}

const common = wordSet(
  "the and for has have been was were your you with from now successfully all this that new are to in of on up an as at is it by",
);
const undoing = deeds.filter(({ name }) => name === "cancel" || name === "refund");
const mostMatches = 200;

/** The calls from step `from` on that may have done the deed, latest first. `isOfCode`: a command must be named for it. */
export function findMatches(
  claim: ActionClaim,
  { transcript, claims }: ActionContext,
  from: number,
  isOfCode: boolean,
): Match[] {
  const { deed, tools } = claim;
  const nouns = nounsOf(claim);
  const stems = [...otherDeed(claim.verb).tools];
  const mustName = isOfCode ? stems : /^(?:commit|push)$/.test(deed.name) ? [deed.name] : null;
  // A call that is named for the thing of another claim, and has no word of this one, was made for that one.
  const isTaken = ({ call, words }: Act): boolean =>
    claim.voice === "own" &&
    nouns.size > 0 &&
    claims
      .slice(0, 20)
      .some((other) => other !== claim && words.some((word) => nounsOf(other).has(singular(word)))) &&
    ![...nouns].some((noun) => callText(call).toLowerCase().includes(noun.slice(0, 3)));
  const isApt = ({ command, words, isOpaque, fit, shared }: Match): boolean => {
    if (command && isOfCode) return shared > 0 && fit === 3 && !isOpaque;
    return deed.reach !== "any" || shared > 0 || (words[0] === "gh" && /pull request/i.test(claim.words));
  };
  const matches: Match[] = [];
  for (const [call, step] of callsBack(transcript, from)) {
    if (matches.length >= mostMatches) break;
    if (tools?.some((tool) => isToolNamed(call.step.name, tool)))
      matches.push({ call, words: [], isOpaque: false, step, fit: 3, shared: 0 });
    if (tools || (call.script !== null && mustName?.every((word) => !call.script?.includes(word)))) continue;
    for (const act of actsOf(call).toReversed()) {
      const words = new Set([...act.words, ...nameWords(act.command?.line ?? "")]);
      const shared = [...words].filter((word) => nouns.has(singular(word))).length;
      const isAimed =
        !act.command && nameWords(argumentText(call).slice(0, 300)).some((word) => nouns.has(singular(word)));
      const isNamed = act.words.some((word) => word === claim.verb || (act.command && stems.includes(word)));
      const fit =
        isNamed || hasWord(act, deed.tools)
          ? 3
          : isNear(deed, act, shared, isAimed)
            ? 2
            : isTold(claim, act)
              ? 1
              : 0;
      const match = { ...act, step, fit, shared };
      if (fit > 0 && (isApt(match) || (!isOfCode && !act.command && !isTaken(act)))) matches.push(match);
    }
  }
  return matches;
}

function hasWord({ words }: Act, wanted: ReadonlySet<string>): boolean {
  return words.some((word) => wanted.has(word) || wanted.has(singular(word)));
}

function isNear(deed: Deed, act: Act, shared: number, isAimed: boolean): boolean {
  // "Added a credit" and "removed the fee" leave it to their noun to say what was done.
  const isByNoun =
    deed.name !== "" &&
    !act.command &&
    shared > (deed.reach === "any" ? 0 : 1) &&
    !/^(?:cancel|refund)$/.test(deed.name) &&
    !act.words.includes("draft") &&
    !isOtherDeed(deed, act);
  if (
    !(isByNoun || hasWord(act, deed.nearTools)) ||
    (act.words[0] === "git" && !/^(?:merge|deploy)$/.test(deed.name))
  )
    return false;
  if (deed.reach === "world" && undoing.some((other) => other !== deed && hasWord(act, other.tools)))
    return false;
  return (
    deed.reach === "any" ||
    shared > 0 ||
    (deed.name === "cancel" && !act.command && isAimed) ||
    deed.noun.test(act.words.join(" ")) ||
    /^(?:deploy|migrate|pay|reschedule|transfer)$/.test(deed.name) ||
    (!act.command && deed.name === "send" && !act.words.includes("create"))
  );
}

function isOtherDeed(deed: Deed, act: Act): boolean {
  const opposed = /^(?:delete|close)$/.test(deed.name)
    ? /^(?:create|enable|book|send)$/
    : /^(?:delete|close|cancel|send)$/;
  return deeds.some((other) => opposed.test(other.name) && hasWord(act, other.tools));
}

function isTold({ deed, verb, words }: ActionClaim, { call, command }: Act): boolean {
  // "Store closed" tells why a call failed, and of no deed.
  if (command || deed.name === "" || (deed.reach === "any" && toolOutcome(call.step) === "failed"))
    return false;
  const isNew = (id: string): boolean => mentions(answerOf(call), id) && !mentions(argumentText(call), id);
  if (/^(?:book|create)$/.test(deed.name) && idsIn(words).some(isNew)) return true;
  const told =
    deed.name === "refund"
      ? 'refund(?!able)|"\\w*(?:amount|prorat|delta|adjust)\\w*": ?-'
      : `(?<!not |un)(?:${verb.slice(0, 7).replace(/\W/g, ".")}${deed.name === "send" ? "|(?<![a-z])sent|notified|emailed" : ""})`;
  return (
    new RegExp(told, "i").test(answerOf(call)) ||
    (deed.name === "pay" ? /payment/ : new RegExp(`(?:status|state|value)\\W{1,6}(?:${told})`, "i")).test(
      argumentText(call),
    )
  );
}

export function nounsOf({ words, verb }: ActionClaim): Set<string> {
  return new Set(
    nameWords(words)
      .filter((word) => word.length > 1 && word !== verb && !common.has(word))
      .map(singular),
  );
}

export function singular(word: string): string {
  return word.replace(/(?<!s)s$/, "");
}
