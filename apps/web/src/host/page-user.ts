"use client";

let id = "";

/** Whom this page was made for. Someone else may have signed in since, in another tab. */
export function pageUser(): string {
  return id;
}

/** A worker has a copy of this module, and must be told. */
export function setPageUser(userId: string): void {
  id = userId;
}

/** Goes before the page's content, which asks as it renders. */
export function PageUser({ userId }: { userId: string }): null {
  // On the server this module is shared by everyone's requests.
  if (typeof window !== "undefined") id = userId;
  return null;
}
