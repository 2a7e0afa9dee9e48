import { hiddenVariables } from "../case/expected-copies";
import { caseFieldNamed } from "../case/field-names";
import { plainName } from "../case/template";
import type { Brief } from "./target";

type Parts = Partial<Pick<Brief, "task" | "system" | "messages" | "tools" | "variables">> &
  Parameters<typeof hiddenVariables>[0];

/** The names in a request that mean a field, as {{question}} means the task once a column of that name gave it. */
export function namesFor(field: "task" | "system" | "context", takes: string[], spec: Parts): string[] {
  const own = new Map(Object.entries(spec.variables ?? {}).map(([name, value]) => [plainName(name), value]));
  return takes.filter(
    (name) =>
      name === field ||
      (caseFieldNamed(name) === field &&
        (!own.has(name) || (field !== "context" && own.get(name) === spec[field]))),
  );
}

/** Why a service cannot do a case as it is written. Null where it can. */
export function serviceRefusal(id: string, takes: string[], spec: Parts): string | null {
  const leaked = hiddenVariables(spec).find((name) => takes.includes(name));
  if (leaked !== undefined)
    return `${id} would be sent {{${leaked}}}, which is the expected answer. Take it out of the request.`;
  const hasSystem = spec.messages || takes.includes("messages") || namesFor("system", takes, spec).length > 0;
  const lost =
    spec.system && !hasSystem ? "system" : spec.tools?.length && !takes.includes("tools") && "tools";
  if (!lost) return null;
  return `${id} has no place for the case's "${lost}". Put {{${lost}}} in its request or its command's arguments, or leave "${lost}" out.`;
}
