import { spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { plural } from "@crosscheck/core/text/format";
import type { CodeRunner } from "./code-source";

/** Answers one line of JSON with another. The user's code gets neither of those streams. */
const server = `
import ast, asyncio, dataclasses, functools, importlib.util, inspect, json, math, os, sys, textwrap
requests, replies = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)

@functools.lru_cache(None)
def module(path):
    sys.path.insert(0, os.path.dirname(path))
    spec = importlib.util.spec_from_file_location("check%d" % len(sys.modules), path)
    sys.modules[spec.name] = found = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(found)
    return found

@functools.lru_cache(None)
def inline(code):
    body = ast.parse(textwrap.dedent(code).strip()).body
    if isinstance(body[-1], ast.Expr):
        body[-1] = ast.copy_location(ast.Return(body[-1].value), body[-1])
    tree, names = ast.parse("def check(output, context): pass"), {"json": json, "math": math}
    tree.body[0].body = body
    exec(compile(tree, "<check>", "exec"), names)
    return names["check"]

def plain(value):
    if dataclasses.is_dataclass(value):
        return dataclasses.asdict(value)
    return value.item() if hasattr(value, "item") else vars(value)

for line in requests:
    source, *given = json.loads(line)
    try:
        if "code" in source:
            run = inline(source["code"])
        else:
            run = functools.reduce(getattr, (source["name"] or "get_assert").split("."), module(source["path"]))
        value = run(*given)
        value = asyncio.run(value) if inspect.iscoroutine(value) else value
        reply = json.dumps({"value": value}, default=plain, allow_nan=False)
    except (Exception, SystemExit) as error:
        reply = json.dumps({"error": "%s: %s" % (type(error).__name__, error)})
    print(reply, file=replies, flush=True)
`;

let found: string | null | undefined;

/** The command that starts Python 3 here, if there is one. */
export function findPython(): string | null {
  const isThree = (name: string): boolean => spawnSync(name, ["-c", "import asyncio"]).status === 0;
  if (found === undefined) found = ["python3", "python"].find(isThree) ?? null;
  return found;
}

interface Interpreter {
  ask(line: string): Promise<string | undefined>;
  stop(): void;
}

function startPython(): Interpreter {
  const child = spawn(findPython() ?? "python3", ["-B", "-c", server], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface({ input: child.stdout });
  const replies = lines[Symbol.asyncIterator]();
  // A process that is gone shows as the end of its replies.
  child.on("error", () => lines.close());
  child.stdin.on("error", () => {});
  return {
    async ask(line) {
      child.stdin.write(`${line}\n`);
      return (await replies.next()).value;
    },
    stop() {
      child.kill("SIGKILL");
      lines.close();
    },
  };
}

/** One process takes the calls in turn, and is replaced when one of them ends it or takes too long. */
export function pythonRunner(seconds: number): CodeRunner {
  let python: Interpreter | undefined;
  let turn: Promise<unknown> = Promise.resolve();
  const close = async (): Promise<void> => {
    python?.stop();
    python = undefined;
  };

  async function call(input: unknown[]): Promise<unknown> {
    python ??= startPython();
    let why = "the work ended its process";
    const timer = setTimeout(() => {
      why = `the work took over ${plural(seconds, "second")} and was stopped`;
      void close();
    }, seconds * 1000);
    const line = await python.ask(JSON.stringify(input)).finally(() => clearTimeout(timer));
    if (line === undefined) await close();
    const { value, error } = line === undefined ? { value: null, error: why } : JSON.parse(line);
    if (error) throw new Error(error);
    return value;
  }

  return {
    close,
    call(...input) {
      const result = turn.then(() => call(input));
      turn = result.catch(() => {});
      return result;
    },
  };
}
