import { text } from "node:stream/consumers";
import { fieldsOf } from "@crosscheck/core/parse/loose-json";
import { answerStop } from "./answer-stop";

/** The stop hook: an agent's event on standard input, and the answer on standard output. */
export async function runHook(): Promise<void> {
  try {
    const answer = await answerStop(fieldsOf(JSON.parse(await text(process.stdin))));
    if (answer) console.log(JSON.stringify(answer));
  } catch (error) {
    // Exit code 1 tells the user and lets the agent stop: broken machinery is not bad work.
    console.error(`Crosscheck could not check this turn: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
