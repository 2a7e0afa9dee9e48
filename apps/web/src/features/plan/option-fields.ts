import type { VerifierEntry } from "@crosscheck/core/preview/preview-plan";

type Schema = VerifierEntry["options"];

export type Options = Record<string, unknown>;

export interface OptionField {
  name: string;
  label: string;
  hint: string | undefined;
  kind: "number" | "text" | "choice" | "flag" | "lines" | "json";
  choices: string[];
  fallback: unknown;
}

const kinds: Record<string, OptionField["kind"]> = {
  integer: "number",
  number: "number",
  string: "text",
  boolean: "flag",
  array: "lines",
};

/** The form fields for a verifier's options schema. */
export function optionFields(schema: Schema): OptionField[] {
  return Object.entries(schema.properties ?? {}).flatMap(([name, property]) => {
    if (typeof property !== "object") return [];
    const shape = property.anyOf?.find(({ type }) => type !== "null") ?? property;
    const type = [shape.type].flat().find((candidate) => candidate !== "null");
    const choices = shape.enum?.map(String) ?? [];
    const [item] = [shape.items].flat();
    const holdsObjects = typeof item === "object" && (item.type === "object" || item.anyOf !== undefined);
    const kind = choices.length > 0 ? "choice" : holdsObjects ? "json" : (kinds[type ?? ""] ?? "json");
    return [
      {
        name,
        label: property.title ?? name,
        hint: property.description,
        kind,
        choices,
        fallback: property.default,
      },
    ];
  });
}

export function showOption({ kind }: OptionField, value: unknown): string {
  if (value === undefined || value === null) return "";
  if (kind === "lines" && Array.isArray(value)) return value.join("\n");
  return kind === "json" && typeof value !== "string" ? JSON.stringify(value, null, 2) : String(value);
}

/**
 * An empty field gives undefined, which leaves the option at its default. What cannot be read stays text, so
 * that the server refuses it and nothing is dropped.
 */
export function readOption({ kind }: OptionField, text: string): unknown {
  if (text.trim() === "") return undefined;
  if (kind === "number") return Number.isFinite(Number(text)) ? Number(text) : text.trim();
  if (kind === "lines") return text.split(/\r?\n/).filter((line) => line.trim() !== "");
  if (kind !== "json") return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** `count` is short for equal limits, so the three fields show one state. */
export function optionValue(options: Options, name: string): unknown {
  if (name === "count") return options.count ?? (options.min === options.max ? options.min : undefined);
  return options[name] ?? (name === "min" || name === "max" ? options.count : undefined);
}

/** The options after one has changed, without those that it rules out. */
export function changeOption(options: Options, name: string, value: unknown): Options {
  const [min, max] = ["min", "max"].map((limit) => optionValue(options, limit));
  const ruledOut: Record<string, Options> = {
    count: { min: value, max: value, count: undefined },
    about: { min: undefined, max: undefined },
    min: { max, count: undefined, about: undefined },
    max: { min, count: undefined, about: undefined },
  };
  const changed = { ...options, [name]: value, ...ruledOut[name] };
  return Object.fromEntries(Object.entries(changed).filter(([, kept]) => kept !== undefined));
}
