import { fillTemplate, plainName } from "../../case/template";
import { valueText } from "../../case/variables";
import type { Variant } from "../../case/variant";
import { mapTexts } from "../../parse/map-texts";
import type { Turn } from "./read-prompts";
import type { Values } from "./reading";

/** Starts the names of the variables that hold what Nunjucks made. */
export const renderedPrefix = "rendered_";

export interface Worded {
  variables: Values;
  turns: Turn[];
}

/**
 * The variant that gives each case its rendered prompt. Where the prompt as it is `written` does so with our
 * own templates, it is kept and can be edited. Otherwise each text becomes a variable, which is never filled again.
 */
export function variantOf(id: string, number: number, written: Turn[] | null, cases: Worded[]): Variant {
  const turns =
    written && cases.every((one) => fillsAlike(written, one)) ? written : asVariables(number, cases);
  const [first, second] = turns;
  return second ? { id, messages: turns } : { id, template: first?.content };
}

function fillsAlike(written: Turn[], { variables, turns }: Worded): boolean {
  const values = new Map(
    Object.entries(variables).map(([name, value]) => [plainName(name), valueText(value)]),
  );
  const options = { values, subject: "prompt", limit: Infinity, shared: true };
  try {
    const filled = written.map(({ role, content }) => ({ role, content: fillTemplate(content, options) }));
    return written.every(({ content }) => content.trim()) && JSON.stringify(filled) === JSON.stringify(turns);
  } catch {
    return false;
  }
}

/** Chats may differ in length, so the variant has a message for each turn of any, and a case leaves some empty. */
function asVariables(number: number, cases: Worded[]): Turn[] {
  const roles: Turn["role"][] = [];
  const nameOf = (slot: number): string => `${renderedPrefix}${number}_${slot + 1}`;
  for (const { variables, turns } of cases) {
    let next = 0;
    for (const { role, content } of turns) {
      const slot = roles.indexOf(role, next);
      next = slot < 0 ? roles.push(role) : slot + 1;
      variables[nameOf(next - 1)] = content;
    }
  }
  for (const { variables } of cases) for (const slot of roles.keys()) variables[nameOf(slot)] ??= "";
  return roles.map((role, slot) => ({ role, content: `{{${nameOf(slot)}}}` }));
}

/** Keeps a case's own texts from being filled: braces that a rendered text holds come from a variable. */
export function literal<Value>(value: Value, variables: Values): Value {
  const name = `${renderedPrefix}brace`;
  return mapTexts(value, (text) =>
    text.replace(/\\?\{(?=\{)/g, (found) => {
      const own = found === "{" ? name : `${name}_escaped`;
      variables[own] = found;
      return `{{${own}}}`;
    }),
  ) as Value;
}
