import { z } from "zod";
import { valueText } from "../../case/variables";
import { InputError } from "../../input-error";
import { limits } from "../../limits";
import { parseInput } from "../../parse/parse-input";
import { type SuiteSettings, suiteCaseSchema, suiteNameSchema } from "../../suites/suite";
import { excerpt } from "../../text/format";
import type { Contents } from "../source";
import { Entry } from "./entry";
import { ModelProviders } from "./model-provider";
import { Graders } from "./read-graders";
import { isAllowed, type Prompt, readPrompts, type Turn, turnsOf } from "./read-prompts";
import { type Provider, readProviders, withVariables } from "./read-providers";
import { type Row, refsOf, rowsOf, tagsOf } from "./read-rows";
import { readTests } from "./read-tests";
import { type Host, Reading } from "./reading";
import { literal, variantOf } from "./word-cases";

export interface Promptfoo {
  /** An ordinary suite. What follows it stays on the machine that read the file. */
  contents: Contents;
  notes: string[];
  rows: Row[];
  providers: Provider[];
  models: Pick<ModelProviders, "endpoints" | "contextTokens">;
  repeats: number | undefined;
  concurrency: number | undefined;
}

/** Names all that keeps a configuration from running, one thing a line. */
export class PromptfooError extends InputError {
  /** The files that it refers to and that were not found. */
  readonly missing: string[];

  constructor({ faults, missing }: Reading) {
    const sorted = [...faults].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    super(
      [...sorted.slice(0, 100), ...(sorted.length > 100 ? [`And ${sorted.length - 100} more.`] : [])].join(
        "\n",
      ),
    );
    this.missing = [...missing];
  }
}

const used = [
  ...["$schema", "description", "tags", "env", "prompts", "providers", "targets", "tests", "scenarios"],
  ...["defaultTest", "assertionTemplates", "evaluateOptions", "commandLineOptions"],
];
/** promptfoo does not read the last two there either, but whoever wrote them expects a check. */
const refused = [
  "redteam",
  "extensions",
  "nunjucksFilters",
  "tracing",
  "basePath",
  "plugins",
  "strategies",
  "assert",
  "assertions",
];
/** The checks that would otherwise always run. */
const standing = ["complete", "placeholder", "refusal", "arithmetic", "claims"];
const idleOptions = [
  "cache",
  "showProgressBar",
  "delay",
  "share",
  "table",
  "write",
  "verbose",
  "progressBar",
];

