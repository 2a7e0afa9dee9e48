import type { RunSpec } from "../run/run-spec";

/** Stands where a live run's words were. */
export const removed = "(removed)";

/** The only texts that are kept, so that a field which is added later is erased too. */
const names = new Set(
  "type verifier status kind standing stage stop role model source verdict cause judge id origin costUsd conversation".split(
    " ",
  ),
);

/** A user's words can be keys in these, and ranges point into what is gone. */
const emptied: Record<string, unknown> = {
  ...{ options: {}, expected: null, observed: null, rawUsage: null, source: null },
  ...{ demands: [], items: [], claims: [], unsourced: [], material: undefined },
};

/** An event or a plan with its shape, numbers and names, and none of its words. */
export function withoutText<Data>(data: Data): Data {
  const erase = (value: unknown, key: string): unknown => {
    if (value === null || key === "price" || (typeof value === "string" && names.has(key))) return value;
    if (Object.hasOwn(emptied, key)) return emptied[key];
    if (typeof value !== "object") return typeof value === "string" ? removed : value;
    if (Array.isArray(value)) return value.map((each) => erase(each, ""));
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, erase(each, name)]));
  };
  return erase(data, "") as Data;
}

export function specWithoutText(spec: RunSpec): RunSpec {
  const { version, producer, judge, rubric, settings, spending, tags, given } = spec;
  return {
    ...{ version, producer, judge, rubric, settings, spending, tags },
    ...{ task: removed, context: [], plan: withoutText(spec.plan) },
    given: given && { output: "", files: null, usage: given.usage },
  };
}
