import { Hono } from "hono";
import { type ApiEnv, call, callWithId } from "../platform/handlers";
import { cancelTest, resumeTest } from "./judge-test";
import { getJudgingChoices } from "./judging-choices";
import { getTrial, startTrial } from "./rubric-trials";
import { startAudit } from "./start-audit";

export const judgeRoutes = new Hono<ApiEnv>()
  .get("/internal/judging", call(getJudgingChoices))
  .post("/internal/judge-audits", call(startAudit))
  .post("/internal/judge-tests/:id/cancel", callWithId(cancelTest))
  .post("/internal/judge-tests/:id/resume", callWithId(resumeTest))
  .post("/internal/rubric-trials", call(startTrial))
  .get("/internal/rubric-trials/:id", async (c) => c.json(await getTrial(c.var.services, c.req.param("id"))));
