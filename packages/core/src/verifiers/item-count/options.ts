import { z } from "zod";
import type { Check } from "../../case/plan";
import { formatNumber, listOf, plural } from "../../text/format";

const units = ["items", "bullets", "lines", "stanzas", "sections", "rows", "columns"] as const;

export type Unit = (typeof units)[number];

export const mostItems = 1_000_000;

const amount = z.int().min(0).max(mostItems).optional();

export const longestNoun = 60;

export const mostNames = 50;

export const itemCountOptions = z
  .strictObject({
    min: amount.meta({ title: "At least", description: "The fewest that pass." }),
    max: amount.meta({ title: "At most", description: "The most that pass." }),
    count: amount.meta({ title: "Exactly", description: "Short for the same number in both fields above." }),
    unit: z.enum(units).default("items").meta({ title: "Unit", description: "What is counted." }),
    noun: z.string().trim().min(1).max(longestNoun).optional().meta({
      title: "Items are",
      description: 'A word such as "risks", which picks the list when the answer has several.',
    }),
    separator: z.string().trim().min(1).max(20).optional().meta({
      title: "Separator",
      description: "The mark between items, such as ***, when the task sets one.",
    }),
    everyBullet: z.boolean().optional().meta({
      title: "Every bullet",
      description: "For bullets: nested ones count too, and a numbered list does not.",
    }),
    embedded: z.boolean().optional().meta({
      title: "Inside a longer text",
      description: "A list that is not labelled as these items cannot fail the check.",
    }),
    each: z.boolean().optional().meta({
      title: "In each group",
      description: "Every group in the answer, such as the list under each heading, has this many.",
    }),
    group: z.string().trim().min(1).max(longestNoun).optional().meta({
      title: "A group is",
      description: 'With each: a word such as "city" or "stanza".',
    }),
    groupCount: z.int().min(1).max(mostItems).optional().meta({
      title: "Groups needed",
      description: "With each: the fewest groups that pass.",
    }),
    groupNames: z.array(z.string().trim().min(1).max(longestNoun)).min(1).max(mostNames).optional().meta({
      title: "Group names",
      description: "With each: the groups that the answer must have, such as Paris and Rome.",
    }),
  })
  .refine(({ each, group, groupCount, groupNames }) => each || !(group ?? groupCount ?? groupNames), {
    error: "group, groupCount and groupNames need each: true",
    path: ["each"],
  })
  .refine(({ min, max, count }) => (count === undefined) !== (min === undefined && max === undefined), {
    error: "Give either count, or min, max or both",
  })
  .refine(({ min = 0, max = min }) => min <= max, { error: "min must not be more than max", path: ["min"] })
  .overwrite(({ count, ...rest }) =>
    count === undefined || rest.min !== undefined || rest.max !== undefined
      ? rest
      : { min: count, max: count, ...rest },
  );

export type ItemCountOptions = z.output<typeof itemCountOptions>;

export function fits(count: number, { min = 0, max = Number.POSITIVE_INFINITY }: ItemCountOptions): boolean {
  return count >= min && count <= max;
}

/** "1 bullet", "4 items". */
export function amountOf(count: number, unit: Unit): string {
  return plural(count, unit.slice(0, -1));
}

/** "5 items", "at least 3 bullets", "3 to 5 rows". */
export function describeAmount({ min, max, unit }: ItemCountOptions): string {
  if (max === undefined) return `at least ${amountOf(min ?? 0, unit)}`;
  if (min === undefined) return `at most ${amountOf(max, unit)}`;
  return min === max ? amountOf(max, unit) : `${formatNumber(min)} to ${amountOf(max, unit)}`;
}

/** "5 items", "4 lines per stanza", "3 tips for each of Paris and Rome". */
export function describeCount(options: ItemCountOptions): string {
  const { each, group = "group", groupCount, groupNames = [] } = options;
  if (!each) return describeAmount(options);
  const amount = describeAmount(options).replace(/items$/, () => options.noun ?? "items");
  if (groupNames.length > 0) return `${amount} for each of ${listOf(groupNames)}`;
  return `${amount} per ${group}${groupCount ? `, in ${plural(groupCount, "group")}` : ""}`;
}

/** For the verifiers that build on a count. Null for a check of any other kind. */
export function countOf({ verifier, options }: Check): ItemCountOptions | null {
  return verifier === "item-count" ? (options as unknown as ItemCountOptions) : null;
}
