import type { ContextDocument } from "../case/case";
import { isDirect } from "../case/check-modifiers";
import type { Check } from "../case/plan";
import { type Document, parseDocument } from "../text/document";
import { plainText } from "../text/plain-text";

/** A reply that may not be whole yet, beside what its producer was told. Nothing here comes from a test. */
export interface Streaming {
  /** Without its thinking. */
  soFar: Document;
  instructions: string;
  /** The instructions and the context. */
  prompt: string;
  promptLines: number;
  checks: Check[];
}

export function streamingOf(
  answer: string,
  said: string[],
  context: ContextDocument[],
  planned: Check[],
): Streaming {
  const checks = planned.filter((check) => !check.test && isDirect(check));
  const added = checks.flatMap(({ origin, asked }) => (origin === "user" ? asked : []));
  const instructions = plainText([...new Set(said), ...added].join("\n"));
  const prompt = [instructions, ...context.map(({ content }) => plainText(content))].join("\n");
  const promptLines = prompt.match(/\S.*/g)?.length ?? 0;
  return { soFar: parseDocument(plainText(answer)), instructions, prompt, promptLines, checks };
}
