/** Another run's reply, or the turn to ask. A turn must be settled: with null when no reply came. */
export type Turn = { reply: string } | { settle(reply: string | null): Promise<void> };

/** Lets the runs of a batch ask the planner each question once. */
export interface PlannerCache {
  /** Waits while another run is asking the same. Throws the signal's reason. */
  take(question: string, signal: AbortSignal): Promise<Turn>;
}

/** For the runs of one process, which share one signal. */
export function memoryPlannerCache(): PlannerCache {
  const replies = new Map<string, Promise<string | null>>();
  return {
    async take(question, signal) {
      for (let known = replies.get(question); known; known = replies.get(question)) {
        const reply = await known;
        signal.throwIfAborted();
        if (reply !== null) return { reply };
      }
      let resolve: (reply: string | null) => void;
      replies.set(
        question,
        new Promise((settle) => {
          resolve = settle;
        }),
      );
      return {
        async settle(reply) {
          if (reply === null) replies.delete(question);
          resolve(reply);
        },
      };
    },
  };
}
