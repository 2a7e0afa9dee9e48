import { excerpt } from "@crosscheck/core/text/format";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { findRows } from "./case-rows";
import type { SuiteHead } from "./find-suite";

/** Refuses to replace cases that somebody changed after the version `base`. Null replaces them knowingly. */
export async function requireUnchanged(
  services: Services,
  latest: SuiteHead,
  base: number | null,
  ids: string[],
): Promise<void> {
  if (base === null || base === latest.version) return;
  const then = await findRows(services, { id: latest.id, version: base }, ids);
  const now = await findRows(services, latest, ids);
  const changed = ids.find((id) => then.get(id)?.data !== now.get(id)?.data);
  if (changed === undefined) return;
  const verb = now.has(changed) ? (then.has(changed) ? "changed" : "added") : "removed";
  throw new Refusal(
    409,
    `Somebody has ${verb} the case "${excerpt(changed, 60)}" since you opened version ${base}.`,
  );
}
