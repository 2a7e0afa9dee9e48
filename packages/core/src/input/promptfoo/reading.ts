import { InputError } from "../../input-error";
import { fieldsOf } from "../../parse/loose-json";
import { excerpt, listOf } from "../../text/format";
import type { Registry } from "../../verifiers/verifier";
import { nearMiss } from "../near-miss";
import { Entry } from "./entry";

export type Values = Record<string, unknown>;
export type Environment = Record<string, string | undefined>;

/** What a configuration needs from outside. Paths are as it writes them, from its folder. */
export interface Host {
  /** Null where there is no such file. */
  read(path: string): Promise<{ name: string; text: string } | null>;
  /** The paths that a glob matches, in order. */
  find(pattern: string): Promise<string[]>;
  /** Nunjucks. It throws for a template that it cannot render. */
  render(template: string, values: Values): string;
  verifiers: Registry;
  /** Only on the user's own machine. Without it, code, addresses and keys are left out. */
  machine?: {
    env: Environment;
    /** Calls a function of a JavaScript or Python file. */
    call(path: string, name: string | null, input: unknown[]): Promise<unknown>;
    /** Runs a transform, which is an expression of the input's names or a file. */
    transform(code: string, input: Values): Promise<unknown>;
    /** What the command line gives in place of the file's. */
    given: { producers: boolean; judge: boolean };
  };
}

export const isCredential = (name: string): boolean =>
  /(?:key|token|secret|password|credentials?|auth|authorization|cookie)[_-]?\d*$|api[_-]?key|(?:^|_)(?:secret|password)_/i.test(
    name,
  );

