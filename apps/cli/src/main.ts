#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { InputError } from "@crosscheck/core/input-error";
import { CommanderError } from "commander";
import { closeAll } from "./at-end";
import { exitCodes } from "./exit-codes";
import { createProgram } from "./program";
import { printable } from "./terminal/printable";

// V8 would compile each of several hundred patterns twice, for its interpreter first. One `verify` takes 0.46 s
// of processor time with this flag and 0.67 s without, and a hook has half a second.
setFlagsFromString("--no-regexp-tier-up");

// A reader such as `head` may leave early. The exit code still tells how the runs went.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

// A command that is left waiting for nothing must not end as if all had passed.
const stalled = (): void => report(new Error("The command stopped before it had finished."));
process.once("beforeExit", stalled);

createProgram()
  .parseAsync()
  .catch(report)
  .finally(closeAll)
  .finally(() => process.off("beforeExit", stalled));

function report(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : exitCodes.usage;
  } else if (error instanceof InputError) {
    console.error(`error: ${printable(error.message)}`);
    process.exitCode = exitCodes.usage;
  } else {
    // Broken machinery is never reported as bad work.
    console.error(error);
    process.exitCode = exitCodes.inconclusive;
  }
}
