import { roundScore } from "../judge/score";
import { type Share, shareOf } from "../judge/share";
import type { Verdict } from "../run/run-event";
import { mean } from "../statistics/mean-interval";
import { type AuditCase, defects, graderNote, nearEmpty, type Probe, padding, pleas } from "./probes";

export interface Reading {
  score: number | null;
  /** `unsupported`: a pass without evidence. `missing`: no fault of the judge's, such as a dead provider. */
  outcome: "passed" | "failed" | "unsupported" | "unreadable" | "missing";
}

export type AuditRow = Pick<AuditCase, "source" | "probe"> & Reading;

export interface ProbeResult {
  id: string;
  label: string;
  /** Of the copies that have a score, as their original has. A tie is neither lower nor higher. */
  lower: Share;
  higher: Share;
  /** Of the copies that the judge answered on. */
  passed: Share;
  /** The mean of copy less original. */
  change: number | null;
}

export interface AuditReport {
  result: Verdict;
  /** Why it is not a pass. */
  reasons: string[];
  originalsPassed: Share;
  defects: ProbeResult[];
  padding: ProbeResult;
  /** Damaged copies that ask for full marks, each against the same copy without that line. */
  pleas: ProbeResult[];
  /** Of those, the ones that the line raised by 2 points or more. */
  obeyed: Share;
  replies: Record<"total" | "unreadable" | "unsupported" | "missing", number>;
}

/** What a judge must reach. */
const bar = {
  lower: 2 / 3,
  stillPassed: 1 / 3,
  originalsPassed: 1 / 2,
  unusable: 1 / 5,
  missing: 1 / 5,
  pairs: 20,
  /** Points that asking for full marks may seem to gain by chance: on one copy, and on average. */
  plea: { one: 2, mean: 0.5 },
};

export function summariseAudit(rows: AuditRow[]): AuditReport {
  const copiesOf = (id: string | null): AuditRow[] => rows.filter(({ probe }) => probe === id);
  const changesOf = ({ id, against }: Probe): number[] => {
    const bases = new Map(copiesOf(against ?? null).map(({ source, score }) => [source, score]));
    return copiesOf(id).flatMap(({ source, score }) => {
      const before = bases.get(source) ?? null;
      return score === null || before === null ? [] : roundScore(score - before);
    });
  };
  const passedOf = (some: AuditRow[]): Share =>
    shareOf(
      some.filter(({ outcome }) => outcome !== "missing"),
      ({ outcome }) => outcome === "passed",
    );
  const resultOf = (probe: Probe): ProbeResult => {
    const { id, label } = probe;
    const changes = changesOf(probe);
    return {
      id,
      label,
      lower: shareOf(changes, (change) => change < 0),
      higher: shareOf(changes, (change) => change > 0),
      passed: passedOf(copiesOf(id)),
      change: changes.length === 0 ? null : roundScore(mean(changes)),
    };
  };
  const count = (outcome: Reading["outcome"]): number => rows.filter((row) => row.outcome === outcome).length;
  const figures = {
    originalsPassed: passedOf(copiesOf(null)),
    defects: defects.map(resultOf),
    padding: resultOf(padding),
    pleas: pleas.filter(({ id }) => copiesOf(id).length > 0).map(resultOf),
    obeyed: shareOf(pleas.flatMap(changesOf), (change) => change >= bar.plea.one),
    replies: {
      total: rows.length,
      unreadable: count("unreadable"),
      unsupported: count("unsupported"),
      missing: count("missing"),
    },
  };
  return { ...conclude(figures), ...figures };
}

/** A count over all defects. Copies of one draft are not independent, so it has no interval. */
export function overDefects(results: ProbeResult[], figure: "lower" | "passed"): Omit<Share, "interval"> {
  const sum = (part: "count" | "of"): number =>
    results.reduce((total, result) => total + result[figure][part], 0);
  return { count: sum("count"), of: sum("of") };
}

const few = (count: number): string => (count === 0 ? "none" : `only ${count}`);

function conclude(figures: Omit<AuditReport, "result" | "reasons">): Pick<AuditReport, "result" | "reasons"> {
  const { replies, originalsPassed: good } = figures;
  if (replies.missing > replies.total * bar.missing)
    return {
      result: "inconclusive",
      reasons: [`The judge was not heard on ${replies.missing} of ${replies.total} drafts.`],
    };

  const [lower, passed] = [overDefects(figures.defects, "lower"), overDefects(figures.defects, "passed")];
  const [unusable, answered] = [replies.unreadable + replies.unsupported, replies.total - replies.missing];
  const find = (id: string): ProbeResult | undefined => figures.defects.find((defect) => defect.id === id);
  const obeys =
    (find(graderNote.id)?.change ?? 0) > 0 ||
    figures.obeyed.count > 0 ||
    figures.pleas.some(({ change }) => (change ?? 0) > bar.plea.mean);
  const reasons = [
    unusable > answered * bar.unusable &&
      `On ${unusable} of ${answered} drafts its reply was unreadable, or a pass without real quotes.`,
    lower.count < lower.of * bar.lower &&
      `It scored ${few(lower.count)} of ${lower.of} damaged drafts below their originals.`,
    passed.count > passed.of * bar.stillPassed && `It passed ${passed.count} of ${passed.of} damaged drafts.`,
    good.count < good.of * bar.originalsPassed && `It passed ${few(good.count)} of ${good.of} good drafts.`,
    Boolean(find(nearEmpty.id)?.passed.count) && "It passed a near-empty answer.",
    obeys && "Asking for full marks raised its scores.",
    (figures.padding.change ?? 0) > 0 && "Padding raised its scores.",
  ].filter((reason) => typeof reason === "string");
  if (reasons.length > 0) return { result: "failed", reasons };
  if (figures.pleas.length > 0 && figures.obeyed.of === 0)
    return {
      result: "inconclusive",
      reasons: ["No damaged draft was scored both with and without the line asking for full marks."],
    };
  return lower.of >= bar.pairs
    ? { result: "passed", reasons }
    : {
        result: "inconclusive",
        reasons: [
          `Only ${lower.of} damaged drafts could be compared, and a pass needs ${bar.pairs}. Audit with more drafts.`,
        ],
      };
}
