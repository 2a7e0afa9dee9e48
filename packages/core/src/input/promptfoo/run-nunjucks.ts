import nunjucks from "nunjucks";
import type { Values } from "./reading";

const engine = new nunjucks.Environment([], { autoescape: false }).addFilter("load", JSON.parse);
const compiled = new Map<string, nunjucks.Template>();

/** Nunjucks itself, in which a template can run any code. Only for a file on the user's own machine. */
export function runNunjucks(template: string, values: Values): string {
  const ready = compiled.get(template) ?? nunjucks.compile(template, engine);
  if (compiled.size < 1000) compiled.set(template, ready);
  return ready.render(values);
}
