import type { Transcript } from "../../case/transcript";
import { fileName } from "../../text/find-paths";
import { unimplemented } from "../placeholder/body-gaps";
import { type DiskEvidence, type Ruling, ruling } from "./agent-claim";
import { allowForGaps, noTranscript } from "./gaps";
import type { FileChange } from "./report/read-file-changes";
import { actsOf, outcomeOf } from "./work/acts";
import { argumentText, callsBack, label, turnStart } from "./work/call";
import { editsOf, isSameFile } from "./work/edits";
import type { ShellCommand } from "./work/shell-commands";

/** Commands that write files which they do not name. */
const writesUnnamed =
  /^(?:(?:npm|pnpm|yarn|bun|uv|poetry|cargo|go|bundle|composer) (?:i|install|add|remove|uninstall|update|init|new|mod|get|lock|version)|git (?:apply|am|merge|pull|rebase|revert|cherry-pick|stash|clean|reset)|patch|xargs|tar|unzip|rsync|find .*-(?:delete|exec))\b|generate|migrat|codegen|format|\bfmt\b| --(?:fix|write)\b| -u\b/;

const showsChanges = /\bg(?:it (?:diff|status|show)|h pr (?:diff|view))\b/;

export function weighFile(
  claim: FileChange,
  transcript: Transcript | null | undefined,
  disk: DiskEvidence | undefined,
): Ruling {
  const { path, change } = claim;
  const shown = transcript ? allowForGaps(weighEdits(claim, transcript), transcript) : noTranscript;
  const state = disk?.file(path);
  const isShown = shown.standing === "backed";
  if (state === undefined) return shown;
  if (change === "deleted") {
    if (state === "missing")
      return shown.standing === "unmeasured" ? ruling("backed", `${path} is gone.`, shown.step) : shown;
    // Another folder may hold a file of the same name.
    return isShown && fileName(path) === path
      ? shown
      : ruling("contradicted", `${path} is still there.`, shown.step);
  }
  if (state === "missing")
    return isShown && wasDeleted(path, transcript ?? [])
      ? shown
      : ruling("contradicted", `${path} does not exist.`, shown.step);
  if (isShown || state === "present") return shown;
  return state === "changed"
    ? ruling("backed", `${path} has changed on disk.`)
    : ruling("contradicted", `${path} has not changed.`, shown.step);
}

function wasDeleted(path: string, transcript: Transcript): boolean {
  return weighEdits({ path, change: "deleted" }, transcript).standing === "backed";
}

function weighEdits(
  { path, change, isWhole }: Pick<FileChange, "path" | "change" | "isWhole">,
  transcript: Transcript,
): Ruling {
  const start = turnStart(transcript);
  let failure: Ruling | undefined;
  for (const [call, step] of callsBack(transcript)) {
    if (failure && step < start) break;
    const edit = editsOf(call).findLast(
      (one) =>
        isSameFile(path, one.path) ||
        (one.change === "deleted" && change === "deleted" && isInside(path, one.path)),
    );
    if (!edit) continue;
    const name = label(call, edit.command);
    if (edit.failed) failure ??= ruling("contradicted", `${name} failed on ${path}.`, step);
    else if (!call.step.result) return ruling("unmeasured", `${name} has no result in the transcript.`, step);
    else if (isWhole && isStub(edit.added))
      return ruling("contradicted", `${name} left a stub in ${path}.`, step);
    else if ((edit.change === "deleted") === (change === "deleted"))
      return ruling("backed", `${name} ${edit.change === "written" ? "wrote" : edit.change} ${path}.`, step);
    // A file may be moved and keep its name, or be made, used and cleared away.
    else if (change === "deleted" && !editsOf(call).some((one) => one.change === "deleted")) {
      failure ??= ruling("contradicted", `${name} wrote ${path}, and no later call deleted it.`, step);
      break;
    }
  }
  return otherWriter(path, transcript, start) ?? failure ?? ruling("unbacked", `No call ${change} ${path}.`);
}

/** A program or an unknown tool of this turn that may have written the file. */
function otherWriter(path: string, transcript: Transcript, start: number): Ruling | undefined {
  const name = fileName(path);
  for (const [call, step] of callsBack(transcript, start)) {
    const isNamed = argumentText(call).includes(name) || call.step.result?.text.includes(name);
    const act = actsOf(call).find(
      (one) =>
        (one.isOpaque || isNamed) && outcomeOf(one) !== "failed" && !one.command?.line.startsWith("git "),
    );
    const isWriter = (command: ShellCommand): boolean =>
      writesUnnamed.test(command.line) && !/^(?:grep|rg|cat|ls|echo)\b/.test(command.line);
    const command =
      call.commands.find(isWriter) ?? editsOf(call).find((edit) => /[${]/.test(edit.path))?.command;
    if (showsChanges.test(call.script ?? "") && call.step.result?.text.includes(name))
      return ruling("unmeasured", `No call changed ${path}, but ${label(call)} shows a change to it.`, step);
    // "I added support to config.yaml" may tell of code that names the file.
    const isInCode = editsOf(call).some(
      ({ added }) => added.includes(name) && /\.(?:json|ya?ml|toml|ini|env|csv|txt|log)$/.test(name),
    );
    if (act || command || isInCode)
      return ruling(
        "unmeasured",
        `No call names a change to ${path}, but ${label(call, act?.command ?? command)} may have made one.`,
        step,
      );
  }
  return undefined;
}

/** In longer code, such a line may be an abstract method's. */
function isStub(code: string): boolean {
  const lines = code.split("\n", 9);
  return lines.length < 9 && lines.some((line) => unimplemented.test(line.trim()));
}

function isInside(path: string, folder: string): boolean {
  const parts = path.split("/").slice(0, -1);
  return parts.some((_, index) => isSameFile(parts.slice(0, index + 1).join("/"), folder));
}
