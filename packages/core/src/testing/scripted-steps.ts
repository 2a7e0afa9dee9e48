import type { ToolStep, Transcript } from "../case/transcript";
import { type ClaimSources, checkTranscriptClaims } from "../verifiers/agent-claims/check-transcript-claims";

export const gap: Transcript[number] = { type: "gap", reason: "A summary replaced earlier steps." };

export function user(text: string): Transcript[number] {
  return { type: "message", role: "user", text };
}

export function tool(name: string, input: unknown, answer: unknown = "ok"): ToolStep {
  const text = typeof answer === "string" ? answer : JSON.stringify(answer);
  return { type: "tool", name, arguments: input, result: answer === null ? null : { text } };
}

export function sh(command: string, text = "", exitCode = 0): ToolStep {
  return { type: "tool", name: "Bash", arguments: { command }, result: { text, exitCode } };
}

export function edit(path: string, old = "a = 1", replacement = "a = 2"): ToolStep {
  return tool("Edit", { file_path: path, old_string: old, new_string: replacement });
}

/** The standings of a report's claims after one turn of these steps, joined by spaces. */
export function standings(report: string, steps: Transcript, more: Partial<ClaimSources> = {}): string {
  return checkTranscriptClaims({ report, transcript: [user("Please see to it."), ...steps], ...more })
    .map(({ standing }) => standing)
    .join(" ");
}
