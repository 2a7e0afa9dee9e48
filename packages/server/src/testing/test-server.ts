import { testDatabase } from "@crosscheck/db/testing/test-database";
import { createApi } from "../api/api";
import type { Actor, Role } from "../platform/actor";
import { readEnvironment } from "../platform/environment";
import { openServices, type Services } from "../platform/services";
import { newUser } from "../team/accounts";
import { createApiKey } from "../team/api-keys";

export { withEmptyPglite } from "@crosscheck/db/testing/empty-pglite";
export { testStorage } from "@crosscheck/db/testing/test-database";
export { eventually } from "./eventually";

export interface TestUser {
  actor: Actor;
  apiKey: string;
  password: string;
}

export interface TestServer {
  services: Services;
  /** What reached the server's log. */
  errors: unknown[];
  addUser(role: Role): Promise<TestUser>;
  /** Sends a request straight to the API. A `body` that is no string goes as JSON. */
  send(
    user: TestUser | null,
    method: string,
    path: string,
    body?: unknown,
    headers?: Record<string, string>,
  ): Promise<Response>;
}

const testOrigin = "http://127.0.0.1:3000";

export async function testServer(
  ollamaHost: string,
  variables: Record<string, string> = {},
): Promise<TestServer> {
  const errors: unknown[] = [];
  const environment = readEnvironment({
    OLLAMA_HOST: ollamaHost,
    CROSSCHECK_SECRET: "s".repeat(32),
    ...variables,
  });
  const services = await openServices(await testDatabase(), {
    environment,
    onError: (error) => errors.push(error),
  });
  const api = createApi(services);
  let users = 0;
  return {
    services,
    errors,
    async addUser(role) {
      const account = { email: `${role}${++users}@example.com`, password: "correct horse" };
      const { id, name, email } = await services.database.prisma.user.create({
        data: await newUser(account, role),
      });
      const actor = { id, name, email, role };
      return {
        actor,
        password: account.password,
        ...(await createApiKey(services, actor, { name: "test" })),
      };
    },
    send(user, method, path, body, headers) {
      const text = body === undefined || typeof body === "string" ? body : JSON.stringify(body);
      const all = { origin: testOrigin, ...(user && { authorization: `Bearer ${user.apiKey}` }), ...headers };
      return api(new Request(testOrigin + path, { method, body: text, headers: all }), "127.0.0.1");
    },
  };
}

/** The headers of a session, for what a key may not do. */
export async function signIn(server: TestServer, { actor, password }: TestUser): Promise<{ cookie: string }> {
  const { headers } = await server.send(null, "POST", "/api/internal/sign-in", {
    email: actor.email,
    password,
  });
  return { cookie: headers.getSetCookie()[0]?.split(";")[0] ?? "" };
}
