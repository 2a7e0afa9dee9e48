import { parseInput } from "@crosscheck/core/parse/parse-input";
import type { Transaction } from "@crosscheck/db/database";
import { storable } from "@crosscheck/db/storable";
import type { Context } from "hono";
import { RateLimiterPrisma } from "rate-limiter-flexible";
import { z } from "zod";
import type { ApiEnv } from "../platform/handlers";
import { Refusal } from "../platform/refusal";
import type { Services } from "../platform/services";
import { lockTeam } from "./members";

const credentialsSchema = z.object({
  email: z.string().trim().toLowerCase().max(254),
  password: z.string().max(1000),
});

const tries = { perEmail: 10, perAddress: 100, minutes: 5 };

/** Starts a session. Wrong passwords are limited by account and, more loosely, by the client's address. */
export async function signIn(
  c: Context<ApiEnv>,
  input: z.input<typeof credentialsSchema>,
): Promise<Response> {
  const { services, address } = c.var;
  const credentials = parseInput(credentialsSchema, input);
  const email = storable(credentials.email);
  const { prisma } = services.database;
  const limits = [
    [limiter(prisma, "address", tries.perAddress), address],
    [limiter(prisma, "email", tries.perEmail), email],
  ] as const;
  await prisma.signInTry.deleteMany({ where: { expire: { lt: new Date() } } });
  // Counted before the password is looked at, so that tries sent all at once are counted too.
  for (const [limit, key] of limits)
    if ((await limit.penalty(key)).consumedPoints > limit.points)
      throw new Refusal(429, `Too many failed sign-ins. Try again in ${tries.minutes} minutes.`);
  const checked = await passwordId(prisma, email);
  const response = await forward(services, c.req.raw, "sign-in/email", {
    email,
    password: credentials.password,
  });
  if (response.status >= 500) throw new Error(`Sign-in failed with status ${response.status}`);
  // A new password ends the sessions that there are, and would miss one that the old password was still opening.
  const stillValid = (): Promise<boolean> =>
    prisma.$transaction(async (tx) => {
      await lockTeam(tx);
      return (await passwordId(tx, email)) === checked;
    });
  if (!response.ok || !(await stillValid()))
    throw new Refusal(401, "That email and password do not match an account.");
  for (const [limit, key] of limits) await limit.reward(key);
  return cookiesOf(response);
}

/** Counts in the database, which every process shares. */
function limiter(storeClient: Transaction, keyPrefix: string, points: number): RateLimiterPrisma {
  const store = { storeClient, tableName: "signInTry", clearExpiredByTimeout: false };
  return new RateLimiterPrisma({ ...store, keyPrefix, points, duration: tries.minutes * 60 });
}

async function passwordId(db: Transaction, email: string): Promise<string | undefined> {
  return (await db.account.findFirst({ where: { user: { email } }, select: { id: true } }))?.id;
}

export async function signOut(services: Services, request: Request): Promise<Response> {
  return cookiesOf(await forward(services, request, "sign-out", {}));
}

/** better-auth's own routes are not served, so that only what is used here can be reached. */
function forward(
  { auth, environment }: Services,
  request: Request,
  route: string,
  body: unknown,
): Promise<Response> {
  const headers = new Headers(request.headers);
  headers.delete("content-length");
  headers.set("content-type", "application/json");
  return auth.handle(
    new Request(`${environment.publicUrl}/api/auth/${route}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    }),
  );
}

function cookiesOf(response: Response): Response {
  return new Response(null, {
    status: 204,
    headers: response.headers.getSetCookie().map((cookie) => ["set-cookie", cookie]),
  });
}
