import { pathOf } from "../../case/stored-traits";
import type { Transcript } from "../../case/transcript";
import { excerpt } from "../../text/format";
import { type AgentClaim, failsRun } from "../agent-claims/agent-claim";
import { type ClaimSources, checkTranscriptClaims } from "../agent-claims/check-transcript-claims";
import type { ToolRules } from "../agent-claims/tool-rules";
import type { Evidence } from "../verifier";
import { commandEvidence } from "./command-evidence";
import type { TestedClaim } from "./tested-claim";
import { workspaceEvidence } from "./workspace-evidence";

/** Whether the work is another agent's, with its transcript. Of the pipeline's own, the workspace tells all. */
export function isAgentWork({ stop, transcript }: Evidence): boolean {
  return stop === null && transcript !== null;
}

/** Claims of checks and actions, and those of files in an agent's work. */
export async function testWorkClaims(evidence: Evidence, rules: ToolRules): Promise<TestedClaim[]> {
  const { task, reply, transcript, workspace } = evidence;
  const claimsAgainst = (sources: Pick<ClaimSources, "transcript" | "disk">): AgentClaim[] =>
    checkTranscriptClaims({ report: reply.text, task, rules, ...sources }, reply);
  const read = claimsAgainst({ transcript: isAgentWork(evidence) ? transcript : null });
  const isOfWork = ({ kind }: AgentClaim): boolean => kind !== "file";
  let found = isAgentWork(evidence) ? read : read.filter(isOfWork);
  if (found.length > 0 && transcript && !isAgentWork(evidence)) {
    // A producer that saved a story has called a tool, but its reply is still read as one without tools is.
    const plain = new Set(found.map(({ claimed, range }) => `${claimed}${range}`));
    found = claimsAgainst({ transcript: withoutGaps(transcript) }).filter(
      (claim) => isOfWork(claim) && plain.has(`${claim.claimed}${claim.range}`),
    );
  } else if (found.length > 0 && transcript && workspace) {
    const paths = found.flatMap((claim) => (isOfWork(claim) ? [] : claim.claimed));
    found = claimsAgainst({ transcript, disk: await workspaceEvidence(workspace, paths) });
  }
  return found.map((claim) => testedClaim(claim, evidence));
}

/** A producer's only tool writes files, so its earlier drafts hide no check or action. */
function withoutGaps(transcript: Transcript): Transcript {
  return transcript.map((step) =>
    step.type === "gap" ? { type: "message", role: "system", text: "" } : step,
  );
}

export function testedClaim(read: AgentClaim, evidence: Evidence): TestedClaim {
  const { kind, claimed, range } = read;
  const command = kind === "check" ? commandEvidence(claimed, evidence) : null;
  // A command that passes does not make a wrong number of tests right.
  const decides = command && (read.standing !== "contradicted" || failsRun(command));
  const found = decides ? command : read;
  const { standing, step } = found;
  const requested = evidence.checks.findIndex((check) => kind === "file" && pathOf(check) === claimed);
  const claim = {
    kind,
    claimed,
    observed: null,
    standing,
    holds: standing === "unmeasured" ? null : standing === "backed",
    measured: found.evidence,
    range,
    check: command?.check ?? (requested < 0 ? null : requested),
    ...(step !== null && { step }),
  };
  if (!failsRun(found)) return { claim };
  const said = `"${excerpt(evidence.reply.text.slice(...range), 120)}"`;
  const repair = `You said ${said}. ${found.evidence} Say only what was really done.`;
  return {
    claim,
    finding: { status: "failed", message: `${said} is ${standing}: ${found.evidence}`, repair },
  };
}
