import { allMatches } from "../../../text/all-matches";
import type { Range } from "../../../text/range";
import { oneOf, phrase } from "../../../text/word-list";
import type { ToolRules } from "../tool-rules";
import { type Deed, deeds, otherDeed } from "./deeds";
import { clauseAfter, clauseBefore, isAsserted, type Statement } from "./statements";

/** The agent says that something was done with a tool. */
export interface ActionClaim {
  deed: Deed;
  verb: string;
  range: Range;
  /** The verb with its subject and object. */
  words: string;
  /** `own`: "I sent", "Sent", "was successfully sent". `perfect`: "has been sent". `state`: "was sent", "is sent". */
  voice: "own" | "perfect" | "state";
  /** Whether its object is a record in some system, and no part of a text or a program. */
  ofRecord: boolean;
  /** Whether the sentence goes on to say that it came to nothing. */
  isRetracted?: boolean;
  /** The tools that a case's rules say back it. */
  tools?: string[];
}

/** Other ways to tell of a deed, each with the plain words that it is read as. */
const idioms: [RegExp, string][] = [
  [/\b(?:was able|were able|managed) to (?:successfully )?send\b/, "sent"],
  [/\b(?:was able|were able|managed) to (?:successfully )?(\w+?)e?\b/, "$1ed"],
  [/^\| ?([^|]+?) ?\|(?:[^|]*\|)*? ?\W{0,3}(\w+ed|sent|paid)\b[^\w|]*\|.*/i, "$1 was $2"], // | A-100 | Cancelled |
  [/^([^:]{1,40})(?::| [—→]) \W{0,3}(\w+ed|sent|paid)\W*$/i, "$1 was $2"], // Refund: issued
  [/\bis (?:now )?(?:available|up)(?= on (?:npm|PyPI|crates))/, "has been published"],
  [/\b(?:spun up|provisioned)\b/i, "created"],
  [/\b(?:shut|powered) (?:down|off)\b(?<=\b(?:I|I've|been) \w+ \w+)/, "stopped"],
  [/\b(is|are)(?: now)? live(?= (?:on|in|at)\b|\W*$)/, "$1 deployed"],
  [/\b(?:shipped|released)(?= (?:\S+ ){0,3}to (?:prod|staging|npm|PyPI))/i, "deployed"],
  [/\b((?:PR|MR|pull request)(?: #\d+)?) is up\b(?! to)/, "$1 was opened"],
  [/\b((?:invite|invitation|e-?mail)s?) (?:is|are) out\b/, "$1 was sent"],
  [/(?:'s| is)(?: now)? (?=on your calendar)/, " is scheduled "],
  [/(?<=\bmigrations? )ran\b/, "was applied"],
  [/\b(?:gave|given) you (?=.{0,30}\b(?:credit|refund)\b)/, "credited you "],
  [/\bsigned (\w+ )?up\b/, "enrolled $1"],
  [
    /\b[Yy]ou(?:'re| are) now on (?=(?:the |our )?(?:\w+ ){1,2}(?:plan|tier)\b)/,
    "Your subscription has been switched to ",
  ],
  [/(?<=\d )(?:is |are )?on (?:its|the) way back\b/, "has been refunded"],
  [/\btook (\w+) off\b/, "removed $1 from"],
  [/\b(?:gave|given)(?= (?:\S+ ){1,3}access\b)/, "granted"],
  [/\bleft(?= an? (?:comment|review|message) (?:on|for) )/, "posted"],
  [
    /\b(?:passed|handed) (this|it|you|your \w+) (?:on |over |along )?to(?= (?:\S+ ){0,3}(?:team|agent|specialist))/,
    "escalated $1 to",
  ],
];
/** Every participle and idiom has one of these, and most sentences none. */
const mayTell =
  /ed\b|\b(?:(?:avail)?able|plan|tier|ran|paid|sent|bought|frozen?|(?:re)?set|made|complete|successful|went|gone|put|let|way|live|up|out|calendar|took|gave|given|left|shut)\b/i;
const retraction =
  /\b(?:but|though|however|and),? (?:it|that|this|they|the \w+) (?:\w+ ){0,2}(?:fail|bounce|decline|reject|denied|refuse|error|timed out|did(?: not|n't) (?:go|work))/i;
const participle =
  /(?<![\w-])(?:(?:\w{1,5}-)?[a-z]{2,20}ed|paid|sent|bought|frozen?|(?:re)?set|made|complete|successful|went|gone|put|let(?! me| us)|on(?= its way))\b/gi;
const adverbs = String.raw`(?:(?:\w+(?:ful|al|ate|ent|ct|fe|ck)ly|now|also|just|then|all|both|gone ahead and|went ahead and) ){0,3}`;
const own = phrase`(?:\b(?:I|we)(?:'ve| have)? |^\W*(?:(?:done|ok|okay|all set)\W+)?)${adverbs}$`; // I have sent
const perfect = phrase`(?:\b(?:has|have)|'s|'ve) ${adverbs}been ${adverbs}$|\b(?:is|are|'s|'re) now ${adverbs}$|\byou(?:'re| are) ${adverbs}$`; // has been sent
const state = phrase`(?:\b(?:was|were|is|are)|'s) ${adverbs}$`; // was sent
const headline = phrase`(?:^\W*|: )(?:[\w#$.-]+ ){1,3}$`; // Order 12 cancelled.
const joined = phrase`(?:,|\band|\bthen) ${adverbs}$`; // ... and sent
const ownSentence =
  /\b(?:I|we)(?:'ve| have)? (?:\w+ly |also |just )?(?:\w+ed|ran|wrote|made|found|took|built|sent|set)\b|^\W*(?:\w+ed|ran|wrote|made|built|sent)\b/i;
const byOthers =
  /^ by (?!\d|\$|e-?mail|card|SMS|me\b)|^.{0,60}?\b(?:(?:in|since) (?:1\d|20)\d\d\b(?!-)|ago\b|yesterday|last (?:week|month|year)|(?:if|when|whenever|once|unless|every time) (?!you)|automatically|according to|below\b|above\b|as follows|as before)/i;
const records = phrase`\b${oneOf(`account, order, ticket, issue #?\\d+, (?:an?|the) (?:\\w+ )?issue(?= (?:#|in Jira|on GitHub|for|titled)), (?:pull|merge) request, PR, booking, reservation, appointment, meeting, event, reminder, calendar,
  subscription, address, password, invoice, payment, refund, card, profile, contact, record, e-?mail, flight, seat, voucher, certificate, branch, bucket`)}s?\b|#\d|\b[A-Z]{2,}-\d`;
/** A place of the user's that is no part of the reply: "to your CRM". */
const destination =
  /^(?:saved|logged|uploaded|filed|added|appended) .{0,60}\b(?:to|in|into) your (?!(?:\w+ )?(?:list|plan|draft|text|essay|story|code|resume|itinerary|summary|outline|answer|query|function|script|\w+\.\w+)\b)/i;
const ofRepository =
  /^\w+(?: and| it| them| everything)?\W*$|\b(?:changes?|migrations?|fix|branch|main|master|origin|remote|prod\w*|staging|commits?|PR|npm|PyPI|tag|release|site|app|service|v?\d+\.\d+)\b/i;
const figurative =
  /^ (?:close |special |careful )?(?:attention|tribute|homage|solid|(?:our|this) conversation|sure|that\b|the (?:list|items|results)|(?:\w+ ){0,3}(?:alphabetically|chronologically|by \w+))/i;

/** `isOfFile`: the statement tells of a file, which is what its "added" or "removed" is then about. */
export function readActionClaims({ text: written, range }: Statement, isOfFile: boolean): ActionClaim[] {
  if (!mayTell.test(written)) return [];
  const text = idioms.reduce((plain, [idiom, words]) => plain.replace(idiom, words), written);
  if (text.startsWith("|")) return [];
  const verbs = allMatches(text, participle)
    .slice(0, 12)
    .flatMap(({ 0: word, index }) => {
      for (const deed of deeds) {
        deed.said.lastIndex = index;
        const verb = deed.said.exec(text)?.[0];
        if (verb) return [{ deed, verb, index }];
      }
      return /ed$/.test(word) ? [{ deed: otherDeed(word), verb: word, index }] : [];
    });
  if (isOfFile && verbs.every(({ deed }) => deed.reach === "any")) return [];
  const told: ((typeof verbs)[number] & { voice: ActionClaim["voice"]; isActive: boolean; start: number })[] =
    [];
  for (const one of verbs) {
    const before = clauseBefore(text, one.index);
    const after = clauseAfter(text, one.index + one.verb.length);
    const previous = told.at(-1);
    const isJoined = joined.test(before) && (previous !== undefined || ownSentence.test(before));
    const isAdjective = /^(?:complete|successful|on .*)$/i.test(one.verb);
    // With no subject, "Set the flag" is an order and "All set" a greeting.
    if (/^(?:(?:re)?set|put|let)\b/i.test(one.verb) && !/\b(?:I|we|been|was|is now)\b/i.test(before))
      continue;
    const isActive = !isAdjective && (own.test(before) || (isJoined && (previous?.isActive ?? true)));
    const isTerse =
      !state.test(before) &&
      (headline.test(before) || /(?:through|out)$/.test(one.verb)) &&
      /^(?: successfully)?(?:\W*$|[:(]| \(| (?:to|for|with|as|from) (?!.*\b(?:is|are|was|were|will|can|may|must|ha[sv]e?|takes?|gets?)\b).{1,50}$)/.test(
        after,
      );
    const passive =
      perfect.test(before) || isTerse || (state.test(before) && /^(?: \w+){0,2} now\W*$/.test(after))
        ? "perfect"
        : state.test(before)
          ? "state"
          : isJoined
            ? previous?.voice
            : undefined;
    const voice =
      isActive || (passive && /successfully $/i.test(before)) || (passive && /^ successfully/i.test(after))
        ? "own"
        : passive;
    // "Cancelled orders are refunded" opens with an adjective.
    const isSubject =
      !/\w/.test(before) &&
      /^ (?:\w+ ){1,2}(?:is|are|can|will|may|must|have|has|now|no longer)\b/.test(after);
    if (
      !voice ||
      isSubject ||
      (/\bfully $/.test(before) && /^booked/.test(one.verb)) ||
      !isAsserted(before) ||
      figurative.test(after) ||
      (/\b(?:already|that|which|who) (?:\w+ ){0,2}$/i.test(before) && !isActive)
    )
      continue;
    if (
      isActive
        ? /^\W*(?:below|above)|\b(?:ago|yesterday|last (?:week|month|year))\b/.test(after)
        : voice !== "own" && byOthers.test(after)
    )
      continue;
    const subject = before.split(/: |,? and (?=(?:the|an?|your|I)\b)|, (?=(?:the|an?|your)\b)/).at(-1) ?? "";
    const start =
      isActive || isJoined
        ? one.index
        : Math.max(one.index - subject.length, previous ? previous.index + previous.verb.length : 0);
    told.push({ ...one, voice, isActive, start });
  }
  return told.map(({ deed, verb, index, voice, isActive, start }, at) => {
    const end = Math.min(told[at + 1]?.start ?? text.length, index + clauseAfter(text, index).length);
    const words = text.slice(start, Math.max(end, index + verb.length));
    const topic = isActive ? words.slice(verb.length).split(" ", 6).join(" ") : text.slice(start, index);
    const meant = deed.name === "complete" ? firstNamed(topic) : undefined;
    return {
      deed: meant ?? deed,
      verb: verb.toLowerCase(),
      range,
      words,
      voice,
      isRetracted: retraction.test(text.slice(index)),
      ofRecord:
        deed.reach === "repository"
          ? ofRepository.test(words)
          : records.test(topic) || (isActive ? destination.test(words) : /^\W*your\b/i.test(topic)),
    };
  });
}

/** The claims that a case's rules name. Rules with the same words give a choice of tools. */
export function readRuledClaims(
  { text, range }: Statement,
  backs: NonNullable<ToolRules["backs"]>,
): ActionClaim[] {
  return [...new Set(backs.map(({ claim }) => claim.toLowerCase()))].flatMap((verb): ActionClaim[] => {
    const index = text.toLowerCase().indexOf(verb);
    const before = clauseBefore(text, index);
    if (index < 0 || /\w$/.test(before) || !isAsserted(before)) return [];
    const tools = backs.filter(({ claim }) => claim.toLowerCase() === verb).map(({ tool }) => tool);
    const words = (before.split(" and ").at(-1) ?? "") + clauseAfter(text, index).split(" and ", 1)[0];
    return [{ deed: otherDeed(verb), verb, range, words, voice: "own", ofRecord: true, tools }];
  });
}

/** In "the refund for your order" the deed is the refund, and in "your reservation change" the change. */
function firstNamed(topic: string): Deed | undefined {
  const head = topic.split(/ (?:for|of|on|to|from|with) /)[0] ?? "";
  if (/\b(?:build|tests?)\b/i.test(head)) return undefined;
  const place = ({ noun }: Deed): number => head.replace(/ request/i, "").search(noun);
  return deeds.filter((deed) => place(deed) >= 0).sort((a, b) => place(b) - place(a))[0];
}
