// biome-ignore-all lint/correctness/noNodejsModules: It only loads a library, in a thread of its own.
// Plain JavaScript, because a thread is started from a file, with no compiler in between. A throw ends it.
import { parentPort, workerData } from "node:worker_threads";
import { PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";

// Ruff would print a panic, which the caller hears of as an error.
console.error = console.warn = () => {};
const workspace = new Workspace(workerData, PositionEncoding.Utf16);
parentPort?.on("message", (source) => {
  /** @type {import("./ask-ruff").RuffDiagnostic[]} */
  const found = workspace.check(source);
  parentPort?.postMessage(
    found.map(({ code, message, start_location }) => ({ code, message, start_location })),
  );
});
