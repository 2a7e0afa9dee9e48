import { randomUUID } from "node:crypto";
import { InputError } from "@crosscheck/core/input-error";
import type { Rubric } from "@crosscheck/core/judge/rubric";
import { specVersion } from "@crosscheck/core/run/run-spec";
import { maskRun } from "@crosscheck/providers/secrets/mask-case";
import type { RecordedAudit } from "@crosscheck/server/judges/record-audit";
import type { AuditPart } from "@crosscheck/server/judges/start-audit";
import type { OpenedRecording, OpenRequest } from "@crosscheck/server/recordings/open-recording";
import type { LogPart, LogPartAnswer } from "@crosscheck/server/recordings/record-log";
import type { RecordedRun } from "@crosscheck/server/recordings/recorded-run";
import { parseResponse as send } from "hono/client";
import { printable } from "../terminal/printable";
import type { TeamServer } from "./team-server";

export type AuditRun = AuditPart & Pick<RecordedRun, "spec" | "events">;

export interface Recorder {
  /** The rubric that was asked for, as the server has it. */
  rubric: Rubric | null;
  batchUrl: string | null;
  /** Gives the run's page, or null when it could not be recorded, which is reported here. */
  record(run: Omit<RecordedRun, "projectId" | "batchId">): Promise<string | null>;
  /** Gives the audit's page, or null as above. */
  recordAudit(audit: Omit<RecordedAudit, "parts">, runs: AuditRun[]): Promise<string | null>;
  /** Throws an `InputError` when it fails. */
  recordLog(part: Omit<LogPart, "projectId">): Promise<LogPartAnswer>;
  /** Whether everything was recorded. */
  close(): Promise<boolean>;
}

/** So many failures in a row mean that the server is gone, and waiting for it would only slow the work. */
const mostFailuresInARow = 3;
const callsAtOnce = 1000;

/** The options of a request that takes effect once, however often it is tried. */
const once = () => ({ headers: { "idempotency-key": randomUUID() } });

/** Asks the server first, so that a wrong address, key or project stops the command before it spends anything. */
export async function openRecorder(
  server: TeamServer,
  request: OpenRequest,
  advice = "Nothing was run. To go without recording, add --no-record.",
): Promise<Recorder> {
  const { recordings } = server.api.internal;
  const { projectId, batchId, rubric } = await send(recordings.$post({ json: request }, once()))
    .then(requireCurrent)
    .catch((error: InputError) => {
      throw new InputError(`${error.message} ${advice}`);
    });
  let [missed, inARow] = [0, 0];
  const complain = (what: string) => (error: InputError) => {
    console.error(printable(`error: ${what}: ${error.message}`));
    return null;
  };
  return {
    rubric,
    batchUrl: batchId && `${server.url}/batches/${batchId}`,
    async record(run) {
      const stored =
        inARow < mostFailuresInARow &&
        (await send(
          recordings.runs.$post({ json: { ...(await maskRun(run)), projectId, batchId } }, once()),
        ).catch(complain(`${run.caseId === null ? "The run" : `Case ${run.caseId}`} was not recorded`)));
      inARow = stored ? 0 : inARow + 1;
      if (!stored) missed++;
      return stored ? `${server.url}/runs/${stored.id}` : null;
    },
    async recordLog({ calls, turns }) {
      for (let start = 0, booked = 0; ; start += callsAtOnce) {
        const json = { projectId, turns, calls: calls.slice(start, start + callsAtOnce) };
        const answer = await send(recordings.logs.$post({ json }));
        booked += answer.booked;
        if (start + callsAtOnce >= calls.length) return { ...answer, booked };
      }
    },
    async recordAudit(audit, runs) {
      try {
        const parts = [];
        for (const { spec, events, ...part } of runs) {
          const run: RecordedRun = { spec, events, projectId, batchId, caseId: null };
          const { id } = await send(recordings["audit-runs"].$post({ json: run }, once()));
          parts.push({ ...part, runId: id });
        }
        const { id } = await send(
          recordings.audits.$post({ json: { ...audit, parts: parts as RecordedAudit["parts"] } }),
        );
        return `${server.url}/judges/audits/${id}`;
      } catch (error) {
        missed++;
        return complain("The audit was not recorded")(error as InputError);
      }
    },
    async close() {
      if (batchId)
        await recordings[":id"].close
          .$post({ param: { id: batchId } })
          .catch(complain("The batch was not closed"));
      if (missed > 1) console.error(`error: ${missed} runs were not recorded.`);
      return missed === 0;
    },
  };
}

/** An older server would drop what it does not know of a run, and book a given output's tokens twice. */
function requireCurrent(opened: OpenedRecording): OpenedRecording {
  if (opened.specVersion >= specVersion) return opened;
  throw new InputError("The server runs an older version of Crosscheck than this command. Upgrade it.");
}
