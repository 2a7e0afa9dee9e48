import { InputError } from "@crosscheck/core/input-error";
import { parseInput } from "@crosscheck/core/parse/parse-input";
import { httpSchema, targetNameSchema } from "@crosscheck/core/targets/named-targets";
import { readHeaders } from "@crosscheck/providers/read-endpoint";
import { z } from "zod";
import { openService, type ServiceSetting } from "../platform/endpoints/load-services";

const serviceSchema = httpSchema.extend({
  name: targetNameSchema,
  /** `Name: value` lines. Left out, the saved ones stay. */
  headers: z.string("The headers must be text.").nullish(),
});

export type ServiceInput = z.input<typeof serviceSchema>;

/** The service that a form describes. */
export function readServiceInput(input: ServiceInput, saved: ServiceSetting | null): ServiceSetting {
  const { name, headers: lines, ...http } = parseInput(serviceSchema, input);
  if (saved && name !== saved.name)
    throw new InputError("A service keeps its name, by which runs and prices know it. Add a new one.");
  if (/[\p{Cc}\p{Cs}]/u.test(http.url)) throw new InputError("The url must be one line of plain text.");
  if (lines === undefined && saved?.unreadable)
    throw new InputError(
      "The saved headers cannot be decrypted here. Enter them again, or restore CROSSCHECK_SECRET.",
    );
  if (lines === undefined && saved?.http.headers && saved.http.url !== http.url)
    throw new InputError(
      "The saved headers are never sent to another address. Enter the headers again, or remove them.",
    );
  const headers =
    lines === undefined
      ? saved?.http.headers
      : readHeaders(lines ?? "", "The headers", ["content-type", "accept"]);
  const setting = { name, http: { ...http, headers } };
  if (openService(setting).info.takes?.some((variable) => variable.startsWith("env_")))
    throw new InputError(
      "A service in Settings cannot read the environment. Put the secret in a header, which is sealed.",
    );
  return setting;
}
