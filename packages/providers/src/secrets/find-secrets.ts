import { rules } from "@secretlint/secretlint-rule-preset-recommend";

type Span = [start: number, end: number];

interface Report {
  range: Span;
  /** The values that the rule's message would name. */
  message: Record<string, unknown> | undefined;
}

/** The part of a secretlint rule that is used here. */
interface Scanner {
  meta: { id: string };
  create(
    context: { createTranslator(): (id: string, values?: object) => unknown; report(found: Report): void },
    options: object,
  ): { file?(source: { content: string }): void | Promise<void> };
}

/*
 * The rules are run without secretlint's engine, whose profiler keeps every run for good. That also leaves out the
 * filter by which a comment in the text could turn them off.
 */
const scanners = (rules as unknown as Scanner[]).filter(({ meta }) => !meta.id.endsWith("filter-comments"));

/** Some patterns backtrack, so they see a window at a time. The overlap holds the longest private key. */
const window = { length: 32_768, overlap: 8192 };

/** No rule matches anything shorter. */
const shortest = 12;

/** Where a text holds keys and tokens, by secretlint's recommended rules. Spans may overlap. */
export async function findSecrets(text: string): Promise<Span[]> {
  const spans: Span[] = [];
  if (text.length < shortest) return spans;
  for (
    let offset = 0;
    offset === 0 || offset + window.overlap < text.length;
    offset += window.length - window.overlap
  ) {
    const content = text.slice(offset, offset + window.length);
    const report = ({ range: [start, end], message }: Report): void => {
      // Some rules give the secret's length, but the place of the name before it.
      const secret = Object.values(message ?? {}).find((value) => String(value).length === end - start);
      const at = offset + Math.max(start, secret ? content.indexOf(String(secret), start) : start);
      spans.push([at, at + end - start]);
    };
    const context = { createTranslator: () => (_: string, values?: object) => values, report };
    for (const scanner of scanners) await scanner.create(context, {}).file?.({ content });
  }
  return spans;
}
