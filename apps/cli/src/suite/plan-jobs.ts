import { requireSize } from "@crosscheck/core/batches/require-size";
import { InputError } from "@crosscheck/core/input-error";
import { limits } from "@crosscheck/core/limits";
import { atPlace } from "@crosscheck/core/parse/at-place";
import { onProducer } from "@crosscheck/core/run/on-producer";
import { makeRunSpec, type RunChoices, type RunSpec } from "@crosscheck/core/run/run-spec";
import { expandSuite, positionsOf } from "@crosscheck/core/suites/expand-suite";
import type { Suite } from "@crosscheck/core/suites/suite";
import { skips } from "@crosscheck/core/suites/wording";
import type { Registry } from "@crosscheck/core/verifiers/verifier";
import { withCommand } from "../checks/with-command";

export interface Job {
  /** From 1, among all the jobs. */
  number: number;
  caseId: string;
  /** The case's place in the suite, from 0. */
  position: number;
  repeat: number;
  spec: RunSpec;
}

interface Wanted {
  producers: string[];
  /** By default, all of the suite's. */
  variants?: string[];
  repeats: number;
  command: string | undefined;
  known: Registry;
  choices: Omit<RunChoices, "producer">;
}

/**
 * Plans every case before any runs. A case that brings its output is verified once. The others go producer
 * by producer, so that a machine that holds one model at a time loads each of them once.
 */
export function planJobs(
  suite: Suite,
  { producers, variants, repeats, command, choices, known }: Wanted,
): Job[] {
  if (suite.cases.length === 0) throw new InputError(`The suite "${suite.name}" has no cases.`);
  const unused = { inFolder: () => Promise.reject(), signal: AbortSignal.abort() };
  const expanded = expandSuite(suite, known, variants);
  const positions = positionsOf(expanded);
  const cases = expanded.map((entry) =>
    atPlace(`Case "${entry.id}"`, () => {
      const isGiven = typeof entry.output === "string";
      if (!isGiven && producers.length === 0)
        throw new InputError("It has no output to verify, so name a model with --producer.");
      const { input, verifiers } = withCommand(entry, command, unused, known);
      const producer = isGiven ? null : (producers[0] ?? null);
      return {
        caseId: entry.id,
        skip: entry.skip,
        position: positions.get(entry.id) ?? 0,
        spec: makeRunSpec(
          { ...input, variant: entry.variant },
          { ...choices, producer, ...(suite.asIs && { asIs: true }) },
          verifiers,
        ),
      };
    }),
  );
  const [given, open] = [cases.filter(({ spec }) => spec.given), cases.filter(({ spec }) => !spec.given)];
  if (open.length === 0 && producers.length > 0) {
    throw new InputError(
      'Every case brings its own output, so the producer has nothing to do. Is the "output", "response" or "answer" column the expected answer? Then name it "expected". Otherwise leave out --producer to verify those outputs.',
    );
  }
  requireSize(given.length + open.length * producers.length * repeats, limits.cases);
  const turns = producers.length > 0 ? producers : [null];
  const jobs = turns
    .flatMap((producer, turn) =>
      cases.flatMap(({ spec, skip, ...place }) => {
        if (spec.given) return turn === 0 ? [{ ...place, repeat: 1, spec }] : [];
        if (skips({ skip }, spec.variant, producer)) return [];
        return Array.from({ length: repeats }, (_, index) => ({
          ...place,
          repeat: index + 1,
          spec: producer === null ? spec : onProducer(spec, producer, suite.targets, index + 1),
        }));
      }),
    )
    .map((job, index) => ({ ...job, number: index + 1 }));
  if (jobs.length === 0) throw new InputError("Every case skips these producers, so nothing would run.");
  return jobs;
}
