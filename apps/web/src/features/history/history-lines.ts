import { type Column, isIn } from "@crosscheck/core/batches/column";
import { readScale } from "@crosscheck/core/batches/scale-of";
import type { HistoryPoint } from "@crosscheck/server/batches/history/get-history";

interface Reading {
  final: number;
  first: number | null;
  /** Its cases clearly pass less than they last did. */
  worse: boolean;
  /** The unchecked runs behind a pass rate, where there are any. */
  unchecked?: number;
}

/** One column under one way of judging. Readings under any other are on another line. */
export interface Line extends Column {
  judging: string;
  /** The place of its colour. */
  colour: number;
  /** One for each batch. Null where the batch is not on this line. */
  readings: (Reading | null)[];
}

type Series = HistoryPoint["series"][number];

/** The lines are sent to the browser, which shows no more digits than these. */
const shortened = (value: number): number => Number(value.toFixed(5));

function linesOf(points: HistoryPoint[], read: (series: Series) => [judging: string, Reading][]): Line[] {
  const lines: Line[] = [];
  for (const [index, { series }] of points.entries()) {
    for (const each of series) {
      for (const [judging, reading] of read(each)) {
        const known = lines.findLast((line) => isIn(each)(line) && isAlike(line.judging, judging));
        const line = known ?? {
          producer: each.producer,
          variant: each.variant,
          judging,
          colour: lines.length,
          readings: points.map(() => null),
        };
        if (!known) lines.push(line);
        else if (judging.length > known.judging.length) known.judging = judging;
        line.readings[index] = {
          ...reading,
          final: shortened(reading.final),
          first: reading.first && shortened(reading.first),
        };
      }
    }
  }
  return lines;
}

/** A case of a new type brings one more rubric, and the others are judged as before. */
function isAlike(a: string, b: string): boolean {
  const within = (some: string, all: string): boolean =>
    some.split("; ").every((scale) => all.split("; ").includes(scale));
  return within(a, b) || within(b, a);
}

export function passRateLines(points: HistoryPoint[]): Line[] {
  return linesOf(points, ({ judging, final: { passRate, counts }, first, worseThan }) => {
    if (!passRate) return [];
    const reading = { final: passRate.value, first: first.passRate?.value ?? null };
    return [
      [
        judging,
        {
          ...reading,
          worse: worseThan !== null,
          ...(counts.unchecked > 0 && { unchecked: counts.unchecked }),
        },
      ],
    ];
  });
}

/** Of the composite, or of one criterion. */
export function scoreLines(points: HistoryPoint[], criterion?: string): Line[] {
  return linesOf(points, ({ final, first, criteria }): [string, Reading][] =>
    criterion
      ? criteria
          .filter(({ id }) => id === criterion)
          .map((each) => [each.scale, { final: each.final, first: each.first, worse: false }])
      : final.scores.map(({ scale, value }) => [
          scale,
          {
            final: value,
            first: first.scores.find((each) => each.scale === scale)?.value ?? null,
            worse: false,
          },
        ]),
  );
}

/** Gives a line the colour that its column has in the chart beside it, and the rest colours of their own. */
export function inColoursOf(beside: Line[], lines: Line[]): Line[] {
  const free = new Set(beside);
  let next = beside.length;
  return lines.map((line) => {
    const twin = [...free].find((other) => isIn(line)(other) && isAlike(other.judging, line.judging));
    if (twin) free.delete(twin);
    return { ...line, colour: twin?.colour ?? next++ };
  });
}

/** "general@1, research@1 by ollama/qwen3:8b": one batch has one judge, and may have a rubric for each type of task. */
export function judgingLabel(judging: string): string {
  const parts = judging.split("; ").map(readScale);
  return judging ? `${parts.map(({ rubric }) => rubric).join(", ")} by ${parts[0]?.judge}` : "not judged";
}
