import { type Actor, actorFields, requireRole } from "../platform/actor";
import { kept } from "../platform/kept";
import { Refusal } from "../platform/refusal";
import { sha256 } from "../platform/secret";
import type { Services } from "../platform/services";
import { isCalled, listProjects, type Project, pickProject, projectFields } from "./projects";

/** Who sends live traffic, and where it is booked. */
export interface Sender {
  actor: Actor;
  keyId: string;
  project: Project;
}

/** Where the providers' clients put a key: OpenAI's and Ollama's, Anthropic's, Azure's and Google's. */
export const keyHeaders: readonly string[] = ["authorization", "x-api-key", "api-key", "x-goog-api-key"];

const findKey = kept(["access", "projects"], ({ database }, hash) =>
  database.prisma.apiKey.findFirst({
    where: { hash, revokedAt: null, user: { removedAt: null } },
    select: { id: true, user: { select: actorFields }, project: { select: projectFields } },
  }),
);

const projectsOf = kept(["projects"], ({ database }) => listProjects(database.prisma));

/**
 * For the gateway and for traces, the only routes that take a limited key. They take no session, so such a route
 * comes before `authenticate`. Throws a `Refusal`, or an `InputError` for an unknown `X-Crosscheck-Project`.
 */
export async function identifySender(
  services: Services,
  header: (name: string) => string | null | undefined,
): Promise<Sender> {
  // A client may also send a provider's key that it found in its environment.
  const given = keyHeaders
    .map((name) => /^(?:Bearer +)?(cck_\S+)$/i.exec(header(name) ?? "")?.[1])
    .find(Boolean);
  if (!given) throw new Refusal(401, 'Send a Crosscheck API key, such as "Authorization: Bearer cck_…".');
  const key = await findKey(services, sha256(given));
  if (!key) throw new Refusal(401, "That API key is unknown or revoked.");
  requireRole(key.user, "member", "send live traffic");
  const wanted = header("x-crosscheck-project");
  if (key.project && wanted && !isCalled(key.project, wanted))
    throw new Refusal(403, "This API key is limited to another project. Leave out X-Crosscheck-Project.");
  const project = key.project ?? pickProject(await projectsOf(services), wanted);
  return { actor: key.user, keyId: key.id, project };
}