/** The names that a template reads from the environment. */
export function envNames(template: string): string[] {
  return (template.match(/\{[{%][^{}]*[%}]\}/g) ?? []).flatMap((tag) =>
    [...tag.matchAll(/(?<![\w.])env(?:\.|\[["'])(\w+)/g)].map(([, name = ""]) => name),
  );
}

export const isFile = (value: unknown): value is string =>
  typeof value === "string" && value.startsWith("file://");

export const isGlob = (path: string): boolean => /[*?]|\{[^{}]*,[^{}]*\}/.test(path);

export interface FileName {
  path: string;
  extension: string;
  isCode: boolean;
  /** The function after a colon. */
  name: string | null;
}

export function fileName(reference: string): FileName {
  const written = reference.replace(/^file:\/\//, "");
  const code = /^(.+\.(?:[cm]?[jt]s|py))(?::([\w$.]+))?$/i.exec(written);
  const path = code?.[1] ?? written;
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  return { path, extension, isCode: code !== null, name: code?.[2] ?? null };
}

/** One reading of a configuration, which goes on after a fault so that all of them are named at once. */
export class Reading {
  readonly host: Host;
  readonly faults = new Set<string>();
  readonly notes = new Set<string>();
  /** The files that it refers to and that are not there. */
  readonly missing = new Set<string>();
  /** By the name of a file of tests, the folder where its `vars` files are. */
  readonly folders = new Map<string, string>();
  /** The file's providers by their ids and labels, by which a grader may name one. */
  readonly providers = new Map<string, Entry>();
  env: Environment;
  private readonly files = new Map<string, ReturnType<Host["read"]>>();
  private readonly unused = new Map<string, Entry>();

  constructor(host: Host) {
    this.host = host;
    this.env = { ...host.machine?.env };
  }

  /** Undefined where it throws an `InputError`, which is kept. */
  async attempt<Result>(read: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.faults.add(error.message);
      return undefined;
    }
  }

  async each<Item, Result>(
    items: Item[],
    read: (item: Item) => Promise<Result[]> | Result[],
  ): Promise<Result[]> {
    const results: Result[][] = [];
    for (const item of items) results.push((await this.attempt(() => read(item))) ?? []);
    return results.flat();
  }

  /** Refuses every other key. The `idle` ones change no verdict, and are named. */
  only(entry: Entry, what: string, known: string[], idle: string[] = []): void {
    for (const [key, member] of entry.members()) {
      if (known.includes(key)) continue;
      const meant = nearMiss(key, known);
      const advice = meant ? ` Is it a slip for "${meant}"?` : "";
      if (idle.includes(key)) this.passOver(key, member);
      else if (key === "$ref")
        this.faults.add(
          `${member.place}: The $ref "${excerpt(`${member.value}`, 80)}" leads to nothing in this file.`,
        );
      else this.faults.add(`${member.place}: "${excerpt(key, 60)}" is not supported in ${what}.${advice}`);
    }
  }

  /** As `only`, where `theirs` are all the other keys that promptfoo reads. It ignores the rest, so they are idle. */
  allBut(entry: Entry, what: string, known: string[], theirs: string[]): void {
    const keys = entry.members().map(([key]) => key);
    const idle = keys.filter((key) => ![...theirs, "$ref"].includes(key) && !nearMiss(key, known));
    this.only(entry, what, known, idle);
  }

  passOver(key: string, entry: Entry): void {
    if (!this.unused.has(key)) this.unused.set(key, entry);
  }

  leaveOut(entry: Entry, what: string, why = "it runs code"): void {
    this.notes.add(`${entry.place}: ${what} is left out, since ${why}.`);
  }

  allNotes(): string[] {
    const unused = [...this.unused].map(([key, { place }]) => `"${key}" (${place})`);
    return [
      ...this.notes,
      ...(unused.length > 0 ? [`Not used, with no effect on a verdict: ${listOf(unused)}.`] : []),
    ];
  }

  /** For a text that is stored, which no key may therefore enter. */
  render(entry: Entry, template: string, values: Values): string {
    if (!/\{[{%#]/.test(template)) return template;
    for (const name of envNames(template)) {
      if (isCredential(name))
        entry.refuse(`env.${name} would put a key into reports. Use it only in a provider.`);
      if (!this.host.machine && this.env[name] === undefined)
        entry.refuse(`env.${name} is not known here. Set it under "env" in the file.`);
    }
    if (/\{[{%][^{}]*\b_conversation\b/.test(template)) entry.refuse("_conversation is not supported.");
    const open = /\benv\b/.test(template)
      ? Object.entries(this.env).filter(([name]) => !isCredential(name))
      : [];
    return this.rendered(entry, template, { env: Object.fromEntries(open), ...values });
  }

  /** Fills what a text reads from the environment, and leaves its other tags. */
  withEnv(entry: Entry, text: string, env: Environment = this.env): string {
    return text.replace(/\{\{[^{}]*\}\}/g, (tag) => {
      const names = envNames(tag);
      const unset = names.find((name) => env[name] === undefined);
      if (unset && !/\||\bor\b/.test(tag)) entry.refuse(`The environment variable ${unset} is not set.`);
      return names.length > 0 ? this.rendered(entry, tag, { env }) : tag;
    });
  }

  /** The files that a reference names, which may be a glob. */
  async paths(entry: Entry, reference: string): Promise<FileName[]> {
    if (/^(?!file:)[a-z]+:\/\//.test(reference))
      entry.refuse(`${reference.split("//")[0]}// is not supported. Only files are read.`);
    const named = fileName(this.withEnv(entry, reference));
    if (!isGlob(named.path)) return [named];
    const found = await this.host.find(named.path);
    if (found.length === 0) this.lack(entry, named.path);
    return found.map((path) => ({ ...fileName(path), name: named.name }));
  }

  async read(entry: Entry, path: string): Promise<{ name: string; text: string }> {
    if (!this.files.has(path)) this.files.set(path, this.host.read(path));
    return (await this.files.get(path)) ?? this.lack(entry, path);
  }

  async parse(entry: Entry, path: string): Promise<Entry> {
    const { name, text } = await this.read(entry, path);
    return Entry.parse(text.replace(/\r\n?/g, "\n"), name);
  }

  /** The entry itself, or what the YAML or JSON files that it names hold. Of a list, each item's. */
  async load(entry: Entry): Promise<Entry[]> {
    return this.each(entry.items(), async (item) => {
      if (!isFile(item.value) || !/\.(?:ya?ml|json)$/i.test(item.value)) return [item];
      return this.each(await this.paths(item, item.value), async ({ path }) =>
        (await this.parse(item, path)).items(),
      );
    });
  }

  /** A value with each `file://` in it replaced by the file's data or text. */
  async inline(entry: Entry, value: unknown = entry.json()): Promise<unknown> {
    if (isFile(value)) {
      const { path, extension, isCode } = fileName(this.withEnv(entry, value));
      if (isCode) entry.refuse(`A value that ${path} computes is not supported here.`);
      if (/^(?:ya?ml|json)$/.test(extension)) return (await this.parse(entry, path)).value;
      return (await this.read(entry, path)).text;
    }
    if (typeof value !== "object" || value === null) return value;
    const members: [string, unknown][] = [];
    for (const [key, member] of Object.entries(fieldsOf(value)))
      members.push([key, await this.inline(entry, member)]);
    return Array.isArray(value) ? members.map(([, member]) => member) : Object.fromEntries(members);
  }

  async call(entry: Entry, { path, name }: FileName, inPython: string, input: unknown[]): Promise<unknown> {
    await this.read(entry, path);
    return this.host.machine
      ?.call(path, name ?? (path.endsWith(".py") ? inPython : null), input)
      .catch((error: Error) => entry.refuse(`${path} failed: ${excerpt(error.message, 300)}`));
  }

  private lack(entry: Entry, path: string): never {
    this.missing.add(path);
    return entry.refuse(`There is no file ${path}.`);
  }

  private rendered(entry: Entry, template: string, values: Values): string {
    try {
      return this.host.render(template, values);
    } catch (error) {
      const why = (error as Error).message.replace("(unknown path)", "").replace(/\s+/g, " ").trim();
      return entry.refuse(`The template cannot be rendered: ${excerpt(why, 200)}`);
    }
  }
}
