import { z } from "zod";

export const cursorMeaning = "The `nextCursor` of the page before.";

/** The cursor of a list that is in the order of its ids. */
export const cursorSchema = z
  .uuid("The cursor must be a `nextCursor` from an earlier page.")
  .optional()
  .describe(cursorMeaning);

export function limitSchema(usual: number, most: number): z.ZodDefault<z.ZodCoercedNumber> {
  return z.coerce.number().int().min(1).max(most).default(usual).describe(`Items in a page, up to ${most}.`);
}
