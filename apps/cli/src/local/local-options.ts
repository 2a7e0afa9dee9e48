import { readFileSync } from "node:fs";
import { reasoningEfforts } from "@crosscheck/core/models/producer-settings";
import { settingsSchema } from "@crosscheck/core/run/run-spec";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { z } from "zod";

/** The flags of the commands that run the pipeline in their own process. */
export interface LocalOptions {
  judge?: string[];
  planner?: string;
  allowUnchecked?: true;
  rubric?: string;
  threshold: number;
  criterionFloor: number;
  workspace?: string;
  command?: string;
  verifier?: string[];
  prices?: string;
  encoding?: string;
  budgetUsd?: string;
  budgetTokens?: number;
  askTokenEstimate?: true;
  asIs?: true;
  jsonMode?: true;
  jsonSchema?: unknown;
  targets?: string;
  tag?: string[];
  project?: string;
  record: boolean;
  json?: true;
}

const { shape } = settingsSchema;

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

function setting(flags: string, description: string, schema: z.ZodType<number | undefined>): Option {
  return new Option(flags, description).default(schema.parse(undefined)).argParser((text) => {
    const result = schema.safeParse(text.trim() === "" ? Number.NaN : Number(text));
    if (result.success) return result.data;
    throw new InvalidArgumentError(result.error.issues[0]?.message ?? "");
  });
}

export function verifierOption(): Option {
  return new Option(
    "--verifier <file>",
    "a JavaScript or TypeScript module of your own verifiers; may be repeated",
  ).argParser(repeatable);
}

export function withProducingOptions(command: Command): Command {
  return command
    .option("--as-is", "send the prompt exactly as written: no added text or tool, no repair or revision")
    .addOption(setting("--rounds <n>", "the most drafts that are judged", shape.rounds))
    .addOption(
      setting(
        "--max-output-tokens <n>",
        "the most tokens in one reply; at the default, a reasoning model gets four times as many",
        shape.maxOutputTokens,
      ),
    )
    .addOption(setting("--temperature <n>", "the producer's temperature", shape.temperature))
    .addOption(setting("--seed <n>", "the producer's seed; each further repeat adds 1", shape.seed))
    .addOption(
      new Option("--reasoning-effort <effort>", "how much the producer thinks").choices(reasoningEfforts),
    )
    .option("--json-mode", "hold the producer's reply to JSON")
    .option("--json-schema <file>", "hold it to this JSON Schema", jsonFile)
    .option("--targets <file>", "a file whose targets can be named as --producer target/NAME")
    .option("--ask-token-estimate", "ask the producer how many tokens it used, and compare");
}

function jsonFile(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, "utf8").trim());
  } catch (error) {
    throw new InvalidArgumentError(`Give a JSON file: ${(error as Error).message}.`);
  }
}

export function withLocalOptions(command: Command): Command {
  return command
    .option("--command <command>", "a check of your own, such as your tests: it must exit with 0")
    .addOption(verifierOption())
    .option("--planner <model>", "reads the demands that the rules could not (default: the judge)")
    .option("--allow-unchecked", "runs that end unchecked do not change the exit code")
    .option("--tag <name=value>", "a label to filter and group by; repeat it for more", repeatable)
    .option("--json", "print only JSON, one run a line")
    .optionsGroup("Judging:")
    .option("--judge <model>", "a second model that scores the work; repeat it for a panel", repeatable)
    .option("--rubric <rubric>", "a rubric's file or id (default: that of the task's type)")
    .addOption(setting("--threshold <score>", "the composite that a pass needs", shape.threshold))
    .addOption(
      setting("--criterion-floor <score>", "the score that every criterion needs", shape.criterionFloor),
    )
    .optionsGroup("Cost:")
    .option("--prices <file>", "your own prices, as JSON or YAML")
    .option("--budget-usd <dollars>", "the most that the whole command may cost")
    .option("--budget-tokens <n>", "the most tokens that the whole command may use", wholeNumber(0, 1e12))
    .optionsGroup("Recording, with CROSSCHECK_URL and CROSSCHECK_API_KEY:")
    .option("--project <name>", "the project to record to")
    .option("--no-record", "send nothing to the server");
}
