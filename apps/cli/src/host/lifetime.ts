import { InputError } from "@crosscheck/core/input-error";
import { exitCodes } from "../exit-codes";

/** `patience` is how many milliseconds work in flight may take to end by itself. */
type CleanUp = (patience: number) => Promise<void>;

/** For SIGTERM, which a supervisor follows with a kill after 10 seconds or more. Ctrl-C waits for nothing. */
const drainSeconds = 8;
const graceSeconds = 20;

/**
 * Runs `start`, waits for a signal, undoes what `start` registered in reverse order, and ends the process.
 * A start that fails or is interrupted is undone in the same way.
 */
export async function untilSignalled(
  start: (atExit: (cleanUp: CleanUp) => void) => Promise<void>,
): Promise<never> {
  const cleanUps: CleanUp[] = [];
  // The handlers stay, since npm passes on a Ctrl-C that the terminal has already delivered.
  const signalled = new Promise((resolve) => {
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, resolve);
  });
  let code = 0;
  let signal: unknown;
  try {
    await Promise.race([start((cleanUp) => cleanUps.push(cleanUp)), signalled]);
    signal = await signalled;
  } catch (error) {
    console.error(error instanceof InputError ? `error: ${error.message}` : error);
    code = error instanceof InputError ? exitCodes.usage : exitCodes.inconclusive;
  }
  setTimeout(() => {
    console.error(
      `Shutting down took over ${graceSeconds} seconds. Unfinished runs resume at the next start.`,
    );
    process.exit(exitCodes.inconclusive);
  }, graceSeconds * 1000);
  const patience = signal === "SIGTERM" ? drainSeconds * 1000 : 0;
  for (const cleanUp of cleanUps.toReversed()) await cleanUp(patience).catch(console.error);
  process.exit(code);
}
