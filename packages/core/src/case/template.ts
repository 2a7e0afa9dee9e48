import { InputError } from "../input-error";
import { formatNumber } from "../text/format";
import type { Range } from "../text/range";

const placeholder = /(\\?)\{\{ {0,20}([\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]{0,99})\}\}/gu;

/** "First Name", "first-name" and "FIRST_NAME" are one name, as a column and as a variable. */
export function plainName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "");
}

/** The plain names of the variables that a text uses, each once. */
export function variablesIn(text: string): string[] {
  const used = [...text.matchAll(placeholder)].filter(([, escaped]) => !escaped);
  return [...new Set(used.map(([, , name = ""]) => plainName(name)))];
}

/** The plain name of the variable that is all of a text. */
export function wholeVariable(text: string): string | undefined {
  return /^\{\{[^{}]+\}\}$/.test(text) ? variablesIn(text)[0] : undefined;
}

export interface FillOptions {
  /** By plain name. */
  values: ReadonlyMap<string, string>;
  /** What the text is, for messages: "template". */
  subject: string;
  limit: number;
  /** A shared text must find every variable. A case's own keeps what it has no value for, such as sample code. */
  shared: boolean;
  /** Told where in the filled text each value stands, in order. */
  onValue?(name: string, range: Range): void;
}

/** Values are put in once and never read as templates. In a shared text `\{{name}}` stands for itself. */
export function fillTemplate(text: string, { values, subject, limit, shared, onValue }: FillOptions): string {
  if (!text.includes("{{")) return text;
  let length = 0;
  let growth = 0;
  const refuseOver = (size: number): void => {
    if (size <= limit) return;
    throw new InputError(
      `With its variables the ${subject} is longer than the limit of ${formatNumber(limit)} characters. Put long material in the context.`,
    );
  };
  const filled = text.replace(placeholder, (whole, escaped: string, name: string, at: number) => {
    if (escaped) {
      growth -= Number(shared);
      return shared ? whole.slice(1) : whole;
    }
    const value = values.get(name) ?? values.get(plainName(name));
    if (value === undefined && shared) {
      const known = [...values.keys()].slice(0, 10).join(", ");
      throw new InputError(
        `The ${subject} uses {{${name.trim()}}}, which the case has no value for.${known && ` It has: ${known}.`}`,
      );
    }
    if (value === undefined) return whole;
    length += value.length;
    refuseOver(length);
    onValue?.(plainName(name), [at + growth, at + growth + value.length]);
    growth += value.length - whole.length;
    return value;
  });
  refuseOver(filled.length);
  return filled;
}
