import { valueText } from "@crosscheck/core/case/variables";
import { fieldsOf } from "@crosscheck/core/parse/loose-json";
import type { CodeRunner } from "../code/code-source";
import { limitSeconds } from "../code/code-verifiers";
import { javascriptRunner } from "../code/javascript-runner";
import { pythonRunner } from "../code/python-runner";

type Response = Readonly<Record<string, unknown>>;

/**
 * A draft is text, but an application's reply may be an object with metadata, and the code in a promptfoo
 * configuration counts on that. So the replies are kept beside the runs, for that code alone.
 */
export class Replies {
  private readonly byText = new Map<string, Response>();
  private readonly byRequest = new Map<string, Response>();

  keep(vars: unknown, response: Response, task?: string): void {
    this.byText.set(JSON.stringify([task, vars, valueText(response.output)]), response);
    this.byRequest.set(JSON.stringify([task, vars]), response);
  }

  runners(): Record<"javascript" | "python", CodeRunner> {
    const informed = (runner: CodeRunner): CodeRunner => ({
      close: runner.close,
      call: (source, output, context) => {
        const { prompt, vars = {} } = fieldsOf(context);
        const find = (task: unknown): Response | undefined =>
          this.byText.get(JSON.stringify([task, vars, output]));
        const own = find(prompt) ?? find(undefined);
        const response = own ?? this.byRequest.get(JSON.stringify([prompt, vars]));
        const more = response && { providerResponse: response, metadata: response.metadata };
        return runner.call(source, own ? own.output : output, { ...fieldsOf(context), ...more });
      },
    });
    return {
      javascript: informed(javascriptRunner(limitSeconds)),
      python: informed(pythonRunner(limitSeconds)),
    };
  }
}
