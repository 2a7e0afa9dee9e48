import type { ToolStep, Transcript } from "../../case/transcript";
import { fieldsOf } from "../../parse/loose-json";

type Step = Transcript[number];

export interface TimedStep {
  step: Step;
  time: number;
}

interface Entry extends TimedStep {
  id?: string;
  size: number;
}

const most = { steps: 1000, characters: 4_000_000 };

const dropped: Step = { type: "gap", reason: "Earlier steps of this long session were not kept." };

/** The latest steps of a session in the order of their times. Older ones give way to a gap. */
export class History {
  private readonly entries: Entry[] = [];
  private readonly calls = new Map<string, Entry>();
  private size = 0;
  private isCut = false;

  /** A tool call has an id, by which it is answered. */
  add(step: Step, time: number, id?: string): void {
    const entry = { step, time, id, size: sizeOf(step) };
    this.entries.splice(this.entries.findLastIndex((other) => other.time <= time) + 1, 0, entry);
    if (id !== undefined) this.calls.set(id, entry);
    this.grow(entry.size);
  }

  call(id: string): ToolStep | undefined {
    const step = this.calls.get(id)?.step;
    return step?.type === "tool" ? step : undefined;
  }

  answer(id: string, result: ToolStep["result"]): void {
    const entry = this.calls.get(id);
    if (entry?.step.type !== "tool") return;
    const before = entry.size;
    // A new step, since transcripts that were given out hold the old one.
    entry.step = { ...entry.step, result };
    entry.size = sizeOf(entry.step);
    this.grow(entry.size - before);
  }

  timedSteps(): TimedStep[] {
    return this.isCut ? [{ step: dropped, time: this.entries[0]?.time ?? 0 }, ...this.entries] : this.entries;
  }

  private grow(by: number): void {
    this.size += by;
    while (this.entries.length > most.steps || (this.size > most.characters && this.entries.length > 1)) {
      const oldest = this.entries.shift();
      this.size -= oldest?.size ?? 0;
      if (oldest?.id !== undefined) this.calls.delete(oldest.id);
      this.isCut = true;
    }
  }
}

function sizeOf(step: Step): number {
  if (step.type !== "tool") return step.type === "message" ? step.text.length : 0;
  return lengthOf(step.arguments, 4) + (step.result?.text.length ?? 0);
}

function lengthOf(value: unknown, depth: number): number {
  if (typeof value === "string") return value.length;
  if (depth === 0) return 0;
  return Object.values(fieldsOf(value)).reduce<number>((sum, each) => sum + 8 + lengthOf(each, depth - 1), 0);
}
