import { notFound } from "../platform/refusal";
import type { Services } from "../platform/services";
import { getRubric, listRubrics } from "./rubrics";

export const rubricReads = (services: Services) => ({
  rubrics: () => listRubrics(services),
  /** By `id` or `id@version`. */
  rubric: (name: string) => getRubric(services, name).catch(notFound),
});
