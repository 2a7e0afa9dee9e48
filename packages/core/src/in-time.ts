// biome-ignore-all lint/correctness/noNodejsModules: Only a script can be stopped in the middle of a loop.
import { createContext, Script } from "node:vm";

const call = new Script("work()");
let context: object | undefined;

/** Does synchronous work that may never end. Throws an error with the code `ERR_SCRIPT_EXECUTION_TIMEOUT` when time is up. */
export function inTime<Result>(milliseconds: number, work: () => Result): Result {
  context ??= createContext();
  try {
    return call.runInContext(Object.assign(context, { work }), { timeout: milliseconds });
  } finally {
    Object.assign(context, { work: undefined });
  }
}
