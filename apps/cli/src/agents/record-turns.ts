import type { LoggedCall } from "@crosscheck/core/input/transcripts/turn";
import { InputError } from "@crosscheck/core/input-error";
import { listPrice } from "@crosscheck/providers/prices/catalogue";
import type { LogPart } from "@crosscheck/server/recordings/record-log";
import { openRecorder } from "../record/recorder";
import { teamServer } from "../record/team-server";
import { modelOf, runOfTurn } from "./run-of-turn";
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

/** In one request. Turns are few, since their transcripts are held meanwhile. */
const most = { turns: 20, calls: 1000 };

/** The server knows what it has, so nothing is remembered here. */
export async function openTurnRecorder(project: string | undefined): Promise<TurnRecorder> {
  const server = teamServer(process.env);
  if (!server) throw new InputError("--record needs CROSSCHECK_URL and CROSSCHECK_API_KEY.");
  const recorder = await openRecorder(server, { project }, "Nothing was sent.");
  const recorded = { runs: 0, calls: 0, waiting: 0, failed: 0 };

  async function record(turns: ScannedTurn[]): Promise<void> {
    const calls = await Promise.all(turns.flatMap((turn) => turn.calls.map((call) => callOf(turn, call))));
    const unknown = new Map(
      turns.filter(({ report }) => report !== null).map((turn) => [idOf(turn, turn), turn]),
    );
    while (calls.length > 0 || unknown.size > 0) {
      const answer = await recorder.recordLog({
        calls: calls.splice(0, most.calls),
        turns: [...unknown.keys()],
      });
      recorded.calls += answer.booked;
      for (const id of answer.knownTurns) unknown.delete(id);
      if (calls.length === 0) break;
    }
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
        if (held.length >= most.turns) await record(held.splice(0));
        yield turn;
      }
      await record(held);
    },
  };
}

function idOf({ agent }: ScannedTurn, { id }: { id: string }): string {
  return `${agent}:${id.replace(/[^!-~]/g, "_")}`;
}

async function callOf(turn: ScannedTurn, call: LoggedCall): Promise<LogPart["calls"][number]> {
  const { time, usage, model } = call;
  const price = model ? await listPrice({ id: model, vendor: null }, time) : null;
  return { id: idOf(turn, call), time, usage, price, model: modelOf(turn.agent, model) };
}
