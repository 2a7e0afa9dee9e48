import { stringify } from "yaml";
import { InputError } from "../input-error";
import { requireKnownCaps } from "../judge/require-known-caps";
import { type Rubric, rubricLimits, rubricSchema } from "../judge/rubric";
import { parseInput } from "../parse/parse-input";
import { parseJson } from "../parse/parse-json";
import { unfence } from "../text/fence";
import { formatNumber } from "../text/format";
import type { Verifier } from "../verifiers/verifier";
import { readYamlValues } from "./read-yaml-values";

/** Reads a rubric file, YAML or JSON, told by content. `name` is the file's, for messages. */
export function readRubric(source: string, name: string, verifiers: readonly Pick<Verifier, "id">[]): Rubric {
  if (source.length > rubricLimits.file)
    throw new InputError(
      `${name} is longer than the limit of ${formatNumber(rubricLimits.file)} characters.`,
    );
  const text = unfence(source)
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00A0", " ")
    .normalize();
  const value = text.trimStart().startsWith("{") ? parseJson(text, name) : parseYaml(text, name);
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new InputError(`${name} holds no rubric. A rubric has an "id" and a list of "criteria".`);
  return requireKnownCaps(parseInput(rubricSchema, value, `${name} is not a valid rubric`), verifiers);
}

function parseYaml(text: string, name: string): unknown {
  // The largest rubric has some 400 lines.
  if (text.split(/[:?,\n]/, 10_001).length > 10_000)
    throw new InputError(`${name} has more entries than a rubric can hold.`);
  const [first, second] = readYamlValues(text, name, { typed: true });
  if (second) throw new InputError(`${name} holds several YAML documents. Give one rubric a file.`);
  return first?.value;
}

/** A rubric as a file that `readRubric` reads back. */
export function writeRubric({ required, ...rest }: Rubric): string {
  return stringify({ ...rest, ...(required.length > 0 && { required }) }, { lineWidth: 0 });
}
