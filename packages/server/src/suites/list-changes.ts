import { isDeepStrictEqual } from "node:util";
import type { SuiteSettings } from "@crosscheck/core/suites/suite";
import { caseOf } from "./case-rows";
import { describeChange } from "./describe-change";
import type { CaseChange } from "./diff-cases";

export interface ChangeList {
  /** Empty when nothing changes. */
  summary: string;
  /** Those that lose something come first. */
  cases: { id: string; change: string; loses: boolean }[];
  /** Cases that change too and are not listed. */
  more: number;
}

const shownCases = 50;

/** What a change does to each case, field by field. */
export function listChanges(before: SuiteSettings, after: SuiteSettings, change: CaseChange): ChangeList {
  const old = new Map(change.ended.map((row) => [row.caseId, row]));
  const kept = new Set(change.started.map(({ caseId }) => caseId));
  const cases = [
    ...change.started.flatMap((row) => {
      const was = old.get(row.caseId);
      const edit = was && was.data !== row.data && describeEdit(fieldsOf(was), fieldsOf(row));
      return edit ? { id: row.caseId, ...edit } : [];
    }),
    ...change.ended.flatMap(({ caseId: id }) =>
      kept.has(id) ? [] : { id, change: "is removed", loses: true },
    ),
    ...change.started.flatMap(({ caseId: id }) =>
      old.has(id) ? [] : { id, change: "is new", loses: false },
    ),
  ].sort((a, b) => Number(b.loses) - Number(a.loses));
  return {
    summary: describeChange(before, after, change),
    cases: cases.slice(0, shownCases),
    more: Math.max(0, cases.length - shownCases),
  };
}

type Fields = Map<string, unknown>;

function fieldsOf(row: { data: string }): Fields {
  const { variables, system, ...rest } = caseOf(row);
  const named = Object.entries(variables ?? {}).map(([name, value]) => [`{{${name}}}`, value] as const);
  return new Map<string, unknown>([
    ...Object.entries(rest),
    ...(system == null ? [] : [["system prompt", system] as const]),
    ...named,
  ]);
}

function describeEdit(before: Fields, after: Fields): { change: string; loses: boolean } | null {
  const groups = {
    loses: [...before.keys()].filter((name) => !after.has(name)),
    changes: [...after.keys()].filter(
      (name) => before.has(name) && !isDeepStrictEqual(before.get(name), after.get(name)),
    ),
    gains: [...after.keys()].filter((name) => !before.has(name)),
  };
  const parts = Object.entries(groups).flatMap(([verb, names]) =>
    names.length > 0 ? `${verb} ${names.join(", ")}` : [],
  );
  return parts.length > 0 ? { change: parts.join("; "), loses: groups.loses.length > 0 } : null;
}
