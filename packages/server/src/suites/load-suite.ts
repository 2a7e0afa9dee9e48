import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { plainName } from "@crosscheck/core/case/template";
import type { IdentifiedSuite, Suite } from "@crosscheck/core/suites/suite";
import { suiteYaml } from "@crosscheck/core/suites/suite-yaml";
import type { Services } from "../platform/services";
import { caseOf, loadRows } from "./case-rows";
import { findSuite, type SuiteSummary, summaryOf } from "./find-suite";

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

export interface SavedSuite extends SuiteSummary {
  suite: IdentifiedSuite;
}

/** A saved suite with all its cases, by id or name. By default, the latest version. */
export async function loadSuite(
  services: Services,
  wanted: string,
  version?: number | null,
): Promise<SavedSuite> {
  const head = await findSuite(services, wanted, version);
  const cases = (await loadRows(services, head)).map(caseOf);
  return { ...summaryOf(head), suite: { name: head.name, ...head.settings, cases } };
}
