import { z } from "zod";
import type { Registry } from "../verifiers/verifier";
import { suiteFileSchema } from "./suite";

/** What editors check and complete a suite file by. It is published as schemas/suite.schema.json. */
export function suiteJsonSchema(verifiers: Registry): object {
  const { $schema, ...schema } = z.toJSONSchema(suiteFileSchema, {
    io: "input",
    target: "draft-07",
    override({ jsonSchema, path }) {
      if (path.at(-1) === "verifier") jsonSchema.enum = verifiers.map(({ id }) => id);
    },
  });
  return { $schema, title: "Crosscheck suite", ...schema };
}
