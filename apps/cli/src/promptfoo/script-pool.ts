import { type CodeRunner, type CodeSource, codeSource } from "../code/code-source";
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

  /** Inline code knows the input by its names, and a file's function gets it in order. */
  run(code: string, folder: string, input: Record<string, unknown>, signal?: AbortSignal): Promise<unknown> {
    const source = codeSource(code, folder);
    if ("path" in source && source.path.endsWith(".py")) source.name ??= "get_transform";
    const named = "code" in source ? { ...source, parameters: Object.keys(input) } : source;
    return this.call(named, Object.values(input), signal);
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((runner) => runner.close()));
  }
}
