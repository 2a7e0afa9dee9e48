import type { Transcript } from "./transcript";

/** A tool's arguments for people to read: a line for each, with texts as they are and not escaped. */
export function argumentsText(given: unknown): string {
  const plain = (value: unknown): string =>
    typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  if (given === null) return "";
  if (typeof given !== "object" || Array.isArray(given)) return plain(given);
  return Object.entries(given)
    .map(([name, value]) => `${name}: ${plain(value)}`)
    .join("\n");
}

export function stepText(step: Transcript[number]): string {
  if (step.type === "tool")
    return [step.name, argumentsText(step.arguments), step.result?.text ?? ""].join("\n");
  return step.type === "message" ? step.text : "";
}

/** The start and the end of a long text, since a runner's summary comes last. */
export function bothEnds(text: string, most: number, mark: string): string {
  return text.length <= most
    ? text
    : `${text.slice(0, most / 2)}${mark}${text.slice(-most / 2)}`.replace(/\p{Cs}/gu, "");
}
