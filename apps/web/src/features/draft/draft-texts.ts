import { type Plan, requestedPath } from "@crosscheck/core/case/plan";
import { workspacePath } from "@crosscheck/core/case/workspace-path";
import type { DraftState } from "@crosscheck/core/run/run-state";
import { excerpt } from "@crosscheck/core/text/format";
import type { Range } from "@crosscheck/core/text/range";
import type { Finding } from "@crosscheck/core/verifiers/finding";

export interface Mark {
  range: Range;
  kind: "failed" | "warning" | "inconclusive" | "quote" | "comment";
  title: string;
}

export interface CountedItem {
  start: number;
  /** Its place in its own count. */
  number: number;
  failed: boolean;
}

export interface DraftText {
  /** Null for the chat reply. */
  path: string | null;
  text: string;
  markdown: boolean;
  /** Findings come before quotes, and win where they overlap. */
  marks: Mark[];
  items: CountedItem[];
}

/** The texts of a draft to show, the requested file first, each with what was found in it. */
export function draftTexts(plan: Plan, draft: DraftState): DraftText[] {
  const requested = requestedPath(plan);
  const deliverable = requested === null ? null : workspacePath(requested);
  const files = draft.files.toSorted(
    (a, b) => Number(b.path === deliverable) - Number(a.path === deliverable),
  );
  // A file that the pipeline saved is the reply itself, which is shown once.
  const copy = files.find(({ writtenBy, content }) => writtenBy === "pipeline" && content === draft.reply);
  const describe = (path: string | null, text: string): DraftText => {
    const findings = (draft.verification?.findings ?? []).filter(
      ({ file }) => file === path || (file === null && path === copy?.path),
    );
    const marks = findings.flatMap(({ status, range, message, items }): Mark[] =>
      status === "passed" || range === null || items?.length ? [] : [{ range, kind: status, title: message }],
    );
    for (const { file, range } of draft.verification?.unsourced ?? [])
      if (file === path || (file === null && path === copy?.path))
        marks.push({ range, kind: "warning", title: "In no source, so derived or invented" });
    const quotes = draft.judgeResults.flatMap(({ judge, vote }) => {
      const by = draft.judgeResults.length > 1 ? judge : "the judge";
      return [...(vote?.demands ?? []), ...(vote?.criteria ?? []), ...(vote?.required ?? [])].flatMap(
        (grade): Mark[] => {
          if (!grade.range || (grade.file === null ? null : workspacePath(grade.file)) !== path) return [];
          const given = "met" in grade ? (grade.met ? "met" : "not met") : `${grade.score} of 10`;
          const subject = "id" in grade ? grade.id : `“${excerpt(grade.text, 80)}”`;
          return [{ range: grade.range, kind: "quote", title: `Quoted by ${by} for ${subject}: ${given}` }];
        },
      );
    });
    const markdown = path === null || /(?:\.(?:md|markdown|mdx|txt)|(?:^|\/)[^./]+)$/i.test(path);
    return {
      path,
      text,
      markdown,
      marks: [...marks, ...quotes],
      items: countedItems(findings),
    };
  };
  const shown = files.map(({ path, content }) => describe(path, content));
  const reply = copy || (shown.length > 0 && draft.reply.trim() === "") ? [] : [describe(null, draft.reply)];
  return deliverable === null ? [...reply, ...shown] : [...shown, ...reply];
}

/** The items of every count. Of two counts over the same text only one is numbered, a failed one if it can be. */
function countedItems(findings: Finding[]): CountedItem[] {
  const spans: Range[] = [];
  return findings
    .toSorted((a, b) => Number(b.status === "failed") - Number(a.status === "failed"))
    .flatMap(({ items = [], status }) => {
      const ordered = items.toSorted((a, b) => a[0] - b[0]);
      const [start, end] = [ordered[0]?.[0] ?? 0, ordered.at(-1)?.[1] ?? 0];
      if (spans.some((span) => span[0] < end && start < span[1])) return [];
      spans.push([start, end]);
      return ordered.map(([start], index) => ({ start, number: index + 1, failed: status === "failed" }));
    });
}
