import { variablesIn } from "../case/template";
import type { Variant } from "../case/variant";
import { InputError } from "../input-error";
import { listOf } from "../text/format";
import type { SuiteCase, SuiteSettings } from "./suite";

/** The shared texts that apply to one case. */
export type Wording = Omit<Variant, "id">;

/** A chat of one request is a plain prompt, in which the variables' words are told from the template's. */
function plain(variant: Variant): Wording {
  const [first, second, third] = variant.messages ?? [];
  if (first && !second) return { template: first.content, system: variant.system };
  return first?.role === "system" && !third ? { template: second?.content, system: first.content } : variant;
}

function promptOf({ template, messages }: Wording): string {
  return template ?? messages?.map(({ content }) => content).join("\n") ?? "";
}

/** A case that brings its output is verified once, under no variant. */
export function variantsOf(entry: SuiteCase, variants: SuiteSettings["variants"]): (Variant | undefined)[] {
  const isGiven = typeof entry.output === "string" || entry.messages?.at(-1)?.role === "assistant";
  return isGiven || !variants?.length ? [undefined] : variants.filter(({ id }) => !skips(entry, id));
}

/** Whether a case is left out under a variant, for this producer or for all. */
export function skips(
  { skip }: Pick<SuiteCase, "skip">,
  variant?: string,
  producer?: string | null,
): boolean {
  return (skip ?? []).some(
    (pair) => (pair.variant ?? variant) === variant && (pair.producer ?? producer) === producer,
  );
}

/**
 * What a case is worded with under a variant. Without one it is the suite's wording, for which the first
 * variant's stands in where the case would have no task. It refuses a variant that the case would not feel.
 */
export function wordingOf(settings: SuiteSettings, entry: SuiteCase, chosen?: Variant): Wording {
  const shared = { template: settings.template?.trim() ? settings.template : null, system: settings.system };
  const isBare = !shared.template && !entry.task && !entry.messages;
  const variant = chosen ?? (isBare ? settings.variants?.find(({ id }) => !skips(entry, id)) : undefined);
  if (!variant) return shared;
  const own = plain(variant);
  const prompt = promptOf(own);
  const asksItself =
    entry.messages && (own.messages || !entry.task)
      ? "messages"
      : entry.task && !variablesIn(prompt).includes("task") && "task";
  if (prompt && asksItself) {
    throw new InputError(
      `The case has its own ${asksItself}, so the prompt of the variant "${variant.id}" would not be used. ${asksItself === "messages" ? "Vary only the system prompt" : "Put {{task}} in that prompt"}, or give the case variables instead.`,
    );
  }
  const hasSystem = entry.system != null || entry.messages?.some(({ role }) => role === "system");
  const inChat = own.messages?.some(({ role }) => role === "system");
  if (hasSystem && (own.system != null || inChat)) {
    throw new InputError(
      `The case has its own system prompt, so that of the variant "${variant.id}" would not be used. Remove one of them, or make the case's a variable.`,
    );
  }
  return {
    template: own.messages ? null : (own.template ?? shared.template),
    system: inChat ? null : (own.system ?? shared.system),
    messages: own.messages,
  };
}

/** Whether the cases need no task of their own, and a change of wording changes every one. */
export function hasTemplate({ template, variants }: SuiteSettings): boolean {
  return Boolean(template || variants?.some((variant) => variant.template || variant.messages));
}

/** The suite's variants with these ids, in its order. With no ids, all of them. */
export function chooseVariants({ variants }: SuiteSettings, ids?: readonly string[] | null): Variant[] {
  const all = variants ?? [];
  const unknown = ids?.find((id) => !all.some((variant) => variant.id === id));
  if (unknown === undefined) return all.filter(({ id }) => !ids?.length || ids.includes(id));
  const known = all.length > 0 ? listOf(all.map(({ id }) => `"${id}"`)) : "none";
  throw new InputError(`The suite has no variant "${unknown}". It has ${known}.`);
}
