import { writeRubric } from "@crosscheck/core/input/read-rubric";
import { cancelTest, resumeTest } from "../judges/judge-test";
import { getJudgingChoices } from "../judges/judging-choices";
import { getTrial, startTrial } from "../judges/rubric-trials";
import { startAudit } from "../judges/start-audit";
import { getRubric, readRubricFile, saveRubric } from "../rubrics/rubrics";
import { internalRoute, type Route } from "./route";

export const judgeRoutes: Route[] = [
  internalRoute("GET", "judging", ({ services }) => getJudgingChoices(services)),
  internalRoute("POST", "judge-audits", ({ services, actor, body }) => startAudit(services, actor, body)),
  internalRoute("POST", "judge-tests/:id/cancel", ({ services, actor, id }) =>
    cancelTest(services, actor, id),
  ),
  internalRoute("POST", "judge-tests/:id/resume", ({ services, actor, id }) =>
    resumeTest(services, actor, id),
  ),
  internalRoute("POST", "rubrics", ({ services, actor, body }) => saveRubric(services, actor, body)),
  internalRoute("POST", "rubric-file", ({ actor, body }) => readRubricFile(actor, body)),
  internalRoute("GET", "rubrics/:id/file", async ({ services, id, query }) => {
    const { rubric } = await getRubric(services, query.version ? `${id}@${query.version}` : id);
    return new Response(writeRubric(rubric), {
      headers: {
        "content-type": "application/yaml; charset=utf-8",
        "content-disposition": `attachment; filename="${rubric.id}.yaml"`,
      },
    });
  }),
  internalRoute("POST", "rubric-trials", ({ services, actor, body }) => startTrial(services, actor, body)),
  internalRoute("GET", "rubric-trials/:id", ({ services, id }) => getTrial(services, id)),
];
