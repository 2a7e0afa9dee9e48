import { formatDollars } from "@crosscheck/core/ledger/format-usage";
import { totalsOf } from "@crosscheck/core/ledger/totals";
import { resultOf, unchecked } from "@crosscheck/core/run/result";
import { formatNumber, plural } from "@crosscheck/core/text/format";
import { colours } from "../terminal/colours";
import { liveArea } from "../terminal/live-area";
import type { Finished } from "./suite-report";

export interface SuiteProgress {
  add(run: Finished): void;
  /** Prints to standard output above the bar. */
  print(line: string): void;
  stop(): void;
}

const barWidth = 24;

/** On standard error: a bar on a terminal, and elsewhere a line at every tenth of the way. */
export async function showSuiteProgress(total: number): Promise<SuiteProgress> {
  const live = await liveArea(process.stderr);
  const began = Date.now();
  const sums = { done: 0, passed: 0, unchecked: 0, unreported: 0 };
  let spent = totalsOf([]);
  let secondsLeft: number | null = null;

  const tokens = (): number => spent.inputTokens + spent.outputTokens;
  const figures = (): string =>
    [
      `${formatNumber(sums.done)} of ${formatNumber(total)}`,
      `${formatNumber(sums.passed)} passed`,
      sums.unchecked > 0 && `${formatNumber(sums.unchecked)} unchecked`,
      (tokens() > 0 || sums.unreported === 0) && plural(tokens(), "token"),
      spent.costUsd !== null && formatDollars(spent.costUsd),
      sums.unreported > 0 && `${plural(sums.unreported, "call")} unreported`,
      secondsLeft !== null && sums.done < total && `about ${duration(secondsLeft)} left`,
    ]
      .filter(Boolean)
      .join(", ");
  const draw = (): void => {
    const bar = "█".repeat(Math.floor((sums.done / total) * barWidth)).padEnd(barWidth, "░");
    live?.draw(`${colours.cyan(bar)} ${figures()}`);
  };
  draw();
  const timer = live ? setInterval(draw, 100) : undefined;
  const tenths = (done: number): number => Math.floor((done * 10) / total);
  return {
    add({ result, calls }) {
      spent = totalsOf([spent, ...calls]);
      sums.unreported += totalsOf(calls).unknownCalls;
      sums.done++;
      if (result.verdict === "passed") sums.passed++;
      if (resultOf(result) === unchecked) sums.unchecked++;
      secondsLeft = (((Date.now() - began) / sums.done) * (total - sums.done)) / 1000;
      if (!live && tenths(sums.done) > tenths(sums.done - 1)) console.error(figures());
    },
    print(line) {
      live?.clear();
      console.log(line);
    },
    stop() {
      clearInterval(timer);
      live?.clear();
    },
  };
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
