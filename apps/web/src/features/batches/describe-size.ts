import { plural } from "@crosscheck/core/text/format";

/** How many runs a batch will have. A case that brings its output is verified once, whatever is chosen. */
export function describeSize(
  cases: number,
  withOutput: number,
  producers: number,
  repeats: number,
  variants: number | null = null,
): string {
  const open = cases - withOutput;
  const given = `${plural(withOutput, "given output")}, verified once`;
  if (open === 0 && withOutput > 0)
    return producers > 0
      ? "Every case brings its output, so choose no producer"
      : `${given} = ${plural(cases, "run")}`;
  if (producers === 0) return "Choose a producer";
  if (variants === 0) return "Choose a variant";
  const factors = [
    plural(open, "case"),
    variants && plural(variants, "variant"),
    plural(producers, "producer"),
    repeats > 1 && plural(repeats, "repeat"),
  ];
  const runs = plural(open * (variants ?? 1) * producers * repeats + withOutput, "run");
  return `${factors.filter(Boolean).join(" × ")}${withOutput > 0 ? ` + ${given}` : ""} = ${runs}`;
}
