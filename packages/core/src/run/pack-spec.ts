import { valueText } from "../case/variables";
import type { RunSpec } from "./run-spec";

/** A long variable as the place where another text of the specification has it: that text's index, and a range. */
type Places = Record<string, [text: number, start: number, end: number]>;

const shortestPacked = 200;

function textsOf({ task, system, expected, context }: RunSpec): string[] {
  return [task, system ?? "", valueText(expected), ...context.map(({ content }) => content)];
}

/** A specification as it is stored, in which a document that a variable brought in stands once. */
export function packSpec(spec: RunSpec): string {
  const texts = textsOf(spec);
  const places = Object.entries(spec.variables ?? {}).flatMap(([name, value]) => {
    if (typeof value !== "string" || value.length < shortestPacked) return [];
    const index = texts.findIndex((text) => text.includes(value));
    const start = texts[index]?.indexOf(value);
    return start === undefined ? [] : [[name, [index, start, start + value.length]] as const];
  });
  if (places.length === 0) return JSON.stringify(spec);
  const variables = { ...spec.variables, ...Object.fromEntries(places.map(([name]) => [name, null])) };
  return JSON.stringify({ ...spec, variables, variablesAt: Object.fromEntries(places) });
}

export function unpackSpec({ variablesAt, ...spec }: RunSpec & { variablesAt?: Places }): RunSpec {
  if (!variablesAt) return spec;
  const texts = textsOf(spec);
  const values = Object.entries(variablesAt).map(([name, [index, ...range]]) => [
    name,
    texts[index]?.slice(...range),
  ]);
  return { ...spec, variables: { ...spec.variables, ...Object.fromEntries(values) } };
}
