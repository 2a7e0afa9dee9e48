import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as library from "@crosscheck/core";
import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Verifier } from "@crosscheck/core/verifiers/verifier";
import { createJiti } from "jiti";
import { z } from "zod";

const method = z.custom((value) => typeof value === "function", "It must be a function.");

const verifierSchema = z.object({
  id: z
    .string("Give a name.")
    .regex(/^[\w-]{1,60}$/, "Use up to 60 letters, digits, hyphens and underscores."),
  title: z.string().optional(),
  summary: z.string().optional(),
  options: z.instanceof(z.ZodObject, { error: 'Give z.object({...}), with z from "crosscheck".' }).optional(),
  standing: z.boolean().optional(),
  read: method.optional(),
  describe: method.optional(),
  verify: method,
});

/** The verifiers that a JavaScript or TypeScript module exports, alone or in lists, with what they leave out filled in. */
export async function importVerifiers(file: string): Promise<Verifier[]> {
  const path = resolve(file);
  if (!existsSync(path)) throw new InputError(`Cannot read ${file}: there is no such file.`);
  // The module gets this program's own library, so it needs nothing installed beside it. A cache of
  // compiled code in a shared temporary folder could be written by another user.
  const loader = createJiti(path, { virtualModules: { crosscheck: library }, fsCache: false });
  const exported = await loader.import<object>(path).catch((error: unknown) => {
    const cause = error instanceof Error ? error.message : String(error);
    throw new InputError(`${file} could not be loaded: ${cause.split("\nRequire stack")[0]}`);
  });
  const found = verifiersIn(exported, 3).filter((one) => !library.builtInVerifiers.includes(one as Verifier));
  if (found.length === 0)
    throw new InputError(
      `${file} exports no verifier. Export an object with an "id" and a "verify" function.`,
    );
  return [...new Set(found)].map((given) => {
    const {
      id,
      title = id,
      summary = "",
    } = parseInput(verifierSchema, given, `A verifier in ${file} is not valid`);
    const own = given as Partial<Verifier> & Pick<Verifier, "verify">;
    return {
      ...own,
      ...{ id, title, summary, options: own.options ?? z.strictObject({}) },
      read: own.read?.bind(own),
      describe: own.describe?.bind(own) ?? (() => title),
      verify: own.verify.bind(own),
    };
  });
}

function verifiersIn(value: unknown, depth: number): object[] {
  if (typeof value !== "object" || value === null) return [];
  if ("verify" in value) return [value];
  return depth === 0 ? [] : Object.values(value).flatMap((part) => verifiersIn(part, depth - 1));
}
