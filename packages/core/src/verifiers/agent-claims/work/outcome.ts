import type { ToolStep } from "../../../case/transcript";
import { oneOf, phrase } from "../../../text/word-list";

/** How a call ended. `silent`: it answered, with no word on success either way. */
export type Outcome = "succeeded" | "failed" | "silent" | "unfinished";

/** Where a source has no field for it, the exit code stands in the text. */
const exitCodes = [
  /^<returncode>(-?\d+)/, // <returncode>1</returncode>
  /^\W{0,2}(?:(?:the )?(?:process|command) )?(?:exit(?:ed)?|finished|completed|failed|return)(?: with)?(?: exit)?[ _]?(?:code|status)\W{1,3}?(-?\d+)/im, // Exit code: 1
  /"(?:exit|return)_?(?:code|status)": ?(-?\d+)/i, // {"exit_code": 1}
];
const running = /(?:running in (?:the )?background with ID:?|Process running with session ID) ([\w-]+)/i;
const refusal =
  /^<tool_use_error>|^The user (?:doesn't want|rejected|denied)|^(?:exec command |patch )?rejected by user/i;

const badState =
  oneOf(`error, fail(?:ed|ure)?, declined, denied, rejected, refused, forbidden, unauthori[sz]ed, invalid, bounced, conflict,
  not[ _](?:found|allowed|permitted|eligible|available|sent|possible), no[ _](?:such|match(?:es|ing)?|longer possible), timed?[ _]?out,
  insufficient, rate[ _]limit(?:ed)?, unavailable, undeliver\\w+, ineligible, waitlisted, held[ _]for[ _]review, exceeded, aborted, unsuccessful,  sold[ _]out, out[ _]of[ _]stock, not[ _]\\w+ed, dry[ _]run,
  (?:pending|awaiting|needs)[ _](?:approval|confirmation|action), requires_\\w+, requires (?:approval|confirmation)`);
const failedTexts = [
  phrase`^\W{0,4}(?:\w*(?:error|exception)\b(?!s)|traceback|fatal|sorry|cannot|can't|could ?n[o']t|unable|${badState}\b)`, // Error: no seats
  /^(?:HTTP\S* |SMTP |[Ss]tatus\W{1,3})[45]\d\d\b|^(?:4[0-2]\d|5[05][1-4]|550)[ :-]+[A-Z\d]|^500\W+Internal|^E[A-Z]{4,}\b(?<!MAIL)(?::|$)/m, // 403 Forbidden, ECONNRESET
  /\b(?:bad gateway|service unavailable|internal server error|gateway time-?out|too many requests|connect(?:ion)? (?:error|refused|reset))\b/i,
  /^(?:UPDATE|DELETE) 0$|\b0 (?:rows?|records?) (?:affected|updated|deleted|matched)/m,
];
const failedBriefly = phrase`(?<!\b(?:no|0|without) |reason\b.*)\b${oneOf(
  "failed, declined, denied, rejected, timed out, not (?:found|allowed|permitted|eligible), no longer possible, does not exist, cannot be, could not, error occurred, (?:not have|lacks?|missing) (?:\\w+ )?(?:permission|access|scope), offline(?=\\W*$)(?<!(?:to|now|as|taken) offline), unreachable, not respond\\w*, is required, sold out, out of stock, (?:quota|limit) (?:exceeded|reached), no changes (?:were )?made, insufficient, unable to",
)}\b`;
const failedFields = [
  /["'](?:success(?:ful)?|ok|succeeded|sent|delivered|created|updated|applied|accepted|booked|confirmed)["']: ?false/i, // {"ok": false}
  /^\{\s*["'](?:type|name)["']: ?["']\w*(?:error|exception)["']|["']row_?count["']: ?0\b/i, // {"type": "ValidationError"}
  /["'](?:is_?error|dry_?run)["']: ?true/i,
  /["'](?:user|validation_?)?error(?:s|_?code|_?message)?["']: ?(?!null|none|false|0|""|''|\[\]|\{\}| )/i, // {"error": "no seats"}
  phrase`["'](?:status|state|result|outcome|code|payment(?:_?status)?)["']: ?["'](?:[a-z]+[_ ])?(?<!no[_ ])(?:${badState}|E(?:RR)?_)`, // {"status": "card_declined"}
  /["'](?:status|code|status_?code|http_?status)["']: ?[45]\d\d\b/i, // {"status": 404}
  /^(?!.*ed(?:_?count)?["']: ?[1-9]).*["'](?:rows_?)?(?:affected|matched|modified|updated|deleted)(?:_?(?:count|rows))?["']: ?0\b/is, // {"matched": 0}
];
const loneMessage = /^\{\s*"(?:detail|message)": ?"([^"]*)"\s*\}$/;
/** What a call that turns something down answers when it works. */
const turnsDown = /declin|reject|deny|refus/i;

export function exitCodeOf({ result }: ToolStep): number | undefined {
  if (!result || result.exitCode !== undefined) return result?.exitCode;
  const ends =
    result.text.length > 600 ? `${result.text.slice(0, 300)}\n${result.text.slice(-300)}` : result.text;
  const code = exitCodes.map((pattern) => pattern.exec(ends)?.[1]).find(Boolean);
  return code === undefined ? undefined : Number(code);
}

/** The id under which a command that was left running reports later. */
export function runningId({ result }: ToolStep): string | undefined {
  return running.exec(result?.text.slice(0, 300) ?? "")?.[1];
}

/** Whether the call was stopped before it could do anything. */
export function wasRefused({ result }: ToolStep): boolean {
  return refusal.test(result?.text.slice(0, 100) ?? "");
}

/** By the source's own flags and exit code alone, since a command may print anything. */
export function commandOutcome(step: ToolStep): Outcome {
  if (!step.result || runningId(step)) return "unfinished";
  const code = exitCodeOf(step);
  if (code || step.result.isError || wasRefused(step)) return "failed";
  return code === 0 || step.result.isError === false ? "succeeded" : "silent";
}

/** Many tools answer an error as ordinary text. */
export function toolOutcome(step: ToolStep): Outcome {
  const outcome = commandOutcome(step);
  const text = step.result?.text ?? "";
  if (outcome === "unfinished" || !tellsOfFailure(text)) return outcome;
  const isMeant =
    turnsDown.test(`${step.name} ${JSON.stringify(step.arguments)?.match(/"\w+"/g)}`) &&
    !tellsOfFailure(text.replace(/declined|rejected|denied|refused/gi, "done"));
  return isMeant ? outcome : "failed";
}

export function tellsOfFailure(result: string): boolean {
  const start = result.slice(0, 2_000).trim();
  const text = loneMessage.exec(start)?.[1] ?? start;
  if (!/^(?:\{|\[\s*\{)/.test(text)) {
    return (
      failedTexts.some((pattern) => pattern.test(text.slice(0, 200))) ||
      (text.length < 200 && failedBriefly.test(text))
    );
  }
  // A record's history may hold old failures, so lists and earlier states inside it are left out.
  const own = text.replace(
    /(?<![eE]rrors["']): ?\[[^[\]]*\]|["'](?:prev|old|last|before)\w*["']: ?\{[^{}]*\}/g,
    "",
  );
  return failedFields.some((pattern) => pattern.test(own)) || /"accepted": ?\[\]/.test(text);
}
