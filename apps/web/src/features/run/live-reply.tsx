"use client";

import type { Call } from "@crosscheck/core/ledger/call";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/host/api";
import { useEventStream } from "@/host/use-event-stream";
import { Card } from "@/ui/card";

const silence = { call: 0, text: "", thinking: "" };

/** Follows a run: reads the page again when it changes, and shows the reply as it is written. */
export function LiveReply({ runId, call }: { runId: string; call: Call | null }): ReactNode {
  const router = useRouter();
  const [reply, setReply] = useState(silence);
  useEventStream(api.internal.runs[":id"].updates, { param: { id: runId } }, (update) => {
    if (update.type === "changed") return router.refresh();
    setReply((current) => {
      const base = current.call === update.call ? current : { ...silence, call: update.call };
      const before = base[update.channel];
      return update.offset > before.length
        ? base
        : { ...base, [update.channel]: before.slice(0, update.offset) + update.text };
    });
  });

  if (!call) return null;
  const { text, thinking } = reply.call === call.number ? reply : silence;
  return (
    <Card title={call.role === "judge" ? "The judge is writing" : `Draft ${call.draft} is being written`}>
      {/* The reversed column keeps the newest text in view until the reader scrolls up. */}
      <div className="flex max-h-72 flex-col-reverse overflow-y-auto">
        <p className="p-4 font-mono text-sm whitespace-pre-wrap">
          {thinking && <span className="mb-2 block text-muted italic">{thinking}</span>}
          {text ||
            (!thinking && (
              <span className="font-sans text-muted">
                Waiting for the first words. The model may be loading, or busy with another run.{" "}
              </span>
            ))}
          <span
            aria-hidden
            className="ml-0.5 inline-block h-3.5 w-1.5 bg-accent align-middle motion-safe:animate-pulse"
          />
        </p>
      </div>
    </Card>
  );
}
