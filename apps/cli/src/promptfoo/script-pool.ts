import type { CodeRunner, CodeSource } from "../code/code-source";
import { javascriptRunner } from "../code/javascript-runner";
import { pythonRunner } from "../code/python-runner";

/** As long as a service may take. */
const seconds = 300;

/** Runs a configuration's scripts, each call at once, on a thread or a process that an earlier one has left free. */
export class ScriptPool {
  private readonly all: CodeRunner[] = [];
  private readonly free = { javascript: [] as CodeRunner[], python: [] as CodeRunner[] };

  async call(source: CodeSource, input: unknown[], signal?: AbortSignal): Promise<unknown> {
    const isPython = "path" in source && source.path.endsWith(".py");
    const free = this.free[isPython ? "python" : "javascript"];
    const runner = free.pop() ?? (isPython ? pythonRunner : javascriptRunner)(seconds);
    if (!this.all.includes(runner)) this.all.push(runner);
    signal?.addEventListener("abort", runner.close);
    try {
      return await runner.call(source, ...input);
    } finally {
      signal?.removeEventListener("abort", runner.close);
      free.push(runner);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((runner) => runner.close()));
  }
}
