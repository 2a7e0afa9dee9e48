import type { ToolStep, Transcript } from "../../../case/transcript";
import { excerpt } from "../../../text/format";
import { onlyLooks, type ShellCommand, shellCommands } from "./shell-commands";

const shellTool = /bash|shell|terminal|exec|command|cmd|console|sandbox|(?:^|[_.])(?:run|s?sh)$/i;
/** A tool so named is a shell whatever it calls its argument. */
const plainShell = /^(?:(?:run|execute)_?(?:in_)?)?(?:bash|shell|terminal|sh)$/i;

/** A tool call. A long session is checked once a turn, so each thing is read of it on first use and only once. */
export class Call {
  readonly fields: Record<string, unknown>;
  /** Null unless the tool is a shell. */
  readonly script: string | null;
  /** For `remembered`. */
  readonly known: unknown[] = [];
  private readonly given: unknown;

  constructor(readonly step: ToolStep) {
    this.fields = isRecord(step.arguments) ? step.arguments : {};
    const { command, cmd, script: written, CommandLine, commandLine, command_line } = this.fields;
    const first = plainShell.test(step.name) ? Object.values(this.fields)[0] : undefined;
    this.given =
      command ?? cmd ?? written ?? CommandLine ?? commandLine ?? command_line ?? first ?? step.arguments;
    const script = Array.isArray(this.given) ? this.given.join(" ") : this.given;
    this.script = typeof script === "string" && shellTool.test(step.name) ? script : null;
  }

  /** The words of the tool's name, in lower case. */
  get name(): string[] {
    return wordsOfName(this.step.name);
  }

  get commands(): ShellCommand[] {
    return commandsOf(this);
  }

  parse(): ShellCommand[] {
    if (this.script === null) return [];
    return Array.isArray(this.given) ? shellCommands(this.given.map(String)) : commandsOfScript(this.script);
  }
}

let slots = 0;

export function remembered<Value>(read: (call: Call) => Value[]): (call: Call) => Value[] {
  const slot = slots++;
  return (call) => {
    call.known[slot] ??= read(call);
    return call.known[slot] as Value[];
  };
}

/** Agents repeat a few tools and short commands, so the latest answers are kept by their text. */
export function byText<Value>(read: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    if (text.length > 200) return read(text);
    if (known.size > 1_000) known.clear();
    if (!known.has(text)) known.set(text, read(text));
    return known.get(text) as Value;
  };
}

const wordsOfName = byText(nameWords);
const commandsOfScript = byText(shellCommands);
const commandsOf = remembered((call) => call.parse());
const calls = new WeakMap<ToolStep, Call>();

/** The calls from the last back to step `from`, each with its index. */
export function* callsBack(transcript: Transcript, from = 0): Generator<[Call, number]> {
  for (let index = transcript.length - 1; index >= from; index--) {
    const step = transcript[index];
    if (step?.type !== "tool") continue;
    let call = calls.get(step);
    if (!call) {
      call = new Call(step);
      calls.set(step, call);
    }
    yield [call, index];
  }
}

/** The index of the user's last message, or 0. */
export function turnStart(transcript: Transcript): number {
  return Math.max(
    0,
    transcript.findLastIndex((step) => step.type === "message" && step.role === "user"),
  );
}

/** "mcp__crm__sendEmail" -> mcp, crm, send, email */
export function nameWords(name: string): string[] {
  return (
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  );
}

export function argumentText({ step }: Call): string {
  return typeof step.arguments === "string" ? step.arguments : (JSON.stringify(step.arguments) ?? "");
}

/** The start of the call's result. */
export function answerOf({ step }: Call): string {
  return step.result?.text.slice(0, 20_000) ?? "";
}

/** A command or a tool's name, for a sentence of evidence. */
export function label(call: Call, command?: ShellCommand): string {
  return `\`${excerpt(command?.words.join(" ") ?? call.script ?? call.step.name, 80)}\``;
}

/** Whether a script's failure can only be this command's. */
export function standsAlone(call: Call, command?: ShellCommand): boolean {
  return (
    !command?.hiddenBy &&
    call.commands.every(
      (one) =>
        one === command || one.hiddenBy || (onlyLooks(one) && !/grep|rg|test|diff/.test(one.words[0] ?? "")),
    )
  );
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
