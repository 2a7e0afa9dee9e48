// biome-ignore-all lint/correctness/noNodejsModules: They only load a library, in a thread of its own.
import { Worker } from "node:worker_threads";
import type { Diagnostic } from "@astral-sh/ruff-wasm-nodejs";

/** Rows and columns count from 1, and columns are in UTF-16 code units. */
export type RuffDiagnostic = Pick<Diagnostic, "code" | "message" | "start_location">;

/** Errors of CPython's compiler that Ruff reports only under a rule's code. No rule of style is among them. */
const compilerRules = [
  "F404", // a late `from __future__`
  "F406", // `import *` in a function
  "F407", // an unknown future feature
  "F622", // two starred targets
  "F701", // `break` outside a loop
  "F702", // `continue` outside a loop
  "F704", // `yield` outside a function
  "F706", // `return` outside a function
  "F707", // a bare `except` before another
  "PLE0115", // a name both `nonlocal` and `global`
  "PLE0117", // `nonlocal` with nothing to bind
  "PLE0118", // a name used before its `global`
  "PLE1142", // `await` outside an async function
  "PLE1700", // `yield from` in an async function
];

const settings = { "target-version": "py315", lint: { select: compilerRules } };

const patienceSeconds = 30;
/** WebAssembly's memory never shrinks, so the thread ends when it is idle, and after a source this long. */
const idleSeconds = 60;
const longSource = 500_000;

let thread: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
let turn: Promise<unknown> = Promise.resolve();

/**
 * What Ruff finds wrong with a Python source, in no order. It works in a thread, because an instance that
 * has overflowed its stack is beyond repair, and because a long parse would hold up everything else.
 */
export function askRuff(source: string, seconds: number = patienceSeconds): Promise<RuffDiagnostic[]> {
  const answer = turn.then(() => ask(source, seconds));
  turn = answer.catch(() => {});
  return answer;
}

async function ask(source: string, seconds: number): Promise<RuffDiagnostic[]> {
  clearTimeout(idle);
  thread ??= start();
  const asked = thread;
  let deadline: NodeJS.Timeout | undefined;
  try {
    return await new Promise((resolve, reject) => {
      const late = new Error(`the Python took over ${seconds} seconds to parse`);
      // This timer is also what keeps the process alive until the answer comes.
      deadline = setTimeout(reject, seconds * 1000, late);
      asked.once("message", resolve).once("error", reject).postMessage(source);
    });
  } catch (error) {
    stop();
    throw error;
  } finally {
    clearTimeout(deadline);
    asked
      .removeAllListeners("message")
      .removeAllListeners("error")
      .on("error", () => {});
    if (source.length > longSource) stop();
    idle = setTimeout(stop, idleSeconds * 1000).unref();
  }
}

function start(): Worker {
  // The host's flags, such as a loader, are not meant for this thread.
  const options = { execArgv: [], env: {}, workerData: settings };
  const worker = new Worker(new URL("./ruff-thread.mjs", import.meta.url), options);
  worker.unref();
  return worker;
}

function stop(): void {
  void thread?.terminate();
  thread = undefined;
}
