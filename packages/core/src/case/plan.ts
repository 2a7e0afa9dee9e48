import { z } from "zod";
import { rangeSchema } from "../text/range";
import { checkModifiers, passAtSchema, transformSchema } from "./check-modifiers";
import { pathOf } from "./stored-traits";

export const taskTypeSchema = z.enum(["enumerated", "best-practices", "research", "general"]);

/** Words of the task or of the system prompt. */
const passageSchema = z.object({
  text: z.string(),
  range: rangeSchema,
  system: z.literal(true).optional().describe("Set where `range` points into the system prompt."),
});

const checkSchema = z.object({
  verifier: z.string(),
  options: z.record(z.string(), z.unknown()),
  asked: z.string().describe("What the check asks for, in words."),
  origin: z
    .enum(["task", "user", "planner", "standing"])
    .describe("Read by the rules, given in `checks`, proposed by the planner, or always run."),
  source: passageSchema.nullable().describe("The words that the check came from or stands for."),
  path: z.string().optional().describe("The file that it asks for. The first such is the deliverable."),
  file: z.string().optional().describe("The file that it measures, where the task asks for several."),
  planner: z.string().optional().describe("The model that proposed it."),
  test: z
    .literal(true)
    .optional()
    .describe("Set where the producer never learns of it, so it is not repaired."),
  ...checkModifiers,
});

export const demandSchema = passageSchema.extend({
  checkedBy: z.enum(["code", "judge", "waived"]).nullable().describe("Null where nothing checks it."),
});

const materialSchema = z.object({ task: z.array(rangeSchema), system: z.array(rangeSchema) });

export const planSchema = z.object({
  type: taskTypeSchema,
  checks: z.array(checkSchema),
  /** Never `judge` here: `demandsOf` says what a judge takes. Plans of format version 1 have none. */
  demands: z.array(demandSchema).optional(),
  readDemands: z.literal(false).optional().describe("Set where the run is held to its own checks alone."),
  passAt: passAtSchema.optional(),
  /** Several are applied in turn. */
  transform: z.union([transformSchema, z.array(transformSchema)]).optional(),
  useRubric: z
    .literal(false)
    .optional()
    .describe("Set where a judge gives no score, and only answers questions."),
  conversation: z
    .enum(["chat", "agent"])
    .optional()
    .describe("Set where the task is a turn of a conversation. An agent's, with tools, is not measured."),
  /** The verifiers that the case's `checks` replace or turn off, which a planner may not add to. */
  replaced: z.array(z.string()).optional(),
  /** What a template's variables brought in, which makes no demands. */
  material: materialSchema.optional(),
});

export type TaskType = z.infer<typeof taskTypeSchema>;
export type Passage = z.infer<typeof passageSchema>;
export type Check = z.infer<typeof checkSchema>;
export type PlannedDemand = z.infer<typeof demandSchema>;
export type Material = z.infer<typeof materialSchema>;
export type Plan = z.infer<typeof planSchema>;

/** The paths of the files that the plan asks for, as the task wrote them. */
export function requestedPaths({ checks }: Pick<Plan, "checks">): string[] {
  return checks.flatMap((check) => pathOf(check) ?? []);
}

export function requestedPath(plan: Pick<Plan, "checks">): string | null {
  return requestedPaths(plan)[0] ?? null;
}

/** Whether the check asks for a file that the producer has no way to know of. */
export function hidesPath(check: Check): boolean {
  const path = pathOf(check);
  return path !== null && check.test === true && !check.source?.text.includes(path);
}

/** The first requested path that the producer may learn of. */
export function toldPath({ checks }: Pick<Plan, "checks">): string | null {
  return requestedPath({ checks: checks.filter((check) => !hidesPath(check)) });
}

/** The checks that are particular to the task. */
export function ownChecks({ checks }: Pick<Plan, "checks">): Check[] {
  return checks.filter(({ origin }) => origin !== "standing");
}

/** A transcript has its claims to check. */
export function hasDemands({
  plan,
  given,
}: {
  plan: Plan;
  given: { transcript?: unknown[] } | null;
}): boolean {
  return (
    ownChecks(plan).length > 0 ||
    Boolean(plan.demands?.length || plan.conversation || given?.transcript?.length)
  );
}

export function overlaps(a: Omit<Passage, "text">, b: Omit<Passage, "text">): boolean {
  return a.system === b.system && a.range[0] < b.range[1] && b.range[0] < a.range[1];
}

export function isSamePassage(a: Passage, b: Passage): boolean {
  return a.system === b.system && a.range[0] === b.range[0] && a.range[1] === b.range[1];
}
