import type { Case } from "../case/case";
import { wholeVariable } from "../case/template";
import { valueText } from "../case/variables";
import { parsed } from "../parse/loose-json";
import { mapTexts } from "../parse/map-texts";
import type { Registry } from "../verifiers/verifier";

export type GivenCheck = NonNullable<Case["checks"]>[number];

/** The value that a cell's text spells, or else the text. */
function spelled(text: string): unknown {
  if (/^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  if (/^(true|false)$/i.test(text)) return /^t/i.test(text);
  return /^[[{]/.test(text) ? parsed(text) : text;
}

/** Keywords of JSON Schema, whose types a verifier's options do not declare. */
const keywords = {
  number: /^(?:(?:exclusiveM|m)(?:in|ax)imum|multipleOf|m(?:in|ax)(?:Length|Items|Properties|Contains))$/,
  text: /^(?:pattern|title|description)$/,
};

/** A cell cannot say whether 42 is a number or text, so a `const` or an `enum` that was filled from one takes both. */
function eitherType(written: unknown, filled: unknown): unknown {
  if (typeof written !== "object" || written === null) return filled;
  const own = filled as Record<string, unknown>;
  if (Array.isArray(written)) return written.map((item, index) => eitherType(item, own[index]));
  const both = (source: unknown, value: unknown): unknown[] =>
    typeof value === "string" && source !== value && !/^0\d/.test(value)
      ? [...new Set([spelled(value), value])]
      : [value];
  return Object.fromEntries(
    Object.entries(written).map(([key, source]) => {
      const value = own[key];
      if (key === "enum" && Array.isArray(source))
        return [key, source.flatMap((item, index) => both(item, (value as unknown[])[index]))];
      const values = key === "const" && !("enum" in written) ? both(source, value) : [];
      return values.length > 1 ? ["enum", values] : [key, eitherType(source, value)];
    }),
  );
}

/**
 * Fills the texts among a check's options. A variable that is a whole option keeps its type, unless the verifier
 * wants another: 3 becomes a keyword, and a cell's "3" a number. `variables` are by plain name.
 */
export function fillCheck(
  check: GivenCheck,
  fill: (text: string) => string,
  verifiers: Registry,
  variables: ReadonlyMap<string, unknown>,
): GivenCheck {
  if (!JSON.stringify(check).includes("{{")) return check;
  const verifier = verifiers.find(({ id }) => id === check.verifier);
  const fillAll = (refused: string[]): unknown =>
    mapTexts(check.options, (written, path) => {
      // A variable is data, which code reads from its context.
      const text = verifier?.runsCode ? written : fill(written);
      if (text === written) return text;
      const whole = variables.get(wholeVariable(written) ?? "");
      const value = whole === undefined ? text : whole;
      const key = String(path.at(-1));
      const isRefused = refused.includes(path.join("."));
      if (typeof value === "string") return isRefused || keywords.number.test(key) ? spelled(value) : value;
      return isRefused || keywords.text.test(key) ? valueText(value) : value;
    });
  const asGiven = fillAll([]);
  const issues = verifier?.options.safeParse(asGiven).error?.issues;
  const refused = issues?.flatMap(({ code, path }) =>
    /^invalid_(?:type|union|value)$/.test(code) ? path.join(".") : [],
  );
  const { demand, file } = check;
  return {
    ...check,
    options: eitherType(check.options, refused?.length ? fillAll(refused) : asGiven) as GivenCheck["options"],
    ...(demand !== undefined && { demand: fill(demand) }),
    ...(file !== undefined && { file: fill(file) }),
  };
}
