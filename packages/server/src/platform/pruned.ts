import { Refusal } from "./refusal";

/** Why something that needs a run's drafts will not be done. `consequence` completes "so …". */
export function pruned(consequence: string): Refusal {
  return new Refusal(410, `The drafts of this run have been pruned, so ${consequence}.`);
}

/** A stored reply, thinking or file as text. Pruned text is gone, which is not the same as empty. */
export function storedText(bytes: Uint8Array | null): string {
  if (bytes === null) throw pruned("their text cannot be read");
  return Buffer.from(bytes).toString();
}
