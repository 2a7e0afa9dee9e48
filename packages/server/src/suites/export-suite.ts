import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { Suite } from "@crosscheck/core/suites/suite";
import { suiteYaml } from "@crosscheck/core/suites/suite-yaml";
import { plainName } from "@crosscheck/core/suites/template";

/** The suite as a YAML file. Other requests get their turn between its pieces. */
export function exportSuite(suite: Suite): { name: string; content: ReadableStream<Uint8Array> } {
  const pieces = suiteYaml(suite);
  const content = new ReadableStream<Uint8Array>({
    async pull(controller) {
      await yieldToEventLoop();
      const next = pieces.next();
      if (next.done) controller.close();
      else controller.enqueue(Buffer.from(next.value));
    },
  });
  return { name: `${plainName(suite.name).replaceAll("_", "-") || "suite"}.yaml`, content };
}
