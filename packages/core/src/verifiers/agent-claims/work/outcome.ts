import type { ToolStep } from "../../../case/transcript";
import { oneOf, phrase } from "../../../text/word-list";

/** How a call ended. `silent`: it answered, with no word on success either way. */
export type Outcome = "succeeded" | "failed" | "silent" | "unfinished";

/** Where a source has no field for it, the exit code stands in the text. */
const exitCodes = [
  /^<returncode>(-?\d+)/, // <returncode>1</returncode>
  /^\W{0,2}(?:(?:process|command) )?(?:exit(?:ed)?|finished|failed|return)(?: with)?(?: exit)?[ _]?(?:code|status)\W{1,3}?(-?\d+)/im, // Exit code: 1
  /"(?:exit|return)_?(?:code|status)": ?(-?\d+)/i, // {"exit_code": 1}
];
const running = /(?:running in (?:the )?background with ID:?|Process running with session ID) ([\w-]+)/i;
const refusal =
  /^<tool_use_error>|^The user (?:doesn't want|rejected|denied)|^(?:exec command |patch )?rejected by user/i;

const badState =
  oneOf(`error, fail(?:ed|ure)?, declined, denied, rejected, refused, forbidden, unauthori[sz]ed, invalid,
  not[ _](?:found|allowed|permitted|eligible|available|sent), timed?[ _]?out, bounced, conflict, insufficient,
  rate[ _]limit(?:ed)?, unavailable, (?:pending|awaiting|requires|needs)[ _](?:approval|confirmation|action), dry[ _]run`);
const failedTexts = [
  phrase`^\W{0,4}(?:\w*(?:error|exception)\b(?!s)|traceback|fatal|sorry|cannot|can't|could ?n[o']t|unable|no such|${badState}\b)`, // Error: no seats
  /^(?:HTTP\S* |status\W{1,3})?[45]\d\d[ :]+[A-Z][a-z]+/m, // 403 Forbidden
  /^(?:UPDATE|DELETE) 0$|\b0 rows? (?:affected|updated|deleted)/m,
];
const failedBriefly = phrase`(?<!\b(?:no|0|without) )\b(?:failed|declined|denied|timed out|not found|not (?:allowed|permitted|eligible)|does not exist|cannot be|could not|error occurred)\b`;
const failedFields = [
  /["'](?:success|ok|succeeded|sent|delivered|created|updated)["']: ?false/i, // {"ok": false}
  /["'](?:is_?error|dry_?run)["']: ?true/i,
  /["']error(?:s|_?code|_?message)?["']: ?(?!null|none|false|0|""|''|\[\]|\{\}| )/i, // {"error": "no seats"}
  phrase`["'](?:status|state|result|outcome)["']: ?["']${badState}`, // {"status": "declined"}
  /["'](?:status|code|status_?code|http_?status)["']: ?[45]\d\d\b/i, // {"status": 404}
  /["'](?:rows_?affected|affected_?rows|(?:deleted|modified|updated)_?count)["']: ?0\b/i,
];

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
  return outcome !== "unfinished" && tellsOfFailure(step.result?.text ?? "") ? "failed" : outcome;
}

export function tellsOfFailure(result: string): boolean {
  const text = result.slice(0, 2_000).trim();
  if (!/^(?:\{|\[\s*\{)/.test(text)) {
    return (
      failedTexts.some((pattern) => pattern.test(text.slice(0, 200))) ||
      (text.length < 200 && failedBriefly.test(text))
    );
  }
  // A record's history may hold old failures, so lists inside it are left out.
  const own = text.replace(/(?<!errors["']): ?\[[^[\]]*\]/g, ": []");
  return failedFields.some((pattern) => pattern.test(own));
}
