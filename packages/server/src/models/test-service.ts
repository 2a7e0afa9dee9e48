import { ModelError } from "@crosscheck/core/models/model-error";
import { excerpt } from "@crosscheck/core/text/format";
import { type Actor, requireRole } from "../platform/actor";
import { loadServices, openService } from "../platform/endpoints/load-services";
import type { Services } from "../platform/services";
import { findService } from "./manage-services";
import { readServiceInput, type ServiceInput } from "./service-input";

export interface ServiceTest {
  /** Null when it answered, and every path found something. */
  problem: string | null;
  answer: string | null;
}

const task = "Say hello.";
/** Someone is waiting at the form. */
const longestSeconds = 60;

/** Sends one real request, with "test" for each variable. The form need not have been saved. */
export async function testService(
  { database, vault }: Services,
  actor: Actor,
  { saved: name, ...input }: ServiceInput & { saved?: string },
): Promise<ServiceTest> {
  requireRole(actor, "admin", "test services");
  const saved = name === undefined ? null : findService(await loadServices(database.prisma, vault), name);
  const { http, ...setting } = readServiceInput(input, saved);
  const timeoutSeconds = Math.min(http.timeoutSeconds ?? longestSeconds, longestSeconds);
  const service = openService({ ...setting, http: { ...http, timeoutSeconds } });
  const named = service.info.takes?.filter((part) => !["system", "context", "tools"].includes(part)) ?? [];
  const variables = Object.fromEntries(named.map((variable) => [variable, "test"]));
  const stream = service.chat(
    {
      messages: [{ role: "user", content: task }],
      maxOutputTokens: 1,
      work: { task, context: [], variables, isConversation: false },
    },
    new AbortController().signal,
  );
  try {
    let next = await stream.next();
    while (!next.done) next = await stream.next();
    const { text, rawUsage: usage, context, transcript } = next.value;
    const found = { usage, context, transcript };
    const lost = (["usage", "context", "transcript"] as const).find((part) => http[part] && !found[part]);
    const problem = lost ? `It answered, but its reply has no ${lost} at "${http[lost]}".` : null;
    return { problem, answer: excerpt(text, 200) };
  } catch (error) {
    if (error instanceof ModelError) return { problem: error.message, answer: null };
    throw error;
  }
}
