import type { Transcript } from "../../case/transcript";
import { History, type TimedStep } from "./history";
import { type Agent, type LoggedCall, sentBackOpening, type Turn } from "./turn";

/** The steps in a subagent's own log. Null when it cannot be had. */
export type SubagentSteps = (agent: Agent, id: string) => TimedStep[] | null;

/** Gathers what a log's lines say into turns, in the same way for every agent. */
export class Session {
  readonly history = new History();
  /** Turns that have ended and were not yet taken. */
  readonly turns: Turn[] = [];
  directory: string | null = null;
  model: string | null = null;
  /** The time of the line being read. It never goes back. */
  time = 0;

  private task: string | null = null;
  private wasSentBack = false;
  private open: { id: string; startedAt: number; endedAt: number; report: string | null } | null = null;
  private askedAt: number | null = null;
  private readonly calls = new Map<string, LoggedCall>();
  private readonly working = new Set<string>();
  private readonly joinedUntil = new Map<string, number>();

  constructor(
    readonly agent: Agent,
    private readonly subagentSteps?: SubagentSteps,
  ) {}

  /** The user speaks, or the stop hook does. */
  ask(text: string): void {
    this.endTurn();
    this.askedAt = this.time;
    this.wasSentBack = text.startsWith(sentBackOpening);
    if (this.wasSentBack) return;
    this.task = text;
    this.history.add({ type: "message", role: "user", text }, this.time);
  }

  /** Something other than the user sets the agent going again. Its text is no task. */
  wake(text = ""): void {
    if (this.open?.report) this.endTurn();
    this.wasSentBack ||= text.includes(sentBackOpening);
  }

  /** The parts of one reply have one id, and together they are the report if nothing follows. */
  say(id: string, text: string, mayBeReport = true): void {
    if (!text.trim()) return;
    const before = this.open?.id === id ? this.open.report : null;
    const turn = this.touch(id);
    turn.id = id;
    turn.report = mayBeReport ? (before ? `${before}\n\n${text}` : text) : null;
    this.history.add({ type: "message", role: "assistant", text }, this.time);
  }

  callTool(id: string, name: string, given: unknown, time: number = this.time): void {
    this.touch(id).report = null;
    this.history.add({ type: "tool", name, arguments: given ?? {}, result: null }, time, id);
  }

  gap(reason: string): void {
    this.history.add({ type: "gap", reason }, this.time);
  }

  /** A call may be logged several times while its counts grow, so the largest of each holds. */
  count(id: string, usage: LoggedCall["usage"], model: string | null = this.model): void {
    this.touch(id);
    const known = this.calls.get(id)?.usage;
    if (!known) return void this.calls.set(id, { id, model, time: this.time, usage });
    for (const name of Object.keys(usage) as (keyof typeof usage)[]) {
      if ((usage[name] ?? -1) > (known[name] ?? -1)) known[name] = usage[name];
    }
  }

  startSubagent(id: string): void {
    this.working.add(id);
  }

  hasSubagent(id: string): boolean {
    return this.working.has(id) || this.joinedUntil.has(id);
  }

  /** Takes in a subagent's tool calls, each at its time. One that is resumed ends more than once. */
  endSubagent(id: string): void {
    this.working.delete(id);
    const from = this.joinedUntil.get(id) ?? -1;
    this.joinedUntil.set(id, this.time);
    const steps = this.subagentSteps?.(this.agent, id)?.filter(
      ({ time }) => time > from && time <= this.time,
    );
    if (!steps?.length) this.gap("A subagent's work is not in the log.");
    for (const { step, time } of steps ?? []) if (step.type !== "message") this.history.add(step, time);
  }

  endTurn(): void {
    if (!this.open) return;
    const { agent, task, wasSentBack, directory, model } = this;
    const transcript: Transcript = this.history.timedSteps().map(({ step }) => step);
    if (this.working.size > 0)
      transcript.splice(this.open.report ? -1 : transcript.length, 0, {
        type: "gap",
        reason: "A subagent was still at work.",
      });
    const calls = [...this.calls.values()];
    this.turns.push({ ...this.open, agent, task, transcript, wasSentBack, directory, model, calls });
    this.calls.clear();
    this.open = this.askedAt = null;
  }

  private touch(id: string): NonNullable<Session["open"]> {
    this.open ??= { id, startedAt: this.askedAt ?? this.time, endedAt: this.time, report: null };
    this.open.endedAt = this.time;
    return this.open;
  }
}
