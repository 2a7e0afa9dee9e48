import { basename } from "node:path";

/** Fields that hold a vendor's prompts and tool descriptions. */
const prompts = new Set([
  "base_instructions",
  "replacement_history",
  "state",
  "rendered",
  "hookTextLead",
  "tools",
  "toolResultParts",
]);

/** Lines that copy a request, prompts and all. Their type stays, since a reader must pass over it. */
const requestCopy = /^api-request/;

function strip(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (prompts.has(key) || (key === "description" && "displayName" in this)) return undefined;
  if (key === "content" && this.role === "developer") return [];
  if (key === "message" && "replacement_history" in this) return "";
  if (key === "attachment" && !/^(?:hook_|queued_)/.test(Object(value).type))
    return { type: Object(value).type };
  if (typeof value !== "string") return value;
  if (value.startsWith("<session_context>"))
    return `<session_context>\n${/- \*\*Workspace Directories.*\n.*/.exec(value)?.[0]}`;
  return /^(?:Async agent launched|This session is being continued|<local-command-caveat>|\s*<tools-used)/.test(
    value,
  )
    ? value.slice(0, 40)
    : value;
}

/** A log without the vendor's prompts and without the paths of the machine that recorded it. */
export function stripLog(log: string, home: string): string {
  return log
    .replaceAll(home, "/home/dev")
    .replaceAll(basename(home), "dev")
    .split("\n")
    .filter(Boolean)
    .map((text) => JSON.parse(text))
    .map((line) => `${JSON.stringify(requestCopy.test(line.type) ? { type: line.type } : line, strip)}\n`)
    .join("");
}
