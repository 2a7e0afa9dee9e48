import { allMatches } from "../../../text/all-matches";
import { fileName, findPaths } from "../../../text/find-paths";
import { type Call, isRecord, remembered, standsAlone } from "./call";
import { commandOutcome, toolOutcome, wasRefused } from "./outcome";
import type { ShellCommand } from "./shell-commands";

/** A change that a call made to a file, or tried to make. */
export interface Edit {
  path: string;
  change: "written" | "changed" | "deleted";
  /** The text taken out and put in, where the call shows it. */
  removed: string;
  added: string;
  failed: boolean;
  command?: ShellCommand;
}

const toolChanges: [RegExp, Edit["change"]][] = [
  [/\b(?:delete|remove|rm|unlink|trash)\b/, "deleted"], // delete_file
  [/\b(?:write|create|save)\b/, "written"], // Write
  [/\b(?:edit|replace|insert|append|patch|update|modify|diff)\b/, "changed"], // MultiEdit
];
const pathField = /^(?:(?:target|notebook|relative|absolute|output|save)?_?(?:file_?(?:path|name)?|path))$/i;
const removedField = /^(?:old|search|find)/i;
const addedField = /^(?:new|replace)|^(?:contents?|file_text|code_edit|text|data)$/i;
const patchHeader =
  /^(?:\*\*\* (Add|Update|Delete) File: |\*\*\* Move to: |--- a\/(?=.*\n\+\+\+ (\/dev\/null))|\+\+\+ (?!\/dev\/null)(?:b\/)?)([^\t\r\n]+)/gm;
