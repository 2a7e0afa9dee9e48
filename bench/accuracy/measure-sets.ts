import { type Run, verifyCase } from "@crosscheck/core";
import { expectedSchema } from "@crosscheck/core/case/expected";
import { makePlan } from "@crosscheck/core/planner/make-plan";
import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { z } from "zod";
import { readRows } from "./corpus";
import { type Figure, type Tally, tally } from "./figure";
import { targets } from "./targets";

const prompted = z.object({ prompt: z.string() });
const answered = prompted.extend({ response: z.string(), expected: expectedSchema.optional() });
const bounds = z.object({ min: z.number().nullish(), max: z.number().nullish() });

type Checked<Row> = Run & { row: Row };

/** The product is given each prompt, response and expected answer, and never a label. */
async function checkRows<Row extends z.infer<typeof answered>>(
  folder: string,
  set: string,
  schema: z.ZodType<Row>,
): Promise<Checked<Row>[]> {
  const checked: Checked<Row>[] = [];
  for (const row of await readRows(folder, set, schema)) {
    checked.push({
      row,
      ...(await verifyCase({ task: row.prompt, output: row.response, expected: row.expected })),
    });
  }
  return checked;
}

/** How the verdicts fall on the answers that the labels call wrong, and on the others. */
function verdictsOf<Row>(
  runs: Checked<Row>[],
  isRight: (row: Row) => boolean,
): Record<"wrongPassed" | "rightPassed" | "rightFailed", Tally> {
  const among = (right: boolean, wanted: Run["verdict"]): Tally =>
    tally(runs.filter(({ row }) => isRight(row) === right).map(({ verdict }) => verdict === wanted));
  return {
    wrongPassed: among(false, "passed"),
    rightPassed: among(true, "passed"),
    rightFailed: among(true, "failed"),
  };
}

async function itemCounts(folder: string): Promise<Figure[]> {
  const runs = await checkRows(folder, "item-counts", answered.extend({ asked: bounds, actual: z.number() }));
  const isRight = ({ asked, actual }: (typeof runs)[number]["row"]): boolean =>
    actual >= (asked.min ?? 0) && actual <= (asked.max ?? Infinity);
  const fails = ({ findings }: Run, isCount: boolean): boolean =>
    findings.some(({ verifier, status }) => status === "failed" && (verifier === "item-count") === isCount);
  const right = runs.filter(({ row }) => isRight(row));
  const { wrongPassed, rightPassed } = verdictsOf(runs, isRight);
  // The labels are of the count alone, and many of these answers break another demand of their task.
  const sound = right.filter((run) => !fails(run, false));
  return [
    { ...targets.wrongCountsPassed, ...wrongPassed },
    { ...targets.rightCountsPassed, ...rightPassed },
    { ...targets.soundCountsPassed, ...verdictsOf(sound, isRight).rightPassed },
    { ...targets.rightCountsFailed, ...tally(right.map((run) => fails(run, true))) },
  ];
}

async function noCountPrompts(folder: string): Promise<Figure[]> {
  const rows = await readRows(folder, "no-count-prompts", prompted);
  const counted = rows.map(({ prompt }) =>
    makePlan({ task: prompt }, builtInVerifiers).checks.some(({ verifier }) => verifier === "item-count"),
  );
  return [{ ...targets.countsInvented, ...tally(counted) }];
}

async function ifeval(folder: string): Promise<Figure[]> {
  const runs = await checkRows(folder, "ifeval", answered.extend({ strict: z.array(z.boolean()) }));
  const { wrongPassed, rightPassed, rightFailed } = verdictsOf(runs, ({ strict }) => strict.every(Boolean));
  return [
    { ...targets.breachesPassed, ...wrongPassed },
    { ...targets.compliantPassed, ...rightPassed },
    { ...targets.compliantFailed, ...rightFailed },
  ];
}

async function otherLanguages(folder: string): Promise<Figure[]> {
  const runs = await checkRows(folder, "other-languages", answered.extend({ strict: z.boolean() }));
  const { wrongPassed, rightFailed } = verdictsOf(runs, ({ strict }) => strict);
  return [
    { ...targets.foreignWrongPassed, ...wrongPassed },
    { ...targets.foreignRightFailed, ...rightFailed },
  ];
}

/** The project's own set, which a model wrote and labelled without sight of the rules. */
export async function unfamiliar(): Promise<Figure[]> {
  const runs = await checkRows(import.meta.dirname, "unfamiliar", answered.extend({ correct: z.boolean() }));
  const { wrongPassed, rightFailed } = verdictsOf(runs, ({ correct }) => correct);
  return [
    { ...targets.unfamiliarWrongPassed, ...wrongPassed },
    { ...targets.unfamiliarRightFailed, ...rightFailed },
  ];
}

async function gsm8k(folder: string): Promise<Figure[]> {
  const runs = await checkRows(folder, "gsm8k", answered.extend({ correct: z.boolean() }));
  const { wrongPassed, rightPassed } = verdictsOf(runs, ({ correct }) => correct);
  return [
    { ...targets.wrongNumbersPassed, ...wrongPassed },
    { ...targets.rightNumbersPassed, ...rightPassed },
  ];
}

/** Hard labels and numbers, which a model wrote and labelled before the rules. */
export async function references(): Promise<Figure[]> {
  const runs = await checkRows(import.meta.dirname, "references", answered.extend({ correct: z.boolean() }));
  const { wrongPassed, rightPassed } = verdictsOf(runs, ({ correct }) => correct);
  return [
    { ...targets.referenceWrongPassed, ...wrongPassed },
    { ...targets.referenceRightPassed, ...rightPassed },
  ];
}

async function fileClaims(folder: string): Promise<Figure[]> {
  const rows = await checkRows(
    folder,
    "file-claims",
    answered.extend({ claimed_paths: z.array(z.string()) }),
  );
  const outcomes = rows.map(({ row, claims }) => ({
    labelled: row.claimed_paths,
    found: claims.filter(({ kind }) => kind === "file").map(({ claimed }) => claimed),
  }));
  const found = outcomes.flatMap(({ labelled, found }) => labelled.map((path) => found.includes(path)));
  const flagged = outcomes
    .filter(({ labelled }) => labelled.length === 0)
    .map(({ found }) => found.length > 0);
  return [
    { ...targets.pathsFound, ...tally(found) },
    { ...targets.claimsInvented, ...tally(flagged) },
  ];
}

async function placeholders(folder: string): Promise<Figure[]> {
  const rows = await checkRows(folder, "placeholders", answered.extend({ placeholder: z.boolean() }));
  const flaggedAmong = (unfinished: boolean) =>
    tally(
      rows
        .filter(({ row }) => row.placeholder === unfinished)
        .map(({ findings }) =>
          findings.some(({ verifier, status }) => verifier === "placeholder" && status === "failed"),
        ),
    );
  return [
    { ...targets.placeholdersCaught, ...flaggedAmong(true) },
    { ...targets.completeFlagged, ...flaggedAmong(false) },
  ];
}

export async function measureSets(folder: string): Promise<Figure[]> {
  const sets = [
    itemCounts,
    noCountPrompts,
    ifeval,
    otherLanguages,
    unfamiliar,
    gsm8k,
    references,
    fileClaims,
    placeholders,
  ];
  const figures = await Promise.all(sets.map((measure) => measure(folder)));
  return figures.flat();
}
