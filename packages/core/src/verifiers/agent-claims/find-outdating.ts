import { extensionOf } from "../../text/find-paths";
import { wordSet } from "../../text/word-list";
import { isTestFile } from "./weakened-tests";
import type { Call } from "./work/call";
import { type Edit, isSameFile } from "./work/edits";
import type { Run } from "./work/runs";

export interface Outdating {
  path: string;
  step: number;
  /** The edit is in another package than the run was pointed at. */
  isElsewhere: boolean;
}

const sources =
  wordSet(`py pyi pyx js mjs cjs jsx ts mts cts tsx vue svelte go mod rs java kt scala groovy rb php cs fs swift m c h cc cpp hpp
  ex exs erl hs ml dart lua zig sql html css scss sh proto graphql prisma`);
const settings =
  /(?:^|[\\/])(?:(?:package|[jt]sconfig[\w.]*)\.json|(?:pyproject|Cargo)\.toml|pom\.xml|build\.gradle\S*|pytest\.ini|Makefile)$/;
const aside =
  /(?:^|[\\/])(?:docs?|examples|dist|coverage|\.github|\.claude)[\\/]|^\/(?:var\/)?tmp\/[^/]+$|(?:^|[\\/_])(?:repro\w*|debug|scratch|te?mp|demo|verify)(?:_\w+)?\.\w+$/;
const program = /(?:^|[\\/])(?:src|lib|app)[\\/]/;
const testModule = /(?:^|[\\/])test_\w+\.py$|[._](?:test|spec)\.\w+$/;
/** Lines that no test turns on: comments, and the number of a release. */
const comment = /^\s*(?:$|"?version"? ?[:=] ?"\d|\/\/|# |\/\*|\*(?: |\/|$))/;
/** The package that a command was pointed at: `cd web`, `--filter api`, `pytest services/api`. */
const packageFolder = "(?:packages|apps|services|crates|libs)/";
const aimedAt = new RegExp(
  String.raw`(?:\b${packageFolder}|(?:^|&& )cd (?=[\w-]+/? )|(?:--filter|--workspace|--prefix|npm .*-w|cargo .*-p|mvn .*-pl)[ =](?:@[\w-]+/)?(?![\w-]*[/.]))([\w-]+)`,
);

/** The first edit after a run to code that it covers. `after` has the edits with their steps, latest first. */
export function findOutdating(
  run: Run,
  call: Call,
  after: [edit: Edit, step: number][],
): Outdating | undefined {
  const all = after.map(([edit]) => edit);
  const outdating = after.filter(([edit]) => outdates(edit, run, all));
  const own = outdating.findLast(([edit]) => !isInOtherPackage(edit.path, call));
  const first = own ?? outdating.at(-1);
  return first && { path: first[0].path, step: first[1], isElsewhere: !own };
}

function isInOtherPackage(path: string, { script, fields }: Call): boolean {
  const name = aimedAt.exec(`${script?.slice(0, 300)} ${fields.workdir ?? ""}`)?.[1];
  // Any other relative path may start from the package's own folder.
  const isFromRoot = path.startsWith("/") || new RegExp(packageFolder).test(path);
  return name !== undefined && isFromRoot && !path.includes(`${name}/`);
}

function outdates(
  { path, change, added, removed }: Edit,
  { check, covers, command }: Run,
  after: Edit[],
): boolean {
  const extension = extensionOf(path);
  if (
    (aside.test(path) && !program.test(path)) ||
    !(settings.test(path) || (sources.has(extension) && (covers?.test(extension) ?? true)))
  )
    return false;
  if (isTestFile(path) && (check === "build" || change === "deleted")) return false;
  const named =
    check === "tests" ? (command?.words.slice(1).filter((word) => testModule.test(word)) ?? []) : [];
  if (testModule.test(path) && named.length > 0 && !named.some((one) => isSameFile(path, one))) return false;
  // Clearing away a script at the top of the project, or a file made since the run, leaves what was checked.
  if (change === "deleted" && !/\w[\\/]/.test(path)) return false;
  const has = (wanted: Edit["change"]): boolean =>
    after.some((one) => one.change === wanted && isSameFile(path, one.path));
  if (has("written") && has("deleted")) return false;
  const code = (text: string): string =>
    text
      .split("\n")
      .filter((line) => !comment.test(line))
      .join("\n");
  return (
    check === "lint" ||
    change !== "changed" ||
    removed === "" ||
    added === removed ||
    code(added) !== code(removed)
  );
}
