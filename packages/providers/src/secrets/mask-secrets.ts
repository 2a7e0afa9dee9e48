import type { Transcript } from "@crosscheck/core/case/transcript";
import { findSecrets } from "./find-secrets";

/** A text with its keys and tokens replaced by `[masked]`. */
export async function maskSecrets(text: string): Promise<string> {
  let masked = "";
  let until = 0;
  for (const [start, end] of (await findSecrets(text)).sort(([a], [b]) => a - b)) {
    if (start >= until) masked += `${text.slice(until, start)}[masked]`;
    until = Math.max(until, end);
  }
  return masked + text.slice(until);
}

/** The same steps in the same places, so that a claim's step still points at its evidence. */
export async function maskTranscript(transcript: Transcript): Promise<Transcript> {
  const steps: Transcript = [];
  for (const step of transcript) {
    if (step.type === "gap") steps.push(step);
    else if (step.type === "message") steps.push({ ...step, text: await maskSecrets(step.text) });
    else {
      const result = step.result && { ...step.result, text: await maskSecrets(step.result.text) };
      steps.push({ ...step, arguments: await maskValue(step.arguments, ""), result });
    }
  }
  return steps;
}

async function maskValue(value: unknown, name: string): Promise<unknown> {
  if (typeof value === "string") {
    // Some keys are known only by the name that they are given.
    const label = `${name.slice(-40).replace(/\W/g, "_")}=`;
    const masked = await maskSecrets(label + value);
    return masked.startsWith(label) ? masked.slice(label.length) : masked;
  }
  if (typeof value !== "object" || value === null) return value;
  const entries: [string, unknown][] = [];
  for (const [key, each] of Object.entries(value))
    entries.push([await maskSecrets(key), await maskValue(each, key)]);
  return Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries);
}
