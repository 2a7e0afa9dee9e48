"use client";

let id = "";

/** Whom this page was made for. Someone else may have signed in since, in another tab. */
export function pageUser(): string {
  return id;
}

/** Goes before the page's content, which asks as it renders. */
export function PageUser({ userId }: { userId: string }): null {
  // On the server this module is shared by everyone's requests.
  if (typeof window !== "undefined") id = userId;
  return null;
}
