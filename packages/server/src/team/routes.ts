import { Hono } from "hono";
import { notByKey, ownOrigin } from "../platform/authenticate";
import { type ApiEnv, call, callWithId, handle } from "../platform/handlers";
import { invite, resetPassword, revokeInvitation } from "./access-links";
import { createApiKey, revokeApiKey } from "./api-keys";
import { setUpWithToken } from "./first-admin";
import { join } from "./join";
import { changeRole, removeMember } from "./members";
import { saveProject } from "./projects";
import { signIn, signOut } from "./sign-in";

/** For someone who is not signed in. */
export const entryRoutes = new Hono<ApiEnv>()
  .post(
    "/internal/setup",
    ownOrigin,
    handle(async (c, account: Parameters<typeof setUpWithToken>[1]) => {
      await setUpWithToken(c.var.services.database, account);
      return signIn(c, account);
    }),
  )
  .post(
    "/internal/join",
    ownOrigin,
    handle(async (c, account: Parameters<typeof join>[1]) => signIn(c, await join(c.var.services, account))),
  )
  .post("/internal/sign-in", ownOrigin, handle(signIn))
  .post(
    "/internal/sign-out",
    ownOrigin,
    handle((c) => signOut(c.var.services, c.req.raw)),
  );

export const teamRoutes = new Hono<ApiEnv>()
  .post("/internal/api-keys", notByKey("make keys"), call(createApiKey))
  .delete("/internal/api-keys/:id", callWithId(revokeApiKey))
  .post("/internal/invitations", notByKey("invite people"), call(invite))
  .delete("/internal/invitations/:id", callWithId(revokeInvitation))
  .put("/internal/members/:id", notByKey("change roles"), callWithId(changeRole))
  .delete("/internal/members/:id", callWithId(removeMember))
  .post("/internal/members/:id/password-link", notByKey("reset passwords"), callWithId(resetPassword))
  .post(
    "/internal/projects",
    handle((c, project: Parameters<typeof saveProject>[3]) =>
      saveProject(c.var.services, c.var.actor, null, project),
    ),
  )
  .put("/internal/projects/:id", callWithId(saveProject));
