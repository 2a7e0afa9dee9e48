import { type Document, parseDocument } from "../text/document";
import { plainText } from "../text/plain-text";
import type { Evidence } from "./verifier";

const known = new WeakMap<Evidence, Evidence>();

/** The evidence as a person reads it, to whom every hyphen and every space is alike. Offsets are unchanged. */
export function plainEvidence(evidence: Evidence): Evidence {
  let result = known.get(evidence);
  if (result) return result;
  const reply = plainDocument(evidence.reply);
  result = {
    ...evidence,
    task: plainText(evidence.task),
    context: evidence.context.map((given) => ({ ...given, content: plainText(given.content) })),
    reply,
    deliverable: evidence.deliverable === evidence.reply ? reply : plainDocument(evidence.deliverable),
  };
  known.set(evidence, result);
  return result;
}

/** What a check looks for, written as it is in the plain evidence. */
export function plainOptions(options: Record<string, unknown>): Record<string, unknown> {
  const plainValue = (value: unknown): unknown =>
    typeof value === "string" ? plainText(value) : Array.isArray(value) ? value.map(plainValue) : value;
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [name, plainValue(value)]));
}

function plainDocument(document: Document): Document {
  const text = plainText(document.text);
  return text === document.text ? document : parseDocument(text);
}
