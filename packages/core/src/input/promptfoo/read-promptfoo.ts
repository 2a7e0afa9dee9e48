import { z } from "zod";
import { passAtSchema } from "../../case/check-modifiers";
import { tagsSchema } from "../../case/tags";
import { valueText } from "../../case/variables";
import { InputError } from "../../input-error";
import { limits } from "../../limits";
import { targetPrefix } from "../../models/model";
import { parseInput } from "../../parse/parse-input";
import { contentId } from "../../suites/identify-cases";
import { type SuiteCase, type SuiteSettings, suiteCaseSchema, suiteNameSchema } from "../../suites/suite";
import { excerpt } from "../../text/format";
import type { Contents } from "../source";
import { Entry } from "./entry";
import { ModelProviders } from "./model-provider";
import { readAssertion, vetAssertion } from "./read-assertion";
import { Graders } from "./read-graders";
import {
  isAllowed,
  type Prompt,
  readPrompts,
  renderPrompt,
  type Turn,
  templateOf,
  turnsOf,
} from "./read-prompts";
import { type Provider, readProviders, requireCode, withVariables } from "./read-providers";
import { readTests, type Test } from "./read-tests";
import { readVars } from "./read-vars";
import { type Host, Reading, type Values } from "./reading";
import { literal, variantOf } from "./word-cases";

/** One test with one value for each of its variables. */
export interface Row {
  place: string;
  case: SuiteCase & { variables: Values };
  /** For each prompt, as it was rendered. Null where the test leaves it out. */
  prompts: ({ text: string; turns: Turn[] } | null)[];
  judge: string | undefined;
  /** Its `providerOutput`, which may be an object. */
  givenOutput: unknown;
  /** For each of the case's checks. */
  metrics: (string | undefined)[];
}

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

const refsOf = ({ id, label }: Provider): string[] => (label ? [id, label] : [id]);

function requireNamed(reading: Reading, filter: Entry, what: string, refs: string[]): void {
  for (const item of filter.items())
    if (!isAllowed(item, refs))
      reading.faults.add(`${item.place}: No ${what} is called "${excerpt(`${item.value}`, 60)}".`);
}

interface Shared {
  reading: Reading;
  providers: Provider[];
  prompts: Prompt[];
  graders: Graders;
}

async function rowsOf({ reading, providers, prompts, graders }: Shared, test: Test): Promise<Row[]> {
  const assertions = await reading.each(test.assertions, (at) => vetAssertion(reading, at) && [at]);
  const judge = await reading.attempt(() => graders.judge(test));
  const code = test.option(test.option("transform").isSet ? "transform" : "postprocess");
  await reading.attempt(() => requireCode(reading, code));
  const passAt = await reading.attempt(() => test.field("threshold").as(passAtSchema));
  const picker = assertions.find((at) => at.get("contextTransform").isSet);
  if (code.isSet && providers.some(({ hasOwnTransform }) => hasOwnTransform))
    picker?.refuse("A contextTransform between a provider's transform and a test's is not supported.");
  if (code.isSet && !reading.host.machine) reading.leaveOut(code, "The transform");
  const output = test.field("providerOutput");
  const [prefix, suffix] = ["prefix", "suffix"].map((key) => valueText(test.option(key).value));
  const takers = prompts.map(({ refs }) =>
    providers.filter(
      (one) => isAllowed(one.prompts, refs) && isAllowed(test.field("providers"), refsOf(one)),
    ),
  );
  const isUsed = prompts.map(({ refs }) => isAllowed(test.field("prompts"), refs));
  const skip = prompts.flatMap(({ name }, index) => {
    const variant = prompts.length > 1 ? { variant: name } : {};
    if (!isUsed[index]) return [variant];
    const others = providers.filter((one) => !takers[index]?.includes(one));
    return others.map((one) => ({ ...variant, producer: targetPrefix + one.name }));
  });

  const [first] = prompts;
  const sets = await readVars(reading, test, typeof first?.source === "string" ? first.source : "");
  return reading.each(sets, async (vars) => {
    const rendered = await reading.each([...prompts.entries()], async ([index, prompt]) => {
      if (!isUsed[index]) return [null];
      const template = await templateOf(reading, prompt, vars, takers[index] ?? []);
      const whole = typeof prompt.source === "string" ? prefix + template + suffix : template;
      const text = renderPrompt(reading, prompt.at, whole, vars);
      const turns = turnsOf(prompt.at, text);
      if (turns.at(-1)?.content.trim()) return [{ text, turns }];
      if (output.value) return [{ text, turns: [{ role: "user" as const, content: "(no prompt)" }] }];
      return test.at.refuse(`The prompt "${prompt.name}" is empty for this test. Is a variable missing?`);
    });
    const variables = { ...vars };
    const made = await reading.each(assertions, async (at) => {
      const embedder = (): Promise<string> => graders.model(at, test, "embedding");
      const check = await readAssertion(reading, at, {
        vars,
        embedder,
        hasTestTransform: code.isSet,
        rubricPrompt: test.option("rubricPrompt"),
      });
      const isCode = reading.host.verifiers.some(({ id, runsCode }) => runsCode && id === check.verifier);
      const metric = reading.render(at.get("metric"), valueText(at.get("metric").value), vars) || undefined;
      if (metric && !reading.host.machine) reading.passOver("metric", at.get("metric"));
      return [{ check: isCode ? check : { ...check, options: literal(check.options, variables) }, metric }];
    });
    const description = valueText(test.field("description").value).replace(/[\p{Cc}\p{Cs}]+/gu, " ");
    const entry = {
      id: excerpt(description, 180) || contentId({ variables: vars }),
      variables,
      checks: made.map(({ check }) => check),
      passAt,
      transform: code.isSet && reading.host.machine ? `${code.value}` : undefined,
      output: output.value ? valueText(output.json()) : undefined,
      tags: tagsOf(reading, test.metadata),
      skip: skip.length > 0 ? skip : undefined,
    };
    return [
      {
        place: test.at.place,
        case: entry,
        prompts: rendered,
        judge,
        givenOutput: output.json() ?? undefined,
        metrics: made.map(({ metric }) => metric),
      },
    ];
  });
}

function tagsOf(reading: Reading, members: [string, Entry][]): Record<string, string> {
  const tags: Record<string, string> = {};
  for (const [name, entry] of members) {
    // Half of the room is left for the suite's, the case's or the command's.
    const { data } =
      Object.keys(tags).length < limits.tags / 2 ? tagsSchema.safeParse({ [name]: entry.value }) : {};
    if (data) Object.assign(tags, data);
    else reading.passOver(name, entry);
  }
  return tags;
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
