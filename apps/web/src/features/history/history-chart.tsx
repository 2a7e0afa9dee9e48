"use client";

import { columnName } from "@crosscheck/core/batches/column";
import { formatShare } from "@crosscheck/core/batches/format-estimate";
import { formatNumber, plural } from "@crosscheck/core/text/format";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import {
  CartesianGrid,
  Line as Curve,
  LineChart,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { elsewhere } from "@/features/batches/column-name";
import { axisProps, ChartTooltip, gridProps, seriesColour } from "@/ui/chart";
import { judgingLabel, type Line } from "./history-lines";

interface HistoryChartProps {
  /** Oldest first, and evenly spaced: batches come in bursts, which a true time axis would pile up. */
  batches: { id: string; name: string; createdAt: string }[];
  lines: Line[];
  unit: "share" | "score";
}

const units = {
  share: { top: 1, tick: (value: number) => `${value * 100}%`, format: formatShare },
  score: { top: 10, tick: String, format: (value: number) => value.toFixed(2) },
};

const day = 24 * 3600_000;

export function HistoryChart({ batches, lines, unit }: HistoryChartProps): ReactNode {
  const router = useRouter();
  const { top, tick, format } = units[unit];
  const times = batches.map(({ createdAt }) => new Date(createdAt));
  const sameDay = Number(times.at(-1)) - Number(times[0]) < day;
  const when = new Intl.DateTimeFormat(
    "en",
    sameDay ? { timeStyle: "short", hourCycle: "h23" } : { month: "short", day: "numeric" },
  );
  const named = lines.map((line) => ({
    ...line,
    colour: seriesColour(line.colour),
    label: `${columnName(line, elsewhere)}, ${judgingLabel(line.judging)}`,
  }));
  const tooltip = (index: number): ReactNode => (
    <ChartTooltip
      title={`${batches[index]?.name}, ${times[index]?.toLocaleString("en", { dateStyle: "medium", timeStyle: "short" })}`}
      rows={named.flatMap(({ label, colour, readings }) => {
        const reading = readings[index];
        const first = reading && reading.first !== null ? `${format(reading.first)} → ` : "";
        const open = reading?.unchecked ? `, ${formatNumber(reading.unchecked)} unchecked` : "";
        return reading
          ? {
              label,
              colour,
              value: <span className="whitespace-nowrap">{first + format(reading.final) + open}</span>,
            }
          : [];
      })}
    />
  );
  return (
    <figure className="space-y-2 p-4">
      <div className="h-56 cursor-pointer">
        <ResponsiveContainer>
          <LineChart
            data={batches.map((_, index) => ({ index }))}
            margin={{ top: 10, right: 8, bottom: 0, left: 0 }}
            title={`${unit === "share" ? "Pass rate" : "Score"} by batch. The table of batches has the same figures`}
            onClick={({ activeLabel }) => {
              const batch = batches[Number(activeLabel ?? Number.NaN)];
              if (batch) router.push(`/batches/${batch.id}`);
            }}
          >
            <CartesianGrid {...gridProps} />
            <XAxis
              {...axisProps}
              dataKey="index"
              padding={{ left: 16, right: 16 }}
              minTickGap={24}
              tickFormatter={(index: number) => when.format(times[index])}
            />
            <YAxis
              {...axisProps}
              width={40}
              domain={[0, top]}
              tickCount={unit === "share" ? 5 : 6}
              tickFormatter={tick}
            />
            <Tooltip
              isAnimationActive={false}
              cursor={{ stroke: "var(--color-edge)" }}
              content={({ active, label }) => active && tooltip(Number(label))}
            />
            {named.flatMap(({ label, colour, readings }) =>
              (["first", "final"] as const).map((draft) => (
                <Curve
                  key={label + draft}
                  dataKey={({ index }: { index: number }) => readings[index]?.[draft] ?? null}
                  connectNulls
                  isAnimationActive={false}
                  stroke={colour}
                  strokeWidth={draft === "final" ? 2 : 1}
                  strokeDasharray={draft === "first" ? "3 3" : undefined}
                  activeDot={false}
                  dot={({ cx, cy, index }) =>
                    readings[index]?.[draft] == null ? null : (
                      <Dot
                        key={index}
                        x={cx ?? 0}
                        y={cy ?? 0}
                        colour={colour}
                        kind={draft === "final" && readings[index].worse ? "worse" : draft}
                      />
                    )
                  }
                />
              )),
            )}
          </LineChart>
        </ResponsiveContainer>
      </div>
      <figcaption className="space-y-1 text-xs text-muted">
        {named.map(({ label, colour, readings }) => (
          <p key={label} className="flex items-baseline gap-1.5">
            <span className="size-2 shrink-0 rounded-xs" style={{ background: colour }} />
            {label}
            {uncheckedIn(readings)}
          </p>
        ))}
        <p>
          Solid lines are final drafts, and dashed ones the first {unit === "score" && "judged "}drafts.
          {lines.some(({ readings }) => readings.some((reading) => reading?.worse)) &&
            " A triangle marks a clear drop."}
        </p>
      </figcaption>
    </figure>
  );
}

function uncheckedIn(readings: Line["readings"]): string {
  const runs = readings.reduce((sum, reading) => sum + (reading?.unchecked ?? 0), 0);
  return runs > 0 ? `, with ${plural(runs, "unchecked run")}` : "";
}

function Dot({
  x,
  y,
  colour,
  kind,
}: {
  x: number;
  y: number;
  colour: string;
  kind: "first" | "final" | "worse";
}): ReactNode {
  if (kind === "worse")
    return <path d={`M${x - 7} ${y - 5}h14l-7 12z`} fill="var(--color-bad)" stroke="var(--color-surface)" />;
  const fill = kind === "final" ? colour : "var(--color-surface)";
  return <circle cx={x} cy={y} r={kind === "final" ? 3 : 2.5} fill={fill} stroke={colour} />;
}
