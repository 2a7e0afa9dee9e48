import { z } from "zod";
import { toolsSchema } from "../case/tools";
import { InputError } from "../input-error";
import { modelIdSchema, targetPrefix } from "../models/model";
import { producerSettingsSchema } from "../models/producer-settings";
import { parseInput } from "../parse/parse-input";

const nameRule = "A target's name is 1 to 60 letters, digits, dots, hyphens and underscores.";

export const targetNameSchema = z.string(nameRule).regex(/^[a-z0-9][\w.-]{0,59}$/i, nameRule);

const path = (what: string): z.ZodOptional<z.ZodString> =>
  z.string().max(200).optional().describe(`The dotted path to ${what} in the JSON reply.`);

/** What a service and a command have in common. */
export const serviceOptionsSchema = z.strictObject({
  output: path("the answer"),
  usage: path("a usage object"),
  context: path("the documents that were retrieved"),
  transcript: path("the messages and tool calls"),
  timeoutSeconds: z.number().positive().max(86_400).optional().describe("For one request. By default 300."),
  retries: z
    .int()
    .min(0)
    .max(10)
    .optional()
    .describe(
      "By default a service that is busy or broken is tried again, and a time-out or a command is not.",
    ),
  concurrency: z.int().min(1).max(1000).optional().describe("The most requests at a time."),
});

export const httpSchema = serviceOptionsSchema.extend({
  url: z.string().min(1).max(2000).describe("Where each case is sent."),
  method: z
    .string()
    .regex(/^(?:GET|POST|PUT|PATCH|DELETE)$/i, "It must be GET, POST, PUT, PATCH or DELETE.")
    .optional()
    .describe("By default POST with a body, and GET without."),
  headers: z
    .record(z.string(), z.string())
    .optional()
    .describe("`{{env.NAME}}` is read from the environment."),
  body: z
    .unknown()
    .optional()
    .describe("`{{task}}`, `{{messages}}` and variables are filled as JSON values."),
});

const kinds = {
  http: z.strictObject({ http: httpSchema.describe("A service that is called over HTTP.") }),
  command: serviceOptionsSchema.extend({
    command: z
      .union([z.string().regex(/\S/), z.array(z.string()).min(1)], "Give a line for the shell, or a list.")
      .describe("A line for the shell, or a program and its arguments, in which variables are filled."),
  }),
  model: z.strictObject({
    model: modelIdSchema
      .refine((id) => !id.startsWith(targetPrefix), "Name a model, not another target.")
      .describe("A model's id, to be run with the settings beside it."),
    ...producerSettingsSchema.shape,
    maxOutputTokens: z.int().min(1).max(200_000).optional().describe("The most tokens in one reply."),
    tools: toolsSchema.optional().describe("The tools of each case that has none."),
  }),
};

/** A union alone would say only that nothing fits. */
function explainTarget({ input }: { input?: unknown }): string {
  const kind = Object.entries(kinds).find(([key]) => key in Object(input))?.[1];
  try {
    if (kind) parseInput<unknown>(kind, input);
  } catch (error) {
    if (error instanceof InputError) return error.message;
  }
  return 'A target has "http", "command" or "model".';
}

export const targetsSchema = z.record(
  targetNameSchema,
  z.union([kinds.http, kinds.command, kinds.model], { error: explainTarget }),
  { error: ({ code }) => (code === "invalid_key" ? nameRule : "The targets must be an object, by name.") },
);

export type Targets = z.infer<typeof targetsSchema>;
export type ServiceOptions = z.infer<typeof serviceOptionsSchema>;
export type HttpService = z.infer<typeof httpSchema>;
export type CommandService = z.infer<typeof kinds.command>;

export function targetIds(targets: Targets | null | undefined): string[] {
  return Object.keys(targets ?? {}).map((name) => targetPrefix + name);
}

/** Who does a suite's tasks when nobody is named. */
export function defaultProducers(suite: {
  targets?: Targets | null;
  cases: { output?: unknown }[];
}): string[] {
  return suite.cases.every(({ output }) => typeof output === "string") ? [] : targetIds(suite.targets);
}

export function findTarget(targets: Targets | null | undefined, id: string): Targets[string] | undefined {
  return Object.entries(targets ?? {}).find(([name]) => targetPrefix + name === id)?.[1];
}

/** Those that a server may store. */
export function modelTargets(targets: Targets | null | undefined): Targets | undefined {
  const models = Object.entries(targets ?? {}).filter(([, target]) => "model" in target);
  return models.length > 0 ? Object.fromEntries(models) : undefined;
}

export function refuseLocalTargets(targets: Targets | null | undefined): void {
  const [name, target] = Object.entries(targets ?? {}).find(([, each]) => !("model" in each)) ?? [];
  if (!target) return;
  const [field, what] = "http" in target ? ["http", "an address"] : ["command", "a command"];
  throw new InputError(
    `targets.${name}.${field}: A stored suite can never name ${what}. Remove the target "${name}", and run the file with "crosscheck suite run" or have an admin add a service in Settings.`,
  );
}
