import { InputError } from "@crosscheck/core/input-error";
import { placed } from "@crosscheck/core/parse/at-place";
import { expandSuite } from "@crosscheck/core/suites/expand-suite";
import { excerpt } from "@crosscheck/core/text/format";
import type { Services } from "../platform/services";
import { pace } from "../platform/threads/pace";
import { loadSuite } from "../suites/load-suite";
import { type CasesRecipe, chunk, type PlannedRun, type RunSource } from "./recipe";
import { batchLimits, requireSize } from "./store-batch";

/** Plans every case before any is stored, so that a faulty one refuses the batch and leaves no part of it. */
export async function caseRuns(services: Services, recipe: CasesRecipe): Promise<RunSource> {
  const { producers, repeats, choices, cases: given } = recipe;
  const cases = Array.isArray(given)
    ? given
    : expandSuite((await loadSuite(services, given.id, given.version)).suite, services.verifiers);
  if (cases.length === 0) throw new InputError("The suite has no cases. Add one first.");
  const runsOf = ({ output }: (typeof cases)[number]): number =>
    typeof output === "string" ? 1 : producers.length * repeats;
  requireSize(cases.reduce((sum, each) => sum + runsOf(each), 0));
  // A producer named beside inline outputs made them. One chosen for a saved suite is there for its other cases.
  const maker = Array.isArray(given) && producers.length === 1 ? (producers[0] ?? null) : null;
  if (producers.length > 0 && maker === null && cases.every(({ output }) => typeof output === "string")) {
    throw new InputError(
      'Every case brings its own output (from a column such as "output" or "answer"), so no producer would be called. Remove the outputs to have the tasks done, or name no producer to verify those outputs.',
    );
  }

  const planned: (PlannedRun & { characters: number })[] = [];
  let total = 0;
  const yieldToEventLoop = pace();
  for (const [position, each] of cases.entries()) {
    const producer = typeof each.output === "string" ? maker : (producers[0] ?? null);
    const place = `Case ${position + 1} ("${excerpt(each.id, 60)}")`;
    const spec = await services.threads
      .read([each.task, each.system], "makeRunSpec", each, { ...choices, producer })
      .catch((error) => {
        throw placed(place, error);
      });
    const characters = JSON.stringify(spec).length;
    total += characters * runsOf(each);
    if (total > batchLimits.characters) {
      throw new InputError(
        "The batch's runs would hold more than the limit of a billion characters. Use fewer cases, producers or repeats, or less context.",
      );
    }
    planned.push({ spec, caseId: each.id, position, repeat: 1, characters });
    await yieldToEventLoop();
  }

  // One producer after another, because a local provider loads its models in turn.
  const toProduce = planned.filter(({ spec }) => !spec.given);
  const runs = planned.filter(({ spec }) => spec.given);
  for (const producer of producers) {
    for (let repeat = 1; repeat <= repeats; repeat++)
      for (const run of toProduce) runs.push({ ...run, repeat, spec: { ...run.spec, producer } });
  }
  const samples = [...new Map(runs.map(({ spec }) => [`${spec.producer} ${!spec.given}`, spec])).values()];
  return {
    size: runs.length,
    producers: [...new Set(samples.flatMap(({ producer }) => producer ?? []))],
    samples,
    async from(index) {
      const next: PlannedRun[] = [];
      let held = 0;
      for (const { characters, ...run } of runs.slice(index, index + chunk.runs)) {
        if (held > chunk.characters) break;
        held += characters;
        next.push(run);
      }
      return next;
    },
  };
}
