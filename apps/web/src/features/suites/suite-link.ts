import type { Session } from "@crosscheck/server/pages";
import type { SuiteHead } from "@crosscheck/server/suites/find-suite";
import { type Query, withQuery } from "@/host/query";

export interface PaneProps {
  session: Session;
  head: SuiteHead;
  query: Query;
  /** False for a viewer, an archived suite and an earlier version. */
  canEdit: boolean;
}

/** A place on the suite's page. It stays on an earlier version, and otherwise follows the latest. */
export function suiteLink(
  { id, version, latest }: Pick<SuiteHead, "id" | "version" | "latest">,
  query: Query = {},
): string {
  return withQuery(`/suites/${id}`, { version: version === latest ? undefined : String(version), ...query });
}
