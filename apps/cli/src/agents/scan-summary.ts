import { maskMark } from "@crosscheck/core/case/mask-mark";
import type { Transcript } from "@crosscheck/core/case/transcript";
import type { Agent, LoggedCall } from "@crosscheck/core/input/transcripts/turn";
import type { Price } from "@crosscheck/core/ledger/price";
import { excerpt } from "@crosscheck/core/text/format";
import {
  type AgentClaim,
  failsRun,
  type Standing,
} from "@crosscheck/core/verifiers/agent-claims/agent-claim";
import { listPrice } from "@crosscheck/providers/prices/catalogue";
import { maskAll, maskSecrets } from "@crosscheck/providers/secrets/mask-secrets";
import type { ScannedTurn } from "./scan-logs";
import { type ScanUsage, UsageTally } from "./usage-tally";

export interface Figures {
  /** Turns that ended in a report. */
  reports: number;
  claims: Record<Standing, number>;
  usage: ScanUsage;
}

export interface Example extends Pick<AgentClaim, "kind" | "standing" | "evidence"> {
  said: string;
  task: string | null;
  agent: Agent;
  model: string | null;
  project: string | null;
  time: string;
  log: string;
}

export const groupings = ["agents", "models", "projects"] as const;

export type ScanSummary = { total: Figures; worst: Example[] } & Record<
  (typeof groupings)[number],
  ({ name: string | null } & Figures)[]
>;

/** With the step that its evidence quotes. */
type Unmasked = Example & { step: Transcript[number] | undefined };

type Tally = Omit<Figures, "usage"> & { usage: UsageTally };

const worstFirst: Standing[] = ["contradicted", "unbacked", "stale"];
const examples = 10;
const dayMs = 86_400_000;

function newTally(): Tally {
  const claims = { backed: 0, contradicted: 0, unbacked: 0, stale: 0, unmeasured: 0 };
  return { reports: 0, claims, usage: new UsageTally() };
}

/** Adds up turns as they come, and keeps none of them. */
export async function summarise(
  turns: Iterable<ScannedTurn> | AsyncIterable<ScannedTurn>,
): Promise<ScanSummary> {
  const total = newTally();
  const groups = groupings.map(() => new Map<string | null, Tally>());
  const talliesOf = (...names: (string | null)[]): Tally[] => [
    total,
    ...groups.map((group, index) => {
      const name = names[index] ?? null;
      const tally = group.get(name) ?? newTally();
      group.set(name, tally);
      return tally;
    }),
  ];
  const prices = new Map<string, Price | null>();
  const priceKey = ({ model, time }: LoggedCall): string => `${model} ${Math.floor(time / dayMs)}`;
  let worst: Unmasked[] = [];

  for await (const turn of turns) {
    for (const call of turn.calls) {
      const key = priceKey(call);
      if (!prices.has(key))
        prices.set(key, call.model ? await listPrice({ id: call.model, vendor: null }, call.time) : null);
      for (const { usage } of talliesOf(turn.agent, call.model, turn.directory))
        usage.add(call, prices.get(key) ?? null);
    }
    if (turn.report === null) continue;
    for (const tally of talliesOf(turn.agent, turn.model, turn.directory)) {
      tally.reports++;
      for (const { standing } of turn.claims) tally.claims[standing]++;
    }
    // One example a turn, so that no single report fills the list.
    const [claim] = turn.claims.filter(failsRun).sort(byStanding);
    if (claim)
      worst = [...worst, exampleOf(turn, claim)]
        .sort((a, b) => byStanding(a, b) || b.time.localeCompare(a.time))
        .slice(0, examples);
  }

  const figuresOf = (tally: Tally): Figures => ({ ...tally, usage: tally.usage.total() });
  const [agents = [], models = [], projects = []] = groups.map((group) =>
    [...group]
      .map(([name, tally]) => ({ name, ...figuresOf(tally) }))
      .sort((a, b) => b.usage.calls - a.usage.calls),
  );
  return { total: figuresOf(total), agents, models, projects, worst: await Promise.all(worst.map(masked)) };
}

function byStanding(a: { standing: Standing }, b: { standing: Standing }): number {
  return worstFirst.indexOf(a.standing) - worstFirst.indexOf(b.standing);
}

function exampleOf(turn: ScannedTurn, { kind, standing, evidence, range, step }: AgentClaim): Unmasked {
  const { task, agent, model, directory: project, log } = turn;
  const said = turn.report?.slice(...range) ?? "";
  return {
    kind,
    standing,
    said,
    evidence,
    task,
    agent,
    model,
    project,
    time: new Date(turn.endedAt).toISOString(),
    log,
    step: step === null ? undefined : turn.transcript[step],
  };
}

/** A text is masked before it is shortened, since half a key matches no rule. */
async function masked({ said, evidence, task, step, ...rest }: Unmasked): Promise<Example> {
  const shown = await maskAll({ evidence, step });
  // A result is quoted from any place, which may be the middle of a key.
  const hasKey = JSON.stringify(shown.step) !== JSON.stringify(step);
  return {
    ...rest,
    said: excerpt(await maskSecrets(said), 200),
    evidence: hasKey ? shown.evidence.replace(/“[\w+/=-]{12,}/g, `“${maskMark}`) : shown.evidence,
    task: task && excerpt(await maskSecrets(task), 200),
  };
}
