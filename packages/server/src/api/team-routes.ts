import { invite, resetPassword, revokeInvitation } from "../team/access-links";
import { createApiKey, revokeApiKey } from "../team/api-keys";
import { setUpWithToken } from "../team/first-admin";
import { join } from "../team/join";
import { changeRole, removeMember } from "../team/members";
import { saveProject } from "../team/projects";
import { signIn, signOut } from "../team/sign-in";
import { entryRoute, internalRoute, notByKey, type Route } from "./route";

export const teamRoutes: Route[] = [
  entryRoute("setup", async (call) => {
    await setUpWithToken(call.services.database, call.body);
    return signIn(call, call.body);
  }),
  entryRoute("join", async (call) => signIn(call, await join(call.services, call.body))),
  entryRoute("sign-in", (call) => signIn(call, call.body)),
  entryRoute("sign-out", ({ services, request }) => signOut(services, request)),
  notByKey(
    "make keys",
    internalRoute("POST", "api-keys", ({ services, actor, body }) => createApiKey(services, actor, body)),
  ),
  internalRoute("DELETE", "api-keys/:id", ({ services, actor, id }) => revokeApiKey(services, actor, id)),
  notByKey(
    "invite people",
    internalRoute("POST", "invitations", ({ services, actor, body }) => invite(services, actor, body)),
  ),
  internalRoute("DELETE", "invitations/:id", ({ services, actor, id }) =>
    revokeInvitation(services, actor, id),
  ),
  notByKey(
    "change roles",
    internalRoute("PUT", "members/:id", ({ services, actor, id, body }) =>
      changeRole(services, actor, id, body),
    ),
  ),
  internalRoute("DELETE", "members/:id", ({ services, actor, id }) => removeMember(services, actor, id)),
  notByKey(
    "reset passwords",
    internalRoute("POST", "members/:id/password-link", ({ services, actor, id }) =>
      resetPassword(services, actor, id),
    ),
  ),
  internalRoute("POST", "projects", ({ services, actor, body }) => saveProject(services, actor, null, body)),
  internalRoute("PUT", "projects/:id", ({ services, actor, id, body }) =>
    saveProject(services, actor, id, body),
  ),
];
