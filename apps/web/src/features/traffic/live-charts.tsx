"use client";

import { formatCostTotal, formatDollars } from "@crosscheck/core/ledger/format-usage";
import { formatNumber } from "@crosscheck/core/text/format";
import type { LiveFigures, LiveReport } from "@crosscheck/server/traffic/live-report-schema";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from "recharts";
import { FigureCell } from "@/features/tags/share-cell";
import type { Query } from "@/host/query";
import { Card } from "@/ui/card";
import { axisProps, ChartTooltip, gridProps, seriesColour } from "@/ui/chart";
import { FigureTable } from "@/ui/data-table";
import { formatDuration, percent } from "@/ui/format";
import { type LiveLinks, liveLinks } from "./live-links";

interface Series {
  label: string;
  colour: string;
  /** Null where it is unknown, which leaves a gap. */
  size(step: LiveFigures): number | null;
  /** In place of the formatted size. */
  text?(step: LiveFigures): string;
  link(links: LiveLinks): string;
}

interface Chart {
  title: string;
  bars?: true;
  format(size: number): string;
  series: [Series, ...Series[]];
}

const link = (links: LiveLinks): string => links.calls();
const [first, second] = [seriesColour(0), seriesColour(1)];

const charts: Chart[] = [
  {
    title: "Volume",
    bars: true,
    format: formatNumber,
    series: [{ label: "Calls", colour: first, size: ({ usage }) => usage.calls, link }],
  },
  {
    title: "Cost",
    bars: true,
    format: (size) => formatDollars(String(size)),
    series: [
      {
        label: "Spend",
        colour: first,
        size: ({ usage }) => (usage.costUsd === null ? null : Number(usage.costUsd)),
        text: ({ usage }) => (usage.calls > 0 ? formatCostTotal(usage) : "–"),
        link,
      },
    ],
  },
  {
    title: "Latency",
    format: formatDuration,
    series: [
      { label: "Median", colour: first, size: ({ latency }) => latency?.medianMs ?? null, link },
      { label: "95%", colour: second, size: ({ latency }) => latency?.p95Ms ?? null, link },
    ],
  },
  {
    title: "Failed and unchecked",
    format: (share) => percent(share, 1),
    series: [
      {
        label: "Failed",
        colour: "var(--color-bad)",
        size: ({ results }) => results.failedShare,
        link: (links) => links.runs({ verdict: "failed" }),
      },
      {
        label: "Unchecked",
        colour: "var(--color-open)",
        size: ({ results }) => results.uncheckedShare,
        link: (links) => links.runs({ verdict: "unchecked" }),
      },
    ],
  },
];

interface LiveChartsProps {
  report: Pick<LiveReport, "series" | "stepMinutes">;
  scope: Query;
  timeZone: string;
}

export function LiveCharts(props: LiveChartsProps): ReactNode {
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      {charts.map((chart) => (
        <LiveChart key={chart.title} chart={chart} {...props} />
      ))}
    </div>
  );
}

function LiveChart({ chart, report, scope, timeZone }: LiveChartsProps & { chart: Chart }): ReactNode {
  const { title, bars, format, series } = chart;
  const router = useRouter();
  const [listed, setListed] = useState(false);
  const day = { timeZone, month: "short", day: "numeric" } as const;
  const time = { timeZone, hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
  const [dated, brief] = [{ ...day, ...time }, report.stepMinutes > 60 ? day : time].map(
    (parts) => new Intl.DateTimeFormat("en", parts),
  );
  const points = report.series.map((step) => ({
    tick: brief?.format(new Date(step.from)),
    when: `From ${dated?.format(new Date(step.from))}`,
    readings: series.map(({ label, colour, text, link, size: sizeOf }) => {
      const size = sizeOf(step);
      const href = link(liveLinks({ ...scope, from: step.from, to: step.to }));
      return { label, colour, size, href, value: text?.(step) ?? (size === null ? "–" : format(size)) };
    }),
  }));
  const at = (index: unknown): (typeof points)[number] | undefined =>
    index === null ? undefined : points[Number(index)];
  const isKnown = points.some(({ readings }) => readings.some(({ size }) => size !== null));
  const legend = series.map(({ label, colour }) => (
    <span key={label} className="flex items-center gap-1.5">
      <span className="size-2 rounded-xs" style={{ background: colour }} /> {label}
    </span>
  ));
  return (
    <Card title={title} aside={isKnown ? legend : "Not known for these calls"}>
      <div className="px-2 pt-4">
        <ComposedChart
          responsive
          aria-label="Chart. Its figures are in the table below."
          style={{ width: "100%", height: 160, cursor: "pointer" }}
          data={points}
          onClick={({ activeIndex }) => {
            const href = at(activeIndex)?.readings[0]?.href;
            if (href) router.push(href);
          }}
        >
          <CartesianGrid {...gridProps} />
          <XAxis {...axisProps} minTickGap={28} tickFormatter={(index) => at(index)?.tick ?? ""} />
          <YAxis
            {...axisProps}
            width={60}
            allowDecimals={format !== formatNumber}
            tickFormatter={(size) => format(size)}
          />
          <Tooltip
            isAnimationActive={false}
            filterNull={false}
            cursor={{ stroke: "var(--color-edge)" }}
            content={({ activeIndex }) => {
              const point = at(activeIndex);
              return point && <ChartTooltip title={point.when} rows={point.readings} />;
            }}
          />
          {series.map(({ label, colour }, place) => {
            const shared = { dataKey: `readings.${place}.size`, fill: colour, isAnimationActive: false };
            return bars ? (
              <Bar key={label} {...shared} fillOpacity={0.6} radius={[2, 2, 0, 0]} maxBarSize={36} />
            ) : (
              <Line key={label} {...shared} stroke={colour} strokeWidth={1.5} dot={{ r: 1.5 }} />
            );
          })}
        </ComposedChart>
      </div>
      <details onToggle={({ currentTarget }) => setListed(currentTarget.open)}>
        <summary className="mx-4 mb-3 w-fit rounded-sm text-sm text-muted hover:text-ink">As a table</summary>
        {listed && (
          <FigureTable label={`${title} over time`} headings={["Time", ...series.map(({ label }) => label)]}>
            {points.map(({ when, readings }) => (
              <tr key={readings[0]?.href}>
                <td className="whitespace-nowrap text-muted">{when}</td>
                {readings.map(({ label, size, href, value }) => (
                  <FigureCell key={label} href={Boolean(size) && href}>
                    {value}
                  </FigureCell>
                ))}
              </tr>
            ))}
          </FigureTable>
        )}
      </details>
    </Card>
  );
}
