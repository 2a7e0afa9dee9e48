import type { Actor } from "@crosscheck/server/platform/actor";

/** A person's name, with their email where a colleague has the same. */
export function distinctName({ id, name, email }: Actor, members: Actor[]): string {
  return members.some((other) => other.name === name && other.id !== id) ? `${name} (${email})` : name;
}
