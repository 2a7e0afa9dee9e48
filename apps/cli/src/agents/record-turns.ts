import { InputError } from "@crosscheck/core/input-error";
import { openRecorder } from "../record/recorder";
import { teamServer } from "../record/team-server";
import { loggedCalls, loggedId } from "./logged-calls";
import { runOfTurn } from "./run-of-turn";
import type { ScannedTurn } from "./scan-logs";

export interface Recorded {
  /** What the server did not have before. */
  runs: number;
  calls: number;
  /** Turns that may still be going on, which a later scan records. */
  waiting: number;
  failed: number;
}

export interface TurnRecorder {
  recorded: Recorded;
  /** Records the turns that pass through it. */
  through(turns: Iterable<ScannedTurn>): AsyncGenerator<ScannedTurn>;
}

/** Few, since their transcripts are held meanwhile. */
const turnsAtOnce = 20;

/** The server knows what it has, so nothing is remembered here. */
export async function openTurnRecorder(project: string | undefined): Promise<TurnRecorder> {
  const server = teamServer(process.env);
  if (!server) throw new InputError("--record needs CROSSCHECK_URL and CROSSCHECK_API_KEY.");
  const recorder = await openRecorder(server, { project }, "Nothing was sent.");
  const recorded = { runs: 0, calls: 0, waiting: 0, failed: 0 };

  async function record(turns: ScannedTurn[]): Promise<void> {
    const unknown = new Map(
      turns.filter(({ report }) => report !== null).map((turn) => [loggedId(turn.agent, turn.id), turn]),
    );
    const { booked, knownTurns } = await recorder.recordLog({
      calls: await loggedCalls(turns),
      turns: [...unknown.keys()],
    });
    recorded.calls += booked;
    for (const id of knownTurns) unknown.delete(id);
    for (const [id, turn] of unknown) {
      const logged = { id, time: turn.endedAt };
      const page = await recorder.record({ caseId: null, logged, ...(await runOfTurn(turn)) });
      recorded[page ? "runs" : "failed"]++;
    }
  }

  return {
    recorded,
    async *through(turns) {
      const held: ScannedTurn[] = [];
      for (const turn of turns) {
        // Its last words may prove to be no report, and its last call's counts may grow.
        if (turn.mayGoOn) recorded.waiting++;
        else held.push(turn);
        if (held.length >= turnsAtOnce) await record(held.splice(0));
        yield turn;
      }
      await record(held);
    },
  };
}
