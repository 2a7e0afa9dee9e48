import { z } from "zod";
import { planSchema } from "../case/plan";

export const planningSchema = z.object({
  /** The whole plan, with the checks that code accepted. */
  plan: planSchema,
  /** Null where no model was asked. */
  planner: z.string().nullable(),
  /** What was wrong with its reply as a whole. */
  problem: z.string().nullable(),
  /** The proposals that code did not accept, each with the index of its demand. */
  refused: z.array(z.object({ demand: z.int(), proposed: z.string(), why: z.string() })),
});

/** What the planner stage made of a run's plan. It is stored in the `planned` event. */
export type Planning = z.infer<typeof planningSchema>;
