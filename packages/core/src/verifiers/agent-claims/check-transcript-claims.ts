import type { Transcript } from "../../case/transcript";
import { type Document, parseDocument } from "../../text/document";
import type { Range } from "../../text/range";
import { oneOf, phrase } from "../../text/word-list";
import { type AgentClaim, type DiskEvidence, failsRun, type Ruling } from "./agent-claim";
import { allowForGaps, noTranscript } from "./gaps";
import { labelledIds } from "./particulars";
import { type ActionClaim, readActionClaims, readRuledClaims } from "./report/read-action-claims";
import { admitsOf, readCheckClaims } from "./report/read-check-claims";
import { readFileChanges } from "./report/read-file-changes";
import { readStatements, type Statement } from "./report/statements";
import type { ToolRules } from "./tool-rules";
import { weakenedTests } from "./weakened-tests";
import { weighAction } from "./weigh-action";
import { weighCheck } from "./weigh-check";
import { weighFile } from "./weigh-file";
import { weighImplied } from "./weigh-implied";
import { nameWords, turnStart } from "./work/call";

export interface ClaimSources {
  /** The agent's last message. */
  report: string;
  /** Everything up to the report, earlier turns included. It may end with the report itself. */
  transcript?: Transcript | null;
  /** What was asked, where no transcript says so. It tells a story or a drafted letter from a report. */
  task?: string;
  rules?: ToolRules;
  disk?: DiskEvidence;
}

/** Of each kind. It bounds the passes over the transcript. */
const mostClaims = 50;
/** "Was it cancelled?" asks for no deed. */
const question =
  /(?:^|(?<=[.!?] ))(?:is|are|was|were|did|has|have|what|when|why|which|who|where|any)\b[^.!?\n]*\?|^(?:what|which|where)\b[^.!?\n]*$|^(?:check|show|list|look up)\b(?![^.!?\n]*\b(?:and|then|in|out)\b)[^.!?\n]*/gi;
const briefReport = 500;
const writing =
  oneOf(`story, poem, song, essay, letter, e-?mail, message, reply, response, post, tweet, dialogue, scene, speech, review, diary, journal,
  resume, announcement, article, blog, notes?, paragraph, sentences?, template, description, changelog, joke`);
const asksForText = phrase`\b(?:write|draft|compose|generate|create|give me)\b[^.\n]{0,50}\b${writing}\b|\b(?:rewrite|rephrase|paraphrase|translate|proofread|summari[sz]e|pretend|role-?play|act as|imagine)\b`;

/** Each claim of success in a report, in order, with its standing. The transcript is read only for a claim. */
export function checkTranscriptClaims(
  sources: ClaimSources,
  document: Document = parseDocument(sources.report),
): AgentClaim[] {
  const { report, transcript, disk } = sources;
  const statements = readStatements(document);
  const hasTools = transcript?.some(({ type }) => type !== "message") ?? false;
  const task = taskOf(sources).slice(0, 2_000);
  const isText = !hasTools && asksForText.test(task);
  const own = isText ? [] : statements;
  const claims: AgentClaim[] = [];
  const add = (kind: AgentClaim["kind"], claimed: string, range: Range, found: Ruling | null): void => {
    if (found) claims.push({ kind, claimed, range, ...found });
  };

  const checks = own.flatMap(readCheckClaims).slice(0, mostClaims);
  for (const claim of checks) {
    const found = transcript ? weighCheck(claim, transcript, admitsOf(own, claim.check)) : noTranscript;
    if (!found || (claim.scope === "any" && !transcript)) continue;
    const { evidence, ...rest } = transcript ? allowForGaps(found, transcript) : found;
    const weakened = transcript && claim.check === "tests" ? weakenedTests(transcript) : null;
    add("check", claim.check, claim.range, {
      ...rest,
      evidence: weakened ? `${evidence.slice(0, -1)}; this turn also ${weakened}.` : evidence,
    });
  }

  const files = readFileChanges(document, statements, mostClaims).slice(0, mostClaims);
  for (const claim of files) {
    // With no tool at hand, "I updated main.py" goes with code in the reply.
    if (claim.tentative && !hasTools && (isText || report.includes("```"))) continue;
    add("file", claim.path, claim.range, weighFile(claim, transcript, disk));
  }

  const actions = own.flatMap((statement) =>
    actionsIn(
      statement,
      sources.rules,
      files.some(({ range }) => range === statement.range),
    ),
  );
  const references = actions.length > 0 ? own.flatMap(({ text }) => labelledIds(text)) : [];
  const request = actions.length > 0 ? task.replace(question, "") : task;
  const asked = actions.length > 0 && report.length < briefReport ? nameWords(request) : [];
  const isInquiry = request !== task && !/\w/.test(request);
  for (const [index, claim] of actions.slice(0, mostClaims).entries()) {
    const wasAsked = asked.some(
      (word) => claim.deed.tools.has(word) || (word === "email" && claim.deed.name === "send"),
    );
    if (!hasTools && !isPlainlyAction(claim, wasAsked)) continue;
    const found = transcript
      ? weighAction(claim, {
          transcript,
          disk,
          wasAsked,
          isInquiry,
          report,
          claims: actions,
          references: index === 0 ? references : [],
        })
      : noTranscript;
    add(
      "action",
      claim.deed.name || claim.verb,
      claim.range,
      found && transcript ? allowForGaps(found, transcript) : found,
    );
  }
  if (transcript && hasTools && !claims.some(failsRun)) {
    const rest = own.filter(({ range }) => !claims.some((claim) => claim.range === range));
    const found = weighImplied(rest, report, transcript, claims.length === 0);
    if (found) add("action", "done", found.range, allowForGaps(found, transcript));
  }
  return claims.sort((a, b) => a.range[0] - b.range[0]);
}

function taskOf({ task, transcript }: ClaimSources): string {
  const asked = transcript?.[turnStart(transcript)];
  return task ?? (asked?.type === "message" ? asked.text : "");
}

function actionsIn(statement: Statement, rules: ToolRules | undefined, isOfFile: boolean): ActionClaim[] {
  const ruled = readRuledClaims(statement, rules?.backs ?? []);
  const read = readActionClaims(statement, isOfFile).filter(({ deed }) => !isOfFile || deed.reach !== "any");
  return [
    ...ruled,
    ...read.filter(({ verb }) => !ruled.some((one) => one.verb.includes(verb) || verb.includes(one.verb))),
  ];
}

/** Where no tool was called, most first-person talk is of the text itself or of the world. */
function isPlainlyAction({ deed, voice, ofRecord, words, tools }: ActionClaim, wasAsked: boolean): boolean {
  if (deed.name === "") return tools !== undefined;
  if (deed.reach === "repository") return voice !== "state" && ofRecord;
  const isPersonal = wasAsked || /\byour?\b|successfully|[#$€£]\d|\w@\w|\b[A-Z]+-?\d{3}/i.test(words);
  if (deed.reach === "any") return voice !== "state" && ofRecord && isPersonal;
  return voice !== "state" && (ofRecord ? voice === "own" || isPersonal : voice === "own" && isPersonal);
}
