import { type Query, withQuery } from "@/host/query";

/** The addresses of the rows behind a figure. */
export interface LiveLinks {
  calls(filter?: Query): string;
  runs(filter?: Query): string;
}

/** `scope` has `from` and `to`, and any of `project`, `model` and `tag`. */
export function liveLinks({ from, to, ...scope }: Query): LiveLinks {
  return {
    calls: (filter) => withQuery("/costs/calls", { purpose: "live", from, to, ...scope, ...filter }),
    runs: (filter) => withQuery("/runs", { live: "true", since: from, until: to, ...scope, ...filter }),
  };
}
