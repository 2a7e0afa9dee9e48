import type { SuiteSettings } from "@crosscheck/core/suites/suite";
import { excerpt } from "@crosscheck/core/text/format";
import type { Actor } from "../platform/actor";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { findRows } from "./case-rows";
import { describeChange } from "./describe-change";
import { findSuite, type SuiteHead, type SuiteSummary, summaryOf } from "./find-suite";
import { type NewVersion, writeVersion } from "./write-version";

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

/** What is left out stays as it is. */
export type Change = Partial<NewVersion>;

/**
 * Saves what `plan` makes of the latest version as the next one, unless that is no change. Planning takes no
 * lock: when somebody else has saved meanwhile, it is done again on their version, so neither is lost.
 */
export async function changeSuite(
  services: Services,
  actor: Actor,
  id: string,
  plan: (latest: SuiteHead) => Promise<Change>,
): Promise<SuiteSummary> {
  for (;;) {
    const latest = await findSuite(services, id);
    const { ended = [], started = [], ...change } = await plan(latest);
    const settings: SuiteSettings = change.settings ?? latest.settings;
    const described = describeChange(latest.settings, settings, { ended, started });
    if (described === "") return summaryOf(latest);
    if (latest.archived) throw new Refusal(409, `"${latest.name}" is archived. Bring it back to change it.`);
    const saved = await services.database.prisma.$transaction(async (tx) => {
      const { count } = await tx.suite.updateMany({
        where: { id: latest.id, version: latest.version, archivedAt: null },
        data: { version: latest.version + 1 },
      });
      if (count === 0) return false;
      await writeVersion(tx, actor, latest, { summary: described, ...change, settings, ended, started });
      return true;
    });
    if (saved) return summaryOf(await findSuite(services, latest.id, latest.version + 1));
  }
}

/** For a change that replaces everything, and so would undo whatever was saved after `base`. */
export function requireLatest(latest: SuiteHead, base: number | undefined): void {
  if (base === undefined || base === latest.version) return;
  throw new Refusal(
    409,
    `${latest.savedBy} has saved version ${latest.version}, and this change was made to version ${base}. Load that one and try again.`,
  );
}