const writesInCode = /open\([^()\n]{1,200}, ?(?:mode=)?["'][wa]|\.write_text\(|writeFile(?:Sync)?\(/;

export const editsOf: (call: Call) => Edit[] = remembered((call: Call): Edit[] => {
  if (call.script === null) {
    const changes = toolEdits(call);
    // An editor's answer quotes the file, which may hold any word.
    const failed = changes.length > 0 && toolOutcome(firstLine(call)) === "failed";
    for (const change of changes) change.failed = failed;
    return changes;
  }
  if (!mayEdit.test(call.script)) return [];
  const failed = commandOutcome(call.step) === "failed";
  return call.commands.flatMap((command) =>
    commandEdits(command).map((change) => ({
      ...change,
      command,
      failed: failed && (wasRefused(call.step) || standsAlone(call, command)),
    })),
  );
});

/** Most scripts hold none of these, and are spared the parser. */
const mayEdit = /(?<!2)>|\s-\w*i|\b(?:rm|mv|cp|tee|touch|unlink|apply|restore|checkout|open)\b|patch|write/;

/** Whether two paths may name one file, where either may be relative or a pattern such as `src/*.ts`. */
export function isSameFile(one: string, other: string): boolean {
  if (!other.endsWith(fileName(one)) && !/[*/]$|\*\./.test(other)) return false;
  const [a, b] = [segments(one), segments(other)];
  return (
    a.length > 0 && b.length > 0 && a.every((part, index) => index >= b.length || fits(part, b[index] ?? ""))
  );
}

function segments(path: string): string[] {
  return path
    .split(/[\\/]/)
    .filter((part) => !/^(?:\.{0,3}|~|\$.*)$/.test(part))
    .reverse();
}

function fits(name: string, pattern: string): boolean {
  const parts = pattern.split("*");
  return parts.length === 1
    ? name === pattern
    : name.startsWith(parts[0] ?? "") && name.endsWith(parts.at(-1) ?? "");
}

function firstLine({ step }: Call): Call["step"] {
  const { result } = step;
  return !result || result.text.startsWith("{")
    ? step
    : { ...step, result: { ...result, text: result.text.slice(0, 300).split("\n", 1)[0] ?? "" } };
}

function edit(path: string, change: Edit["change"], added = "", removed = ""): Edit {
  return { path, change, added, removed, failed: false };
}

function toolEdits({ name, fields, step }: Call): Edit[] {
  const verbs =
    typeof fields.command === "string" ? fields.command.slice(0, 20).replace("_", " ") : name.join(" ");
  if (/patch/.test(step.name)) {
    const patched = [step.arguments, ...Object.values(fields)].flatMap((text) =>
      typeof text === "string" ? patchEdits(text) : [],
    );
    if (patched.length > 0) return patched;
  }
  const { source, destination } = fields;
  if (/\b(?:move|rename)\b/.test(verbs) && typeof source === "string" && typeof destination === "string") {
    return [edit(source, "deleted"), edit(destination, "written")];
  }
  const change = toolChanges.find(([pattern]) => pattern.test(verbs))?.[1];
  const [path] = change ? texts([fields], pathField) : [];
  if (!change || !path) return [];
  const parts = [fields, ...(Array.isArray(fields.edits) ? fields.edits.filter(isRecord) : [])];
  return [edit(path, change, texts(parts, addedField).join("\n"), texts(parts, removedField).join("\n"))];
}

function texts(records: Record<string, unknown>[], key: RegExp): string[] {
  const found: string[] = [];
  for (const record of records) {
    for (const name in record)
      if (typeof record[name] === "string" && key.test(name)) found.push(record[name]);
  }
  return found;
}

function patchEdits(patch: string): Edit[] {
  return allMatches(patch, patchHeader).map(
    ({ 0: header, 1: verb, 2: gone, 3: path = "", index }, at, all) => {
      const body = patch.slice(index + header.length, all[at + 1]?.index);
      const lines = (mark: RegExp): string => (body.match(mark) ?? []).join("\n");
      const isGone = verb === "Delete" || gone || all[at + 1]?.[0].startsWith("*** Move");
      const change = isGone ? "deleted" : verb === "Add" ? "written" : "changed";
      return edit(path.trim(), change, lines(/(?<=^\+)(?!\+\+).*/gm), lines(/(?<=^-)(?!--).*/gm));
    },
  );
}

function commandEdits({ words, line, writes, input }: ShellCommand): Edit[] {
  const [program = "", ...args] = /^git (?:rm|mv) /.test(line) ? words.slice(1) : words;
  const operands = args.filter((word) => !word.startsWith("-"));
  const each = (paths: string[], change: Edit["change"], added = input): Edit[] =>
    paths.map((path) => edit(path, change, added));
  const output = each(
    writes.filter((path) => !path.startsWith("/dev/")),
    "written",
    input || args.join(" "),
  );
  const [sources, target = ""] = [operands.slice(0, -1), operands.at(-1)];
  if (/^(?:rm|unlink)$/.test(program)) return line.includes("--cached") ? [] : each(operands, "deleted");
  if (/^(?:tee|touch)$/.test(program)) return each(operands, "written");
  if (/^(?:mv|cp)$/.test(program)) {
    const targets = /\.\w+$/.test(target)
      ? [target]
      : [target, ...sources.map((path) => `${target}/${segments(path)[0]}`)];
    return [...each(program === "mv" ? sources : [], "deleted"), ...each(targets, "written")];
  }
  if (/^(?:g?sed|perl)$/.test(program) && args.some((word) => /^-[a-zA-Z0]{0,3}i|^--in-place/.test(word))) {
    const [expression = "", ...files] = operands.filter(Boolean);
    const [, removed = "", added = expression] = /^[\d,]*s\/([^/]*)\/([^/]*)/.exec(expression) ?? [];
    return files
      .filter((path) => !/\s|\/g?$/.test(path))
      .map((path) => edit(path, "changed", added, removed));
  }
  if (/^git (?:restore (?!--staged)|checkout (?:\S+ )?-- )/.test(line))
    return each(operands.slice(1), "changed");
  if (/^(?:apply_?patch|patch|git apply)\b/.test(line)) return patchEdits(input || (args[0] ?? ""));
  const code = /^(?:python|node|ruby)/.test(program) ? input || (operands[0] ?? "") : "";
  // The first file that such a script names is nearly always the one that it rewrites.
  const rewritten = writesInCode.test(code) ? findPaths(code.slice(0, 2_000)).slice(0, 1) : [];
  return [...output, ...rewritten.map(({ path }) => edit(path, "changed"))];
}
