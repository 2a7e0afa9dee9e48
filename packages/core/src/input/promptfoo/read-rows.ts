import { passAtSchema } from "../../case/check-modifiers";
import { tagsSchema } from "../../case/tags";
import { valueText } from "../../case/variables";
import { limits } from "../../limits";
import { targetPrefix } from "../../models/model";
import { contentId } from "../../suites/identify-cases";
import type { SuiteCase } from "../../suites/suite";
import { excerpt } from "../../text/format";
import type { Entry } from "./entry";
import { readAssertion, vetAssertion } from "./read-assertion";
import type { Graders } from "./read-graders";
import { isAllowed, type Prompt, renderPrompt, type Turn, templateOf, turnsOf } from "./read-prompts";
import { type Provider, requireCode } from "./read-providers";
import type { Test } from "./read-tests";
import { readVars } from "./read-vars";
import type { Reading, Values } from "./reading";
import { literal } from "./word-cases";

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

export const refsOf = ({ id, label }: Provider): string[] => (label ? [id, label] : [id]);

interface Shared {
  reading: Reading;
  providers: Provider[];
  prompts: Prompt[];
  graders: Graders;
}

export async function rowsOf({ reading, providers, prompts, graders }: Shared, test: Test): Promise<Row[]> {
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

export function tagsOf(reading: Reading, members: [string, Entry][]): Record<string, string> {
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
