import { z } from "zod";

export const reasoningEfforts = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;

const temperatureRule = "Give a number from 0 to 2.";
const seedRule = "Give a whole number from 0 to 2,000,000,000.";
const penalty = z.number().min(-2).max(2).optional();

/** How a producer generates. One that is left out is the provider's to choose, and one that is set is sent or refused. */
export const producerSettingsSchema = z.object({
  temperature: z
    .number(temperatureRule)
    .min(0, temperatureRule)
    .max(2, temperatureRule)
    .optional()
    .describe("The producer's temperature."),
  seed: z
    .int(seedRule)
    .min(0, seedRule)
    .max(2_000_000_000, seedRule)
    .optional()
    .describe("The producer's seed. Each further repeat of a case adds 1, so that repeats differ."),
  reasoningEffort: z.enum(reasoningEfforts).optional().describe("How much a reasoning model thinks."),
  json: z
    .union([z.boolean(), z.record(z.string(), z.unknown())], "Give true, or a JSON Schema.")
    .optional()
    .describe("True holds the producer's reply to JSON, and a JSON Schema to that shape."),
  topP: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe("Samples from the likeliest tokens that add up to this probability."),
  topK: z.int().min(1).optional().describe("Samples from this many of the likeliest tokens."),
  frequencyPenalty: penalty.describe("Above 0, makes a token less likely the more it has been used."),
  presencePenalty: penalty.describe("Above 0, makes a token less likely once it has been used."),
  stop: z.array(z.string().min(1).max(200)).max(16).optional().describe("Texts at which the reply ends."),
  toolChoice: z
    .string()
    .min(1)
    .max(128)
    .optional()
    .describe(
      "`auto`, `none`, `required` or the name of one of the case's tools, for a draft's first reply.",
    ),
});

export type ProducerSettings = z.infer<typeof producerSettingsSchema>;
export type SettingName = keyof ProducerSettings;

const settingNames = producerSettingsSchema.keyof().options;

/** Those of a run's settings that are set and are the producer's. */
export function producerSettingsOf(settings: ProducerSettings): ProducerSettings {
  return Object.fromEntries(
    settingNames.flatMap((name) => {
      const value = settings[name];
      return value === undefined || value === false ? [] : [[name, value]];
    }),
  );
}

/** The tool that `toolChoice` names, if it names one. */
export function chosenTool({ toolChoice }: ProducerSettings): string | undefined {
  return ["auto", "none", "required"].includes(toolChoice ?? "auto") ? undefined : toolChoice;
}
