import { expect, test } from "vitest";
import { z } from "zod";
import { parseInput } from "./parse-input";

test.each([
  [z.number().min(0), -1, "size: It must be at least 0."],
  [z.number().positive(), 0, "size: It must be more than 0."],
  [z.number().max(0.25), 1, "size: It must be at most 0.25."],
  [z.int(), 1.5, "size: It must be a whole number."],
  [z.string().max(2000), "x".repeat(2001), "size: It must have at most 2,000 characters."],
  [z.array(z.string()).min(1), [], "size: It must have at least 1 item."],
  [z.enum(["small", "large"]), "huge", "size: It must be one of: small, large."],
  [z.string(), undefined, "size: It is missing, and must be text."],
  [
    z.number().min(1, "The size is too small to hold anything."),
    0,
    "The size is too small to hold anything.",
  ],
])("says in plain words what is wrong with a field (%#)", (schema, size, message) => {
  expect(() => parseInput(z.object({ size: schema }), { size })).toThrow(
    expect.objectContaining({ message }),
  );
});
