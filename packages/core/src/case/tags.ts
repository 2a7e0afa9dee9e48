import { z } from "zod";
import { InputError } from "../input-error";
import { limits } from "../limits";
import { parseInput } from "../parse/parse-input";
import { excerpt } from "../text/format";

/** Labels by which runs and calls are filtered and grouped. No model sees them. */
export type Tags = Record<string, string>;

const nameAdvice = `A tag's name starts with a letter or digit, and has at most ${limits.tagName} letters, digits, spaces and _ . : / -`;

const isName = (name: string): boolean =>
  name.length <= limits.tagName && /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.:/ -]*(?<! )$/u.test(name);

export const tagNameSchema: z.ZodType<string, string> = z.string().refine(isName, nameAdvice);

const valueSchema = z
  .string()
  .trim()
  .min(1, "A tag's value is empty. Give it one, or leave the tag out.")
  .max(limits.tagValue, `A tag's value is longer than the limit of ${limits.tagValue} characters.`)
  .refine((value) => !/[\p{Cc}\p{Cs}]/u.test(value), "A tag's value must be one line of plain text.");

export const tagsSchema: z.ZodType<Tags, Record<string, string | number | boolean>> = z
  .record(
    tagNameSchema,
    z
      .union([z.string(), z.number(), z.boolean()], "A tag's value must be text, a number, true or false.")
      .transform(String)
      .pipe(valueSchema),
    {
      error: ({ code }) =>
        code === "invalid_key" ? nameAdvice : 'Tags must be an object, such as {"feature": "search"}.',
    },
  )
  .refine(
    (tags) => Object.keys(tags).length <= limits.tags,
    `The tags are more than the limit of ${limits.tags}.`,
  );

export const storedTagsSchema: z.ZodType<Tags, Tags> = z
  .record(z.string(), z.string())
  .describe("From the case, the request's header or the span. Empty for none.");

/** Reads `a=b,c=d`, in which `%2C` is a comma. Nothing gives no tags. Throws an `InputError`. */
export function parseTagHeader(text: string | null | undefined): Tags {
  const tags = new Map<string, string>();
  for (const pair of (text ?? "").split(",").filter((part) => part.trim() !== "")) {
    const at = pair.indexOf("=");
    if (at < 0) throw new InputError(`The tag "${excerpt(pair, 60)}" has no value. Write name=value.`);
    const [name, value] = [unescaped(pair.slice(0, at)).trim(), unescaped(pair.slice(at + 1)).trim()];
    if (!isName(name)) throw new InputError(`"${excerpt(name, 60)}" cannot name a tag. ${nameAdvice}`);
    if ((tags.get(name) ?? value) !== value) throw new InputError(`The tag "${name}" is given two values.`);
    tags.set(name, value);
  }
  return parseInput(tagsSchema, Object.fromEntries(tags));
}

/** A percent sign that starts no escape stands for itself. */
function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The same as a person types it, where a comma that no other tag follows belongs to the value. */
export function parseTypedTags(text: string): Tags {
  return parseTagHeader(text.replace(/[\s,]+$/, "").replace(/,(?=[^,=]*(?:,|$))/g, "%2C"));
}

/** What `parseTagHeader` reads back. */
export function formatTags(tags: Tags | null | undefined, separator = ","): string {
  return Object.entries(tags ?? {})
    .map(([name, value]) => `${name}=${value.replace(/[%,]/g, encodeURIComponent)}`)
    .join(separator);
}

/** Later tags replace earlier ones of the same name. Undefined for none, which is how none are stored. */
export function mergeTags(...layers: (Tags | null | undefined)[]): Tags | undefined {
  const entries = layers.flatMap((tags) => Object.entries(tags ?? {}));
  return entries.length > 0 ? parseInput(tagsSchema, Object.fromEntries(entries)) : undefined;
}
