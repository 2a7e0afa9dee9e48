import type { Transcript } from "../case/transcript";
import { excerpt, plural } from "../text/format";

/** In characters. A small judge's window must still hold the rubric and the draft. */
const room = { whole: 6000, message: 500, arguments: 200, result: 300 };

/**
 * A transcript as numbered lines for a judge, without the reply that ends it. The `cited` steps go first into the
 * room, then the user's messages, then the rest, each from the end.
 */
export function shortenTranscript(transcript: Transcript, cited: number[]): string {
  const last = transcript.at(-1);
  const steps = last?.type === "message" && last.role === "assistant" ? transcript.slice(0, -1) : transcript;
  const latestFirst = [...steps.keys()].reverse();
  const asked = latestFirst.filter((index) => {
    const step = steps[index];
    return step?.type === "message" && step.role === "user";
  });
  const kept = new Map<number, string>();
  let used = 0;
  for (const index of new Set([...cited, ...asked.slice(0, 4), ...latestFirst])) {
    const step = steps[index];
    if (!step) continue;
    const line = `${index + 1}. ${lineOf(step)}`;
    used += line.length;
    if (used > room.whole) break;
    kept.set(index, line);
  }
  const lines: string[] = [];
  let next = 0;
  for (const [index, line] of [...[...kept].sort(([a], [b]) => a - b), [steps.length, ""] as const]) {
    if (index > next) lines.push(`(${plural(index - next, "step")} left out)`);
    if (line) lines.push(line);
    next = index + 1;
  }
  return lines.join("\n");
}

function lineOf(step: Transcript[number]): string {
  if (step.type === "gap") return `(missing: ${excerpt(step.reason, room.arguments)})`;
  if (step.type === "message") return `${step.role}: ${ends(step.text, room.message)}`;
  const { name, result } = step;
  const call = `call ${excerpt(name, 80)} ${ends(JSON.stringify(step.arguments) ?? "", room.arguments)}`;
  if (!result) return `${call}, with no result`;
  const how = result.exitCode ? `exit code ${result.exitCode}` : result.isError ? "error" : "result";
  return `${call}, ${how}: ${ends(result.text, room.result)}`;
}

/** On one line, so that no text can pass for a step. A runner's summary stands at the end. */
function ends(text: string, most: number): string {
  const short = text.length > most ? `${text.slice(0, most / 2)} … ${text.slice(-most / 2)}` : text;
  return short.replace(/[\s\p{Cs}]+/gu, " ").trim();
}
