import type { Database } from "@crosscheck/db/database";
import { betterAuth } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import type { Environment } from "./environment";
import { newSecret } from "./secret";

export interface Auth {
  /** Answers better-auth's sign-in and sign-out routes. */
  handle(request: Request): Promise<Response>;
  /** The id of the user whose session the headers carry. */
  sessionUser(headers: Headers): Promise<string | null>;
}

export const passwordLength = { min: 8, max: 128 } as const;

const sessionSeconds = 30 * 24 * 3600;

export async function createAuth({ prisma }: Database, { publicUrl }: Environment): Promise<Auth> {
  // Kept in the database, so that every process signs with the same one.
  const key = "auth-secret";
  await prisma.setting.createMany({ data: [{ key, value: newSecret() }], skipDuplicates: true });
  const { value: secret } = await prisma.setting.findUniqueOrThrow({ where: { key } });
  const auth = betterAuth({
    secret,
    baseURL: publicUrl,
    database: prismaAdapter(prisma, { provider: "postgresql" }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: passwordLength.min,
      maxPasswordLength: passwordLength.max,
    },
    // Pages cannot set cookies, so a session could not be prolonged as it is used.
    session: { expiresIn: sessionSeconds, disableSessionRefresh: true },
    trustedOrigins: (request) => {
      const origin = request?.headers.get("origin");
      return request && origin && isOwnOrigin(request, publicUrl) ? [origin] : [];
    },
    advanced: { cookiePrefix: "crosscheck" },
    // Its limiter trusts a header that any client can set. Sign-in is limited before it gets here.
    rateLimit: { enabled: false },
    logger: { disabled: true },
    telemetry: { enabled: false },
  });
  return {
    handle: (request) => auth.handler(request),
    sessionUser: async (headers) => (await auth.api.getSession({ headers }))?.user.id ?? null,
  };
}

/** Whether a browser's request comes from one of this server's own pages, under any of its names. */
export function isOwnOrigin(request: Request, publicUrl: string): boolean {
  const origin = request.headers.get("origin") ?? "";
  if (origin === publicUrl) return true;
  return URL.canParse(origin) && new URL(origin).host === request.headers.get("host");
}
