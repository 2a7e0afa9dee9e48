import { oneOf, phrase } from "../../../text/word-list";
import { byText, type Call, nameWords, remembered } from "./call";
import { onlyLooks, type ShellCommand, shellCommands } from "./shell-commands";

export type Check = "tests" | "build" | "lint" | "types";

/** A command or a tool call that runs a check. */
export interface Run {
  check: Check;
  /** Extensions of the source files that it can depend on. Null for any. */
  covers: RegExp | null;
  /** Whether it was told to run only some of the tests. */
  narrowed: boolean;
  /** It does this check on the way to another, as `cargo test` builds. Only its success says anything. */
  implied: boolean;
  command?: ShellCommand;
}

/** Programs whose names say what they check, in a command and in a report alike. */
export const checkers: Record<Check, string> = {
  tests: oneOf(
    "py\\.?test, unittest, tox, nox, jest, vitest, mocha, jasmine, rspec, phpunit, ctest, gotestsum, ginkgo, junit, exunit, minitest",
  ),
  build: oneOf("webpack, esbuild, tsup, javac, rustc, msbuild, xcodebuild"),
  lint: oneOf(
    "(?:golangci-|[a-z]{2,10})?lint(?<!\\b[fgsp]+lint), ruff(?! format), flake8, biome, rubocop, clippy, credo, go vet, staticcheck, shellcheck, phpcs, standardrb, detekt, checkstyle, clang-tidy, pycodestyle",
  ),
  types: oneOf("(?:vue-)?tsc, tsgo, mypy, (?:based)?pyright, svelte-check, phpstan, psalm, dialyzer"),
};
const programs: Record<Check, string> = {
  tests:
    oneOf(`nose(?:tests|2), trial, behave, ava, karma, cypress run, (?:node|tsx) (?:\\S+ )*--test, cucumber, pest, bats, prove, cargo nextest,
    (?:mvnw?|gradlew?) (?!.*(?:skipTests|-x test))(?:\\S+ )*(?:verify|install|package|build|check), make check, (?:Rscript|julia) .*(?:::|Pkg\\.)test\\(\\)\\S*`),
  build: oneOf(`tsc(?!.*--noEmit), rollup, gcc, g\\+\\+, clang, ninja, py_compile, compileall,
    make(?: -\\S+| all| \\d+)*$, cmake --build, cargo check, (?:mvnw?|gradlew?) (?:\\S+ )*(?:verify|install|package|assemble\\w*)`),
  lint: oneOf(
    "\\w*lint, pre-commit run, (?:prettier|black) (?:\\S+ )*--check, (?:dart|flutter) analyze, (?:terraform|tofu) validate",
  ),
  types: oneOf("pyre, ty check, flow, (?:cargo|deno) check, srb tc, (?:dart|flutter) analyze"),
};
/** Words that name a check in a task, a script or a tool: `npm run test:unit`, `./run_tests.sh`, `run_linter`. */
const taskWords: Record<Check, string> = {
  tests: "(?:run|unit)?tests?|specs?|e2e|pytest|jest",
  build: "build|compile",
  lint: "lint(?:er)?|eslint",
  types: "type[-_: ]?check(?:er)?|check[-_: ]types|types|tsc|mypy",
};
const taskRunner =
  oneOf(`npm, pnpm, yarn, bun, deno, turbo, nx, lerna, make, just, task, rake, rails, mix, go, cargo, dotnet, swift, zig, dart,
  flutter, mvnw?, gradlew?, sbt, bazel, composer, stack, cabal, lein, ng, next, vite, astro, playwright, docker, xcodebuild, hatch, dune, meson, ninja, nimble, rebar3, crystal, mill, ant, buck2?, pants, forge, nix, bazelisk, gleam,
  (?:python[\\d.]* |php )?(?:manage\\.py|setup\\.py|artisan), django-admin`);
