import type { Pages, Session } from "@crosscheck/server/pages";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";

/** The server's operations, which the process that hosts this app has opened. */
export async function hostPages(): Promise<Pages> {
  // Reading the request keeps every page that gets here from being rendered at build time.
  await headers();
  const pages: Pages | undefined = Reflect.get(globalThis, "crosscheckPages");
  if (!pages) throw new Error("The dashboard runs only inside `crosscheck serve`.");
  return pages;
}

export const currentSession: () => Promise<Session | null> = cache(async () =>
  (await hostPages()).session(new Headers(await headers())),
);

/** Sends a visitor who is not signed in to do so, and then back. */
export async function requireSession(): Promise<Session> {
  const session = await currentSession();
  if (session) return session;
  const path = (await headers()).get("x-crosscheck-path")?.replace(/[?&]_rsc=[^&]*/, "") ?? "/";
  redirect(path === "/" ? "/sign-in" : `/sign-in?next=${encodeURIComponent(path)}`);
}