/** Reads a promptfoo configuration as a suite that runs as is. Throws a `PromptfooError`. */
export async function readPromptfoo(text: string, file: string, host: Host): Promise<Promptfoo> {
  const config = Entry.parse(text, file);
  const reading = new Reading(host);
  // A key may be there only to hold what a $ref or an alias points to.
  const shelves = config.members().flatMap(([key]) => (isShelf(text, key) ? key : []));
  reading.allBut(config, "a configuration", [...used, ...shelves], refused);
  reading.env = (await reading.attempt(() => withVariables(reading, config.get("env")))) ?? reading.env;
  const [options, flags] = [config.get("evaluateOptions"), config.get("commandLineOptions")];
  await reading.attempt(() => {
    reading.only(options, "evaluateOptions", ["repeat", "maxConcurrency"], idleOptions);
    reading.only(flags, "commandLineOptions", ["repeat", "maxConcurrency", "grader"], idleOptions);
  });
  const count = (key: string, most: number): Promise<number | undefined> =>
    reading.attempt(() => (flags.get(key).isSet ? flags : options).get(key).as(z.int().min(1).max(most)));
  const [repeats, concurrency] = [await count("repeat", 100), await count("maxConcurrency", 999)];

  const models = new ModelProviders(reading);
  const providers = await readProviders(
    reading,
    config.get(config.get("providers").isSet ? "providers" : "targets"),
    models,
  );
  const noted = reading.notes.size;
  const prompts = (await reading.attempt(() => readPrompts(reading, config.get("prompts")))) ?? [];
  // A filter may name one that was refused or left out.
  const isWhole = reading.faults.size === 0 && reading.notes.size === noted;
  const shared = { reading, providers, prompts, graders: new Graders(reading, models, flags.get("grader")) };
  const tests = await readTests(reading, config);
  const rows = await reading.each(tests, (test) => rowsOf(shared, test));
  if (isWhole) {
    for (const filter of [
      ...providers.map((one) => one.prompts),
      ...tests.map((test) => test.field("prompts")),
    ])
      requireNamed(
        reading,
        filter,
        "prompt",
        prompts.flatMap(({ refs }) => refs),
      );
    for (const test of tests)
      requireNamed(reading, test.field("providers"), "provider", providers.flatMap(refsOf));
  }
  if (reading.faults.size === 0 && (prompts.length === 0 || rows.length === 0))
    reading.faults.add(
      [`${file} has no ${prompts.length === 0 ? "prompt" : "test"} that can run.`, ...reading.notes].join(
        " ",
      ),
    );
  if (prompts.length > limits.variants)
    reading.faults.add(
      `${config.get("prompts").place}: The prompts are more than the limit of ${limits.variants}.`,
    );
  if (reading.faults.size > 0) throw new PromptfooError(reading);

  const description = valueText(config.get("description").value);
  const targets = providers.flatMap(({ name, target }) => (target ? [[name, target] as const] : []));
  const settings: SuiteSettings = {
    description: description.slice(0, 2000) || undefined,
    ...wording(prompts, rows),
    ...{ asIs: true, readDemands: false, useRubric: false },
    checks: standing.map((verifier) => ({ verifier, enabled: false })),
    targets: Object.fromEntries(targets),
    tags: tagsOf(reading, config.get("tags").isMap ? config.get("tags").members() : []),
  };
  const taken = new Map<string, number>();
  const cases = await reading.each(rows, (row) => {
    const base = `${row.case.id}`;
    do taken.set(base, (taken.get(base) ?? 0) + 1);
    while (taken.has(`${base} ${taken.get(base)}`));
    if (taken.get(base) !== 1) row.case.id = `${base} ${taken.get(base)}`;
    taken.set(`${row.case.id}`, taken.get(`${row.case.id}`) ?? 1);
    return [{ place: row.place, value: parseInput(suiteCaseSchema, row.case, row.place) }];
  });
  if (reading.faults.size > 0) throw new PromptfooError(reading);
  const name = suiteNameSchema.safeParse(excerpt(description, 90)).data;
  const contents = { name, settings, cases, faults: [] };
  return { contents, notes: reading.allNotes(), rows, providers, models, repeats, concurrency };
}

function isShelf(text: string, key: string): boolean {
  const [block = ""] = text.slice(`\n${text}`.indexOf(`\n${key}:`)).split(/\n(?=[^\s#-])/, 1);
  return !refused.includes(key) && (text.includes(`#/${key}`) || /(?::|-) +&[\w-]+/.test(block));
}

function requireNamed(reading: Reading, filter: Entry, what: string, refs: string[]): void {
  for (const item of filter.items())
    if (!isAllowed(item, refs))
      reading.faults.add(`${item.place}: No ${what} is called "${excerpt(`${item.value}`, 60)}".`);
}

/** A case that brings its output runs under no variant, so it has the first prompt as its own task. */
function wording(prompts: Prompt[], rows: Row[]): Pick<SuiteSettings, "template" | "variants"> {
  for (const { case: own, prompts: rendered } of rows)
    if (own.output)
      own.task = literal(rendered.find(Boolean)?.turns.at(-1)?.content ?? "(no prompt)", own.variables);
  const open = rows.filter((row) => !row.case.output);
  if (open.length === 0) return {};
  const variants = prompts.map(({ at, name, source }, index) => {
    const cases = open.flatMap((row) => {
      const turns = row.prompts[index]?.turns;
      return turns ? { variables: row.case.variables, turns } : [];
    });
    const written = typeof source === "string" ? writtenTurns(at, source) : null;
    return cases.length > 0
      ? variantOf(name, index + 1, written, cases)
      : { id: name, template: "(no test uses it)" };
  });
  const [only, second] = variants;
  return !second && only?.template && open.length === rows.length
    ? { template: only.template }
    : { variants };
}

function writtenTurns(at: Entry, source: string): Turn[] | null {
  try {
    return turnsOf(at, source);
  } catch {
    return null;
  }
}
