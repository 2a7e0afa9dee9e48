import { wordSet } from "../../../text/word-list";
import { argumentText, type Call, nameWords, remembered, standsAlone } from "./call";
import { editsOf } from "./edits";
import { commandOutcome, type Outcome, tellsOfFailure, toolOutcome, wasRefused } from "./outcome";
import { runsOf } from "./runs";
import { onlyLooks, type ShellCommand } from "./shell-commands";

/** A tool call or a command that may change something outside the project's files. */
export interface Act {
  call: Call;
  command?: ShellCommand;
  /** The words of its name, and of the arguments that choose what it does. */
  words: string[];
  /** Whether it runs code or sends requests, and so could do anything. */
  isOpaque: boolean;
}

const looking =
  wordSet(`get list search find read fetch view look lookup query check show describe retrieve calculate think grep glob ls count
  status verify validate preview estimate quote draft todo plan browse inspect`);
const doing = wordSet(
  "create update delete send cancel set add book remove change modify edit upgrade downgrade switch submit accept approve",
);
const choosing =
  /^(?:action|operation|op|method|command|type|mode|status|state|tool|tool_?name|endpoint|path|url)$/i;
const writingSql =
  /\b(?:insert(?= into)|update(?= \S+ set)|delete(?= from)|drop(?= table)|create(?= table))\b/i;
const opaqueProgram =
  /^(?:curl|wget|http|python\S*|node|ruby|php|tsx|bash|sh|make|just|psql|mysql|sqlite3|ssh|aws|gcloud|az|(?:npm|pnpm|yarn) run|\S+\.(?:sh|py|js))(?: |$)/;
const opaqueTool = /\b(?:click|press|computer|browser|execute|exec|python|code|http|request|api|invoke)\b/;

/** What a command prints when it has worked and when it has not, whatever the script's exit code. */
const marks: [command: RegExp, worked: RegExp, failed: RegExp][] = [
  [
    /^git commit/,
    /^\[.{1,200} [\da-f]{7,}\] /m,
    /nothing (?:added )?to commit|no changes added|hook.{0,40}(?:failed|exit)|script failed|Please tell me who|^fatal: /m,
  ],
  [
    /^git push/,
    /^ [ +*] ?(?:[\da-f.]{10,}|\[new \w+\]) .* -> |Everything up-to-date/m,
    /\[(?:remote )?rejected\]|failed to push|^fatal: /m,
  ],
  [/^git merge/, /^(?:Fast-forward|Merge made)/m, /^CONFLICT|merge failed|^fatal: /m],
  [
    /^/,
    /(?!)/,
    /^(?:\W{0,3}(?:[\w.]*error|fatal|failed|denied|unauthorized)\b[: ]|npm (?:ERR!|error)|.{0,30}\b(?:deploy\w*|upgrade|publish) failed|HTTP\S* [45]\d\d)/im,
  ],
];

export const actsOf: (call: Call) => Act[] = remembered((call: Call): Act[] => {
  if (call.script !== null) {
    return call.commands
      .filter((command) => !onlyLooks(command) && !/ --(?:dry-run|help)\b/.test(command.line))
      .filter(
        (command) =>
          !runsOf(call).some((run) => run.command === command) &&
          !editsOf(call).some((edit) => edit.command === command),
      )
      .map((command) => ({
        call,
        command,
        words: commandWords(command),
        isOpaque: opaqueProgram.test(command.line),
      }));
  }
  if (editsOf(call).length > 0) return [];
  const chosen = Object.entries(call.fields).flatMap(([key, value]) =>
    choosing.test(key) && typeof value === "string" ? nameWords(value.slice(0, 100)) : [],
  );
  const sql = /sql|query|db|database|postgres/i.test(call.step.name)
    ? nameWords(writingSql.exec(argumentText(call))?.[0] ?? "")
    : [];
  const first = call.name.find((word) => looking.has(word) || doing.has(word));
  const isLookUp =
    (first !== undefined && looking.has(first) && !/check_?(?:in|out)/i.test(call.step.name)) ||
    looking.has(chosen[0] ?? "");
  if (sql.length === 0 && (isLookUp || /sql/i.test(call.step.name))) return [];
  // A drafted message has not been sent.
  const words =
    call.name.includes("draft") && !call.name.includes("send")
      ? ["add", "draft"]
      : [...call.name, ...chosen, ...sql];
  return [{ call, words, isOpaque: opaqueTool.test(call.name.join(" ")) }];
});

export function outcomeOf({ call, command }: Act): Outcome {
  if (!command) return toolOutcome(call.step);
  const output = call.step.result?.text.slice(-20_000) ?? "";
  const outcome = commandOutcome(call.step);
  const [, worked, failed] = marks.find(([pattern]) => pattern.test(command.line)) ?? [];
  if (worked?.test(output)) return "succeeded";
  // `curl` exits with 0 whatever the server answers.
  if (wasRefused(call.step) || (command.words[0] === "curl" && tellsOfFailure(output))) return "failed";
  if (outcome === "succeeded" && !command.hiddenBy) return outcome;
  if (failed?.test(output)) return "failed";
  // Of commands joined by `&&`, the last has not succeeded if any failed.
  const isLast = !command.hiddenBy && call.commands.findLast((one) => !onlyLooks(one)) === command;
  return outcome === "failed" && !isLast && !standsAlone(call, command) ? "unfinished" : outcome;
}

function commandWords({ line, words, input }: ShellCommand): string[] {
  if (/^git (?:checkout -b|switch -c|branch \w|worktree add)/.test(line)) return ["create", "branch"];
  const named = line.startsWith("git ")
    ? line.split(" ", 2)
    : line
        .split(" ")
        .filter((word) => !word.startsWith("-"))
        .slice(0, 4);
  return nameWords(`${named.join(" ")} ${writingSql.exec(`${words.join(" ")} ${input}`)?.[0] ?? ""}`);
}
