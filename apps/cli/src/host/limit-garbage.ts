import { setFlagsFromString } from "node:v8";

/**
 * Left alone, V8 lets a server's heap grow to several times what is in use. A server that also holds the embedded
 * database collects sooner still, which saves about 30 MB and slows a batch of instant replies by a fifth.
 */
export function limitGarbage({ databaseUrl }: { databaseUrl?: string }): void {
  setFlagsFromString(`--heap-growing-percent=${databaseUrl ? 30 : 10}`);
}