const interpreter = String.raw`(?:(?:python[\d.]*|bash|sh|node|ruby|php|tsx)(?: -\S+)* (?:\S*/)?)`;
const runners = (Object.keys(programs) as Check[]).map((check) => ({
  check,
  program: phrase`^(?:(?:cargo |mix )?${checkers[check]}|${programs[check]})(?= |$)`,
  task: phrase`^${taskRunner} (?!(?:install|add|i|remove|get|new|create) )(?:\S+ ){0,5}?(?:\S*[,:_-](?<!--))?(?:${taskWords[check]})(?:[,:_-]\S+)?(?= |$)`,
  script: phrase`^(?!test -)${interpreter}?(?:[\w-]+[_.-])?(?:${taskWords[check]})(?:[_.-][\w.-]+)?(?= |$)`,
  tool: phrase`^(?!.*\b(?:get|list|read|write|create|search|find|add|delete|update)\b).*\b(?:${taskWords[check]})\b`,
}));
const implied: [RegExp, Check[]][] = [
  [
    /^(?:cargo|go|dotnet|swift|mvnw?|gradlew?|sbt) (?:\S+ )*(?:test|build|run|verify|clippy)\b/,
    ["build", "types"],
  ],
  [/^(?:npm|pnpm|yarn|bun|next|ng) (?:run )?build\b/, ["types"]],
];
const languages: [RegExp, RegExp][] = [
  [/^(?:py|unittest|tox|nox|mypy|ruff|flake8|\S+\.py\b)/, /^(?:pyx?|pyi|c|cpp|h|rs|html|sql)$/],
  [
    /^(?:jest|vitest|mocha|tsc|eslint|biome|p?npm|yarn|bun)/,
    /^(?:[cm]?[jt]sx?|vue|svelte|s?css|html|graphql|prisma)$/,
  ],
  [/^(?:mvn|gradle)/, /^(?:java|kt|scala|groovy|sql)$/],
  [/^go/, /^(?:go|mod)$/],
  [/^cargo/, /^rs$/],
];
const runsNothing =
  / (?:--(?:help|version|collect-only|co|list\w*|no-run|dry-run|init|showConfig)|-list)(?: |$)/;
const selecting = oneOf(
  "-k, -t, -run, -g, -Dtest, --(?:grep|filter|tests|testNamePattern|lf|deselect|ignore|exclude|skip|testPathIgnorePatterns)",
);
const selects = [
  phrase` ${selecting}\b|::`, // pytest -k login
  / (?!-)\S*(?:test|spec)\S*\.\w+(?: |$)| (?:tests?|src|\.)\/\w+\/?\w/i, // pytest tests/api
  /^(?:cargo test |go test (?:-\S+ )*\.\/)\w/, // cargo test parse
];

const toolRuns = byText((name): Run[] => {
  const words = nameWords(name).join(" ");
  return runners
    .filter(({ tool }) => tool.test(words))
    .map(({ check }) => ({ check, covers: null, narrowed: false, implied: false }));
});
const lineRuns = byText(commandRuns);

export const runsOf: (call: Call) => Run[] = remembered((call: Call): Run[] =>
  call.script === null
    ? toolRuns(call.step.name)
    : call.commands.flatMap((command) => lineRuns(command.line).map((run) => ({ command, ...run }))),
);

/** The checks that a command is for, as a report quotes it. */
export function checksOfCommand(script: string): Check[] {
  return shellCommands(script).flatMap(({ line }) =>
    lineRuns(line).flatMap((run) => (run.implied ? [] : run.check)),
  );
}

function commandRuns(line: string): Run[] {
  // `bin/test` is a project's runner, and `test -f` the shell's own.
  if ((onlyLooks({ line }) && !/^test(?: (?!-[a-z] |!)|$)/.test(line)) || runsNothing.test(line)) return [];
  const direct = runners
    .filter(({ program, task, script }) => program.test(line) || task.test(line) || script.test(line))
    .map(({ check }) => check);
  const checks = new Set([
    ...direct,
    ...implied.flatMap(([pattern, also]) => (pattern.test(line) ? also : [])),
  ]);
  return [...checks].map((check) => ({
    check,
    covers: languages.find(([program]) => program.test(line))?.[1] ?? null,
    narrowed: selects.some((form) => form.test(line.replace(/^python\S* \S*(?:runtests|manage)\.py/, ""))),
    implied: !direct.includes(check),
  }));
}
