import { fillTemplate, plainName, variablesIn } from "@crosscheck/core/case/template";
import { valueText } from "@crosscheck/core/case/variables";
import { InputError } from "@crosscheck/core/input-error";
import { limits } from "@crosscheck/core/limits";
import { mapTexts } from "@crosscheck/core/parse/map-texts";
import { toOpenAiMessage } from "../openai/request-bodies";
import { ServiceFailure, type ServiceInput } from "./service-model";

/** The names that these parts of a request are filled from. */
export function namesIn(...parts: unknown[]): string[] {
  const names = variablesIn(JSON.stringify(parts));
  if (names.includes("expected"))
    throw new InputError("A target is never sent {{expected}}, which is the test's answer.");
  return names;
}

export interface Filler {
  text(template: string, encode?: (value: string) => string): string;
  /** A text that is one placeholder becomes its value, with its type. */
  json(template: unknown): unknown;
}

/** Values are put in once, and never read as templates. */
export function filler({
  task,
  system = "",
  context,
  messages,
  tools = [],
  variables = {},
}: ServiceInput): Filler {
  const values = new Map<string, unknown>([
    ...Object.entries({ system, context: context.map(({ content }) => content), tools }),
    ...Object.entries(variables).map(([name, value]) => [plainName(name), value] as const),
    ...Object.entries({ task, messages: messages.map(toOpenAiMessage) }),
  ]);
  const text: Filler["text"] = (template, encode = String) => {
    const used = variablesIn(template);
    const missing = used.find((name) => !values.has(name));
    if (missing !== undefined) throw unsendable(`uses {{${missing}}}, which the case has no value for`);
    const filled = new Map(used.map((name) => [name, encode(valueText(values.get(name)))]));
    return fillTemplate(template, {
      values: filled,
      subject: "request",
      limit: limits.conversation,
      shared: true,
    });
  };
  return {
    text,
    json: (template) =>
      mapTexts(template, (part) => {
        const [name = ""] = /^\{\{[^{}]+\}\}$/.test(part) ? variablesIn(part) : [];
        return values.has(name) ? values.get(name) : text(part);
      }),
  };
}

export function unsendable(why: string): ServiceFailure {
  return new ServiceFailure(why, { retryable: false, refused: true }, "rejected");
}
