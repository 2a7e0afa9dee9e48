import { setTimeout as sleep } from "node:timers/promises";
import { outlastOutages } from "@crosscheck/db/outlast-outages";
import { groupCommit } from "../platform/group-commit";
import type { Services } from "../platform/services";
import type { Booking } from "./live-calls";
import {
  keepLiveCallsAlive,
  type LiveEnd,
  type OpenCall,
  openLiveCalls,
  settleLiveCalls,
} from "./live-calls";

export interface CallWriter {
  /** Resolves once the call's pending row is committed, or a budget has held it back. */
  open(call: OpenCall): Promise<Booking>;
  /** Outlasts an outage, and never rejects. False when the end could not be stored. */
  settle(end: LiveEnd): Promise<boolean>;
  /** For a call that was settled with `awaitsRun`, once its run is stored or will never be. */
  forget(id: string): void;
  /** Resolves once the calls that have ended in this process are settled, and so can be found by `responseId`. */
  settled(): Promise<unknown>;
}

const pulseMilliseconds = 5000;
/** A request waits for its row and for no settlement, so after each of those the database is left free for a while. */
const rest = { factor: 8, mostMilliseconds: 100 };
const closingMilliseconds = 3000;

const writers = new WeakMap<Services, CallWriter>();

/** Writes the rows of the calls that pass through this process, in commits that they share. */
export function callWriter(services: Services): CallWriter {
  const writer = writers.get(services) ?? createWriter(services);
  writers.set(services, writer);
  return writer;
}

function createWriter({ database, onError, beforeClose }: Services): CallWriter {
  const underWay = new Set<string>();
  const settling = new Set<Promise<boolean>>();
  let givesUpAt = Number.POSITIVE_INFINITY;
  const givesUp = (): boolean => performance.now() > givesUpAt;

  const open = groupCommit((calls: OpenCall[]) => openLiveCalls(database, calls));
  const settle = groupCommit(
    async (ends: LiveEnd[]) => {
      await outlastOutages(() => settleLiveCalls(database, ends), { givesUp, onOutage: onError });
      return ends.map(() => true);
    },
    undefined,
    (took) => sleep(Math.min(took * rest.factor, rest.mostMilliseconds)),
  );
  const pulse = setInterval(() => {
    if (underWay.size > 0) keepLiveCallsAlive(database, [...underWay]).catch(onError);
  }, pulseMilliseconds).unref();
  beforeClose(() => {
    clearInterval(pulse);
    givesUpAt = performance.now() + closingMilliseconds;
    return Promise.all(settling);
  });

  return {
    async open(call) {
      const booking = await open(call);
      if (booking.type === "booked") underWay.add(booking.id);
      return booking;
    },
    settle(end) {
      const done = settle(end)
        .catch((error) => {
          onError(error);
          return false;
        })
        .finally(() => {
          if (!end.awaitsRun) underWay.delete(end.id);
          settling.delete(done);
        });
      settling.add(done);
      return done;
    },
    forget: (id) => void underWay.delete(id),
    settled: () => Promise.all(settling),
  };
}
