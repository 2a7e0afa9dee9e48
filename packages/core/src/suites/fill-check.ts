import type { Case } from "../case/case";
import type { Registry } from "../verifiers/verifier";

export type GivenCheck = NonNullable<Case["checks"]>[number];

type Path = readonly PropertyKey[];

function mapTexts(value: unknown, change: (text: string, path: Path) => unknown, path: Path = []): unknown {
  if (typeof value === "string") return change(value, path);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item, index) => mapTexts(item, change, [...path, index]));
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, mapTexts(member, change, [...path, key])]),
  );
}

/** Fills the texts among a check's options. Cells are text, so "3" becomes 3 where the verifier wants a number. */
export function fillCheck(
  check: GivenCheck,
  fill: (text: string) => string,
  verifiers: Registry,
): GivenCheck {
  if (!JSON.stringify(check).includes("{{")) return check;
  const verifier = verifiers.find(({ id }) => id === check.verifier);
  // A variable is data, which code reads from its context.
  const filled = verifier?.runsCode ? check.options : mapTexts(check.options, fill);
  const wanted = new Map(
    verifier?.options
      .safeParse(filled)
      .error?.issues.map((issue) => [issue.path.join("."), issue.code === "invalid_type" && issue.expected]),
  );
  const options = mapTexts(filled, (text, path) => {
    const type = wanted.get(path.join("."));
    if (type === "number" && /^-?\d+(\.\d+)?$/.test(text)) return Number(text);
    return type === "boolean" && /^(true|false)$/i.test(text) ? /^t/i.test(text) : text;
  });
  const { demand, file } = check;
  return {
    ...check,
    options: options as GivenCheck["options"],
    ...(demand !== undefined && { demand: fill(demand) }),
    ...(file !== undefined && { file: fill(file) }),
  };
}
