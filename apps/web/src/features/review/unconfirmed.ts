import type { Outcome } from "@crosscheck/core/reviews/outcome";
import { useMemo } from "react";
import { keepText, keptText, useKeptText } from "@/host/kept-text";

/** Something sent about an item that the server has not confirmed. It is noted first, since the page may be left. */
export interface Unconfirmed {
  id: string;
  /** Starts a sentence. */
  what: string;
  /** A decision whose answer was lost may stand all the same. Null for anything else. */
  outcome: Outcome | null;
  /** Null until it has failed. */
  problem: string | null;
}

const key = "unconfirmed";
const read = (text: string): Unconfirmed[] => JSON.parse(text || "[]");

/** What this page is still waiting for, by item. */
export const inFlight: Map<string, Promise<unknown>> = new Map();

/** While the review screen is open, an item is shown in it, which keeps its filters. */
export const openQueue: { select: ((id: string) => void) | null } = { select: null };

export const noteKey = (id: string): string => `note-${id}`;
export const answerKey = (id: string): string => `answer-${id}`;

/** Null forgets the item's entry. */
export function setUnconfirmed(id: string, entry: Omit<Unconfirmed, "id"> | null): void {
  const others = read(keptText(key)).filter((other) => other.id !== id);
  keepText(key, JSON.stringify(entry ? [...others, { ...entry, id }] : others));
}

/** Those that have failed, or whose page was closed before the answer came. */
export function useUnrecorded(): Unconfirmed[] {
  const text = useKeptText(key);
  return useMemo(() => read(text).filter(({ id, problem }) => problem !== null || !inFlight.has(id)), [text]);
}
