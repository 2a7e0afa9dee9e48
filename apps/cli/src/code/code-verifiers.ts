import { existsSync } from "node:fs";
import { excerpt } from "@crosscheck/core/text/format";
import type { Registry, Verifier, Work } from "@crosscheck/core/verifiers/verifier";
import { z } from "zod";
import { withoutKeys } from "../checks/command-verifier";
import { type CodeRunner, type CodeSource, codeSource } from "./code-source";
import { compileInline } from "./compile-inline";
import { javascriptRunner } from "./javascript-runner";
import { findPython, pythonRunner } from "./python-runner";
import { fromPython, readResult } from "./read-result";
import { sourcedQuestion } from "./sourced-question";

interface CodeOptions {
  code: string;
  threshold?: number;
  config?: Record<string, unknown>;
}

interface Language {
  id: string;
  title: string;
  runner: CodeRunner;
  /** Throws what can be told of the code without running it. */
  vet(source: CodeSource): void;
  result?: typeof fromPython;
}

export interface CodeVerifiers {
  verifiers: Registry;
  close(): Promise<void>;
}

export const limitSeconds = 30;

/** The checks and transforms that run a suite's own code. `folder` is where its `file://` paths start. */
export function openCodeVerifiers(
  folder: string,
  runners: Record<"javascript" | "python", CodeRunner> = {
    javascript: javascriptRunner(limitSeconds),
    python: pythonRunner(limitSeconds),
  },
): CodeVerifiers {
  const javascript = codeVerifier(folder, {
    id: "javascript",
    title: "JavaScript",
    runner: runners.javascript,
    vet(source) {
      if ("code" in source) compileInline(source.code);
      else if (source.path.endsWith(".py")) requirePython();
    },
  });
  const python = codeVerifier(folder, {
    id: "python",
    title: "Python",
    runner: runners.python,
    result: fromPython,
    vet: requirePython,
  });
  const transform = (code: string, output: unknown, work: Omit<Work, "reply">): Promise<unknown> => {
    const source = codeSource(code, folder);
    const isPython = "path" in source && source.path.endsWith(".py");
    if (isPython) source.name ??= "get_transform";
    return runners[isPython ? "python" : "javascript"].call(source, output, contextOf(work)).catch(rethrow);
  };
  return {
    verifiers: [{ ...javascript, transform }, python, sourcedQuestion(transform)],
    close: async () => void (await Promise.all([runners.javascript.close(), runners.python.close()])),
  };
}

function requirePython(): void {
  if (!findPython()) throw new Error("it needs Python 3, and neither python3 nor python is on the PATH");
}

/** The code inherits the environment, and its errors go into reports. */
function rethrow(error: Error): never {
  throw new Error(excerpt(withoutKeys(error.message), 300));
}

function contextOf({ task, variables, expected, transcript }: Omit<Work, "reply">): object {
  const toolCalls = (transcript ?? []).flatMap((step) =>
    step.type === "tool" && step.isAnswer
      ? { type: "function", function: { name: step.name, arguments: JSON.stringify(step.arguments) } }
      : [],
  );
  return { prompt: task, vars: variables, test: { vars: variables }, expected, toolCalls };
}

function codeVerifier(folder: string, { id, title, runner, vet, result }: Language): Verifier<CodeOptions> {
  const code = z
    .string()
    .regex(/\S/, { error: "The code is empty.", abort: true })
    .superRefine((given, issues) => {
      const source = codeSource(given, folder);
      try {
        vet(source);
        if ("path" in source && !existsSync(source.path)) throw new Error(`there is no file ${source.path}`);
      } catch (error) {
        issues.addIssue(`The code cannot be run: ${(error as Error).message}.`);
      }
    });
  const shown = (options: CodeOptions): string => `\`${excerpt(options.code, 80)}\``;
  return {
    id,
    title,
    summary: `Runs ${title} on the output.`,
    options: z.strictObject({
      code,
      threshold: z.number().optional(),
      config: z.record(z.string(), z.unknown()).optional(),
    }),
    runsCode: true,
    exact: true,
    describe: (options) => `a pass from ${shown(options)}`,
    describeNot: (options) => `no pass from ${shown(options)}`,
    async verify(evidence, options) {
      const { threshold, config } = options;
      const output = evidence.value ?? evidence.deliverable.text;
      const context = { ...contextOf(evidence), config };
      const value = await runner.call(codeSource(options.code, folder), output, context).catch(rethrow);
      return { findings: [readResult(result ? result(value, threshold) : value, threshold, shown(options))] };
    },
  };
}
