import { writeRubric } from "@crosscheck/core/input/read-rubric";
import contentDisposition from "content-disposition";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, call } from "../platform/handlers";
import { query } from "../platform/open-api";
import { getRubric, readRubricFile, saveRubric } from "./rubrics";

export const rubricRoutes = new Hono<ApiEnv>()
  .post("/internal/rubrics", call(saveRubric))
  .post("/internal/rubric-file", call(readRubricFile))
  .get("/internal/rubrics/:id/file", query(z.object({ version: z.string().optional() })), async (c) => {
    const [id, { version }] = [c.req.param("id"), c.req.valid("query")];
    const { rubric } = await getRubric(c.var.services, version ? `${id}@${version}` : id);
    return c.body(writeRubric(rubric), 200, {
      "content-type": "application/yaml; charset=utf-8",
      "content-disposition": contentDisposition(`${rubric.id}.yaml`),
    });
  });
