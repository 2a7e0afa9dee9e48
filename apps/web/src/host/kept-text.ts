import { useSyncExternalStore } from "react";
import { pageUser } from "./page-user";

// What someone is typing lives apart from what the server sends, so no update or reload can take it.

const listeners = new Set<() => void>();
const texts = new Map<string, string>();

/** A tab outlasts a sign-in, so each user has their own texts in it. */
const placeOf = (key: string): string => `crosscheck-${pageUser()}-${key}`;

export function keptText(key: string): string {
  return texts.get(placeOf(key)) ?? sessionStorage.getItem(placeOf(key)) ?? "";
}

export function keepText(key: string, text: string): void {
  texts.set(placeOf(key), text);
  // Removed first, so that an older text cannot come back in place of one that is too large.
  sessionStorage.removeItem(placeOf(key));
  try {
    if (text !== "") sessionStorage.setItem(placeOf(key), text);
  } catch {
    // The storage is full. The text still lasts for as long as the page does.
  }
  for (const listener of listeners) listener();
}

/** Forgets a text that has been sent, unless more was typed in the meantime. */
export function releaseText(key: string, sent: string): void {
  if (keptText(key) === sent) keepText(key, "");
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useKeptText(key: string): string {
  return useSyncExternalStore(
    subscribe,
    () => keptText(key),
    () => "",
  );
}
