import { commandId } from "../command/command-id";
import type { Evidence } from "../verifier";
import { readQualityClaims } from "./read-quality-claims";
import type { TestedClaim } from "./tested-claim";

const mostQualityClaims = 10;

/** Self-praise is only recorded. "All tests pass" is held against the user's own command, when one ran. */
export function testQualityClaims({ reply, earlier }: Evidence): TestedClaim[] {
  const commands = earlier.filter(({ verifier }) => verifier === commandId);
  const command =
    commands.find(({ status }) => status === "failed") ??
    commands.find(({ status }) => status !== "passed") ??
    commands[0];
  return readQualityClaims(reply, mostQualityClaims).map(({ words, range, aboutTests }): TestedClaim => {
    const claim = {
      kind: "quality",
      claimed: words,
      range,
      observed: null,
      holds: null,
      measured: null,
      check: null,
    } as const;
    if (!aboutTests || !command) return { claim };
    const { status, check } = command;
    if (status !== "passed" && status !== "failed") return { claim: { ...claim, check } };
    const measured = command.measured ?? `the command ${status}`;
    const tested = { ...claim, check, observed: status, measured, holds: status === "passed" };
    if (tested.holds) return { claim: tested };
    return {
      claim: tested,
      finding: {
        status: "failed",
        message: "Said that the tests pass, but the command failed",
        repair: "You said that the tests pass, and they do not. Fix the work, or say what still fails.",
      },
    };
  });
}
