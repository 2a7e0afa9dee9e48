import type { PlanPreview } from "@crosscheck/core/preview/preview-edits";
import { useEffect, useState } from "react";
import { api, send } from "@/host/api";

export interface Previewing {
  /** The last one stays until the next is there, and through an error. */
  preview: PlanPreview | null;
  error: string | null;
}

const typingPauseMilliseconds = 150;
const nothing: Previewing = { preview: null, error: null };

/** The server's plan for what is typed. Without a request there is none. */
export function usePreview(route: "plan" | "suite-preview", request: object | null): Previewing {
  const [result, setResult] = useState(nothing);
  const json = request && JSON.stringify(request);
  useEffect(() => {
    if (json === null) return setResult(nothing);
    const outdated = new AbortController();
    const { signal } = outdated;
    const timer = setTimeout(async () => {
      try {
        const preview = await send(
          api.internal[route].$post({ json: JSON.parse(json) }, { init: { signal } }),
        );
        if (!signal.aborted) setResult({ preview, error: null });
      } catch (error) {
        if (!signal.aborted) setResult(({ preview }) => ({ preview, error: (error as Error).message }));
      }
    }, typingPauseMilliseconds);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [route, json]);
  return result;
}
