import { useEffect, useEffectEvent, useState } from "react";
import type { EventResponse } from "./api";
import { untilConnected } from "./connection";

interface StreamRoute<Args, Update> {
  $get(args: Args): Promise<EventResponse<Update>>;
  $path(args: NoInfer<Args>): string;
}

/** Follows a stream of the server's while the tab is in view. Returns whether a healthy server refuses it. */
export function useEventStream<Args, Update>(
  route: StreamRoute<Args, Update>,
  args: NoInfer<Args>,
  onUpdate: (update: Update) => void,
): boolean {
  const path = route.$path(args);
  const [refused, setRefused] = useState(false);
  const hear = useEffectEvent(onUpdate);
  useEffect(() => {
    let source: EventSource | undefined;
    let retry: ReturnType<typeof setTimeout> | undefined;
    let refusals = 0;
    const disconnect = (): void => {
      clearTimeout(retry);
      source?.close();
      source = undefined;
    };
    const connect = (): void => {
      disconnect();
      // A browser allows a server only six connections, which tabs in the background must not use up.
      if (document.hidden) return;
      const own = new EventSource(path);
      source = own;
      own.onmessage = ({ data }) => {
        refusals = 0;
        setRefused(false);
        hear(JSON.parse(data));
      };
      own.onerror = async () => {
        // It would give up by itself on the 503 of a server that is starting.
        own.close();
        if (await untilConnected()) refusals = 0;
        if (source !== own) return;
        setRefused(refusals > 1);
        retry = setTimeout(connect, Math.min(5000, 500 * refusals++));
      };
    };
    connect();
    document.addEventListener("visibilitychange", connect);
    return () => {
      document.removeEventListener("visibilitychange", connect);
      disconnect();
    };
  }, [path]);
  return refused;
}
