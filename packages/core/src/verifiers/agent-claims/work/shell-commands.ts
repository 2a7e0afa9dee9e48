import { type Command, forEachChild, parse, type SyntaxNode } from "unbash";
import { fileName } from "../../../text/find-paths";
import { oneOf, phrase } from "../../../text/word-list";

/** One program that a script runs. */
export interface ShellCommand {
  /** The program's name and its arguments, without wrappers such as `sudo` and `npx`. */
  words: string[];
  /** The words as one short line, for patterns. */
  line: string;
  /** Files that its output is redirected to. */
  writes: string[];
  /** A here-document. */
  input: string;
  /** What keeps its failure from the script's exit code. */
  hiddenBy: "a pipe" | "a later command" | null;
}

const wrappers = [
  /^(?:sudo|time|env|nice|nohup|command|exec|xvfb-run|cross-env|npx|bunx|uvx|pnpx)(?: -\S+)*(?: \w+=\S*)* /, // env CI=1
  /^timeout(?: -\S+)* \d\S* /, // timeout 60
  /^(?:uv|poetry|pipenv|pdm|hatch|rye|conda|bundle|pnpm|yarn|npm) (?:exec|dlx|(?<!npm |yarn )run)(?: (?:-n|--with|--extra) \S+| -\S+)* /, // uv run
  /^(?:python[\d.]*|py|coverage run)(?: -[WX] ?\S+| -[a-ln-zA-Z])* -m /, // python -m
  /^docker(?:[ -]compose)? (?:exec|run)(?: -[evwu] \S+| -\S+)* \S+ /, // docker compose exec web
];
/** Commands in a script, and arguments to one. */
const most = 500;
const shell = /^(?:ba|z|da)?sh$/;
const looks = phrase`^${oneOf(`cd, pushd, popd, export, set, source, \\., true, :, sleep, echo, printf, cat, head, tail, less,
  ls, tree, pwd, e?grep, rg, ag, find, fd, wc, sort, uniq, cut, tr, awk, sed, jq, nl, diff, stat, file, which, test, \\[,
  tee, date, mkdir, chmod, git (?:status|diff|log|show|grep|blame|ls-files|rev-parse|remote|fetch|add)`)}(?: |$)`;

/** Most scripts are one search or listing, and are spared the parser. */
const onlyReads = /^(?:cat|head|tail|ls|grep|rg|wc|nl|sed -n|git (?:status|diff|log|show)) /;
const mayDoMore = /[;&>\n]|\|(?! (?:head|tail|grep|wc|sort|sed -n)\b)/;

/** Whether the command only looks, prints or prepares, so that it cannot be the work that a claim tells of. */
export function onlyLooks({ line }: Pick<ShellCommand, "line">): boolean {
  return looks.test(line);
}

/** The commands of a script, in order. A list of words is one command. */
export function shellCommands(script: string | string[], depth = 0): ShellCommand[] {
  if (typeof script !== "string") return unwrap(script, { writes: [], input: "", hiddenBy: null }, depth);
  if (onlyReads.test(script) && !mayDoMore.test(script)) return [];
  const commands: ShellCommand[] = [];
  const pipesFail = script.includes("pipefail");
  const stopsOnError = /\bset -\w*e/.test(script);
  const visit = (node: SyntaxNode, hiddenBy: ShellCommand["hiddenBy"]): void => {
    if (commands.length >= most) return;
    if (node.type === "Command") {
      const words = [node.name, ...node.args].flatMap((word) =>
        word?.type === "Word" ? [word.text.includes("$(") ? word.text : word.value] : [],
      );
      commands.push(...unwrap(words, { ...redirections(node), hiddenBy }, depth));
    } else if (node.type === "Pipeline" || node.type === "AndOr") {
      const hidden = node.type === "AndOr" ? node.operators.lastIndexOf("||") + 1 : node.operators.length;
      const cause = node.type === "AndOr" ? "a later command" : pipesFail ? hiddenBy : "a pipe";
      for (const [index, child] of node.commands.entries()) visit(child, index < hidden ? cause : hiddenBy);
    } else if (node.type === "Script" || node.type === "CompoundList") {
      for (const child of node.commands) {
        const counts = !child.background && (stopsOnError || child === node.commands.at(-1));
        visit(child, counts ? hiddenBy : "a later command");
      }
    } else if (node.type !== "Word") forEachChild(node, (child) => visit(child, hiddenBy));
  };
  // The parser's time grows with the depth of substitutions, which no real script has by the hundred.
  visit(parse(script.split("$(", 100).length < 100 ? script : script.replaceAll("$(", "(")), null);
  return commands;
}

function redirections({ redirects }: Command): Pick<ShellCommand, "writes" | "input"> {
  return {
    writes: redirects.flatMap((one) =>
      one.type === "Redirect" && /^&?>[>|]?$/.test(one.operator) && one.target ? [one.target.value] : [],
    ),
    input: redirects.map((one) => (one.type === "HereDoc" ? one.body.text : "")).join(""),
  };
}

function unwrap(all: string[], rest: Omit<ShellCommand, "words" | "line">, depth: number): ShellCommand[] {
  const [program, ...args] = all;
  if (program === undefined || depth > 8) return [];
  const words = [fileName(program), ...args.slice(0, most)];
  const inner = shell.test(fileName(program)) && /^-\w*c$/.test(args[0] ?? "") ? args[1] : undefined;
  if (inner !== undefined) {
    return shellCommands(inner, depth + 1).map((one) => ({
      ...one,
      hiddenBy: one.hiddenBy ?? rest.hiddenBy,
    }));
  }
  const line = words
    .slice(0, 40)
    .map((word) => word.slice(0, 120).replace(/\s/g, "_"))
    .join(" ")
    .replace(/^git(?: -[Cc] \S+| --no-pager)+/, "git");
  for (const wrapper of wrappers) {
    const taken = wrapper.exec(line)?.[0];
    if (taken) return unwrap(words.slice(taken.split(" ").length - 1), rest, depth + 1);
  }
  return [{ words, line, ...rest }];
}
