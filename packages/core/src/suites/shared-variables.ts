import { variablesIn } from "../case/template";
import type { SuiteSettings } from "./suite";

export function sharedVariables({ template, system, checks, questions, variants }: SuiteSettings): string[] {
  return variablesIn([template, system, JSON.stringify([checks, questions, variants])].join("\n"));
}
