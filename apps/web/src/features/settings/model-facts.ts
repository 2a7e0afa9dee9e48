import type { ModelInfo } from "@crosscheck/core/models/model";

function parameterCount(count: number): string {
  if (count >= 1e9) return `${(count / 1e9).toFixed(1)}B`;
  return count >= 1e6 ? `${Math.round(count / 1e6)}M` : `${Math.round(count / 1e3)}K`;
}

/** "4.0B parameters, thinks, has tools". */
export function modelFacts({ parameters, thinking, tools, local, takes }: ModelInfo): string {
  if (takes) return "HTTP service";
  return [
    local === false && "hosted",
    parameters && `${parameterCount(parameters)} parameters`,
    thinking && "thinks",
    tools ? "has tools" : "no tools",
  ]
    .filter(Boolean)
    .join(", ");
}
